import API
import Foundation
import HTTPClient
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@testable import Football

@Suite struct TicketTests {
  @Test(arguments: [("Finished", "107.10"), ("Cancelled", "31.50")])
  func aStakeOfTenIsSettled(middleMatch: String, payout: String) async throws {
    try await Stadium.run { stadium in
      let user = try await stadium.stack.signUp()
      let placed = try await stadium.place([.home, .home, .home], by: user)
      #expect(
        (placed.totalOdds, placed.possibleWin, placed.payout) == (
          amount("10.71"), amount("107.10"), nil
        )
      )
      for (index, status) in ["Finished", middleMatch, "Finished"].enumerated() {
        stadium.report(index, status, 1, 0)
      }
      try await stadium.poll()
      let settled = try await user.client.call(FootballTicketRoutes.get, placed.id)
      #expect((settled.status, settled.payout) == (.won, amount(payout)))
      #expect(
        try await user.inbox().map(\.body) == ["A stake of 10.00 returns \(payout) in play money."]
      )
    }
  }

  @Test func theHouseholdSeesBalancesThatNoDeletionChanges() async throws {
    try await Stadium.run { stadium in
      let stack = stadium.stack
      let (winner, loser, stranger) = try await (stack.signUp(), stack.signUp(), stack.signUp())
      let link = try #require(await winner.client.call(MemberRoutes.invite).url)
      try await loser.client.call(
        MemberRoutes.join,
        HouseholdCode(code: String(link.split(separator: "=")[1]))
      )
      _ = try await [
        stadium.place([.home], by: winner), stadium.place([.home, .home], by: winner),
      ]
      let lost = try await stadium.place([.away], by: loser)
      stadium.report(0, "Finished", 1, 0)
      try await stadium.poll()
      try await loser.client.call(FootballTicketRoutes.delete, lost.id)
      let table = try await loser.client.call(FootballTicketRoutes.balances).items
      #expect(
        table.map(\.balance) == [amount("1001"), amount("990")]
          && table.map(\.inPlay) == [amount("10"), .zero]
      )
      #expect(
        try await stranger.client.call(FootballTicketRoutes.balances).items.map(\.balance) == [
          amount("1000")
        ]
      )
    }
  }

  @Test func ninetyMinutesCountAndPostponedIsNotFinished() async throws {
    try await Stadium.run { stadium in
      let user = try await stadium.stack.signUp()
      let id = try await stadium.place([.draw, .home], by: user).id
      stadium.report(
        0,
        "After ET",
        2,
        1,
        ["match_hometeam_ft_score": "1", "match_awayteam_ft_score": "1"]
      )
      stadium.report(1, "Postponed", 0, 0)
      try await stadium.poll()
      let waiting = try await user.client.call(FootballTicketRoutes.get, id)
      #expect(waiting.picks.map(\.status) == [.won, .open])
      #expect(waiting.status == .open)
      stadium.stack.clock.advance(hours: 73)
      let payout = try await eventually("the postponed match is void") {
        try await user.client.call(FootballTicketRoutes.get, id).payout
      }
      #expect(payout == amount("32"))
    }
  }

  @Test func oddsAreFrozenAndLatePicksRefused() async throws {
    try await Stadium.run { stadium in
      let user = try await stadium.stack.signUp()
      let (id, match) = try await (stadium.place([.home], by: user).id, stadium.matches()[0].id)
      func refused(_ stake: String, _ picks: NewFootballTicket.Pick...) async throws -> Problem? {
        try await refusal {
          try await user.client.call(
            FootballTicketRoutes.place,
            NewFootballTicket(stake: amount(stake), picks: picks)
          )
        }
      }
      let home = NewFootballTicket.Pick(matchId: match, outcome: .home)
      #expect(
        try await refused("10", home, .init(matchId: match, outcome: .draw))?.field == "picks"
      )
      #expect(try await refused("10")?.field == "picks")
      for stake in ["0", "-1", "0.001", "10000.01"] {
        #expect(try await refused(stake, home)?.field == "stake")
      }

      stadium.source.answer { _ in
        .json(#"[{"match_id": "0", "odd_1": "5.00", "odd_x": "3", "odd_2": "2"}]"#)
      }
      stadium.stack.clock.advance(seconds: 1900)
      try await waitUntil("the odds have moved") {
        try await stadium.matches()[0].odds?.home == amount("5")
      }
      #expect(try await user.client.call(FootballTicketRoutes.get, id).possibleWin == amount("21"))
      #expect(
        try await refused("10", .init(matchId: match, outcome: .home, odds: amount("2.10")))?.code
          == "odds-changed"
      )
      stadium.stack.clock.set(to: Stadium.kickOff)
      #expect(try await refused("10", home)?.code == "picks-closed")
    }
  }

  @Test func followsAndTicketsMoveWithTheAccount() async throws {
    try await Stadium.run { stadium in
      let (user, heir) = try await (stadium.stack.signUp(), stadium.stack.signUp())
      let team = try await stadium.matches()[0].away
      _ = try await stadium.place([.home, .away], by: user)
      try await user.client.call(FootballTeamRoutes.follow, team.id)
      let file = try await stadium.stack.send("GET", "/api/v1/me/export", token: user.token).text
      try await user.client.call(
        AccountRoutes.delete,
        AccountDeletion(currentPassword: TestUser.password)
      )
      for _ in 0..<2 {
        #expect(
          try await stadium.stack.send("POST", "/api/v1/me/import", body: file, token: heir.token)
            .status == 200
        )
      }
      #expect(try await heir.client.call(FootballTeamRoutes.followed).items == [team])
      #expect(
        try await heir.client.call(FootballTicketRoutes.list).items.map(\.possibleWin) == [
          amount("75.60")
        ]
      )
    }
  }

  @Test func theWinIsExactAndRoundedOnce() {
    var random = SeededRandom(seed: 10)
    for _ in 0..<500 {
      let (cents, odds) = (
        random.int(1...1_000_000), (0..<random.int(1...4)).map { _ in random.int(101...900) }
      )
      let picks = odds.map { Self.pick(odds: Amount(millionths: Int64($0) * 10_000)) }
      let ticket = PlacedTicket(
        stake: Amount(millionths: Int64(cents) * 10_000),
        picks: picks,
        placedAt: Stadium.kickOff
      )
      let scale = odds.reduce(1) { product, _ in product * 100 }
      #expect(
        ticket.shown.possibleWin.millionths / 10_000 == (odds.reduce(cents, *) + scale / 2) / scale
      )
    }
  }

  @Test func aMatchMovedFarAwayIsVoidAndACorrectedResultCounts() {
    let (pick, now) = (Self.pick(odds: amount("2")), Stadium.kickOff)
    #expect(
      pick.settled(by: (MatchState(status: .scheduled), now + 86400), now: now).status == .open
    )
    #expect(
      pick.settled(by: (MatchState(status: .scheduled), now + 7 * 86400), now: now).status == .void
    )
    #expect(pick.settled(by: nil, now: now + 15 * 86400).status == .void)
    let lost = pick.settled(
      by: (MatchState(status: .finished, regular: score(1, 1)), now),
      now: now
    )
    #expect(lost.status == .lost)
    #expect(
      lost.settled(by: (MatchState(status: .finished, regular: score(2, 1)), now), now: now).status
        == .won
    )
  }

  @Test func totalOddsHaveALimit() {
    let ticket = PlacedTicket(
      stake: amount("1"),
      picks: (0..<20).map { _ in Self.pick(odds: amount("999.99")) },
      placedAt: Stadium.kickOff
    )
    #expect(throws: Problem.self) { try ticket.validate() }
  }

  private static func pick(odds: Amount) -> FootballPick {
    FootballPick(
      matchId: .init(),
      home: "Reds",
      away: "Blues",
      kickOff: Stadium.kickOff,
      outcome: .home,
      odds: odds,
      status: .open
    )
  }
}
