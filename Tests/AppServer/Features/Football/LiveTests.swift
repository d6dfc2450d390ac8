import API
import Foundation
import MagpieClient
import TestStack
import TestSupport
import Testing

@Suite struct LiveTests {
  @Test func followersHearEachGoalOnceAndOfADisallowedOne() async throws {
    try await Stadium.run { stadium in
      let (fan, tifoso) = try await (stadium.stack.signUp(), stadium.stack.signUp(language: .it))
      let match = try await stadium.matches()[0]
      #expect(match.score == nil)
      for team in [match.home, match.away] {
        try await fan.client.call(FootballTeamRoutes.follow, team.id)
      }
      try await tifoso.client.call(FootballTeamRoutes.follow, match.home.id)
      #expect(
        try await fan.client.call(AgendaRoutes.list, AgendaQuery()).items.map(\.startsAt) == [
          Stadium.kickOff
        ]
      )

      stadium.report(0, "1", 0, 0)
      try await stadium.poll()
      let live = try await stadium.matches()[0]
      #expect((live.status, live.score, live.minute) == (.live, score(0, 0), "1"))

      let scorers: JSONValue = [
        ["time": "7", "away_scorer": "Nine", "score": "0 - 1"],
        ["time": "8", "home_scorer": "Ten", "score": "1 - 1"],
      ]
      stadium.report(0, "9", 1, 1, ["goalscorer": scorers])
      try await stadium.poll()
      try await stadium.poll()
      stadium.report(0, "6", 0, 0)
      try await stadium.poll()
      stadium.report(0, "11", 0, 1)
      try await stadium.poll()
      stadium.report(0, "Finished", 0, 1)
      try await stadium.poll()

      let inbox = try await fan.inbox()
      #expect(
        inbox.map(\.title).sorted() == [
          "Full time: Reds 0–1 Blues", "Goal disallowed: Reds 0–1 Blues", "Goal! Reds 0–1 Blues",
          "Goal! Reds 1–1 Blues", "Kick-off: Reds – Blues",
        ]
      )
      #expect(inbox.filter { $0.withdrawnAt != nil }.map(\.body) == ["Goal for Reds. Ten 8′"])
      #expect(try await tifoso.inbox().first?.title == "Finale: Reds 0–1 Blues")
    }
  }

  @Test func aFinishedMatchNeverGoesLiveAgain() async throws {
    try await Stadium.run { stadium in
      stadium.report(0, "Finished", 2, 1)
      try await stadium.poll()
      stadium.report(0, "88", 1, 1)
      stadium.report(1, "88", 3, 0)
      try await stadium.poll(after: 901)
      let matches = try await stadium.matches()
      #expect(matches.map(\.status) == [.finished, .live, .scheduled])
      #expect(matches[0].score == score(2, 1))
    }
  }

  @Test func aHundredWatchersCostNoMoreRequestsThanOne() async throws {
    try await Stadium.run { stadium in
      stadium.report(0, "1", 0, 0)
      try await stadium.poll()
      stadium.stack.clock.advance(seconds: 300)
      try await stadium.stack.settle()
      #expect(stadium.livePolls == 1, "nobody is watching")
      for watchers in [1, 100] {
        let before = stadium.livePolls
        let start = stadium.stack.clock.now
        for _ in 0..<2 {
          for _ in 0..<watchers { _ = try await stadium.matches() }
          try await stadium.poll()
        }
        // The clock also runs by itself, so a slow machine may see one more half minute.
        let halfMinutes = Int(stadium.stack.clock.now.timeIntervalSince(start) / 30)
        #expect((2...halfMinutes + 1).contains(stadium.livePolls - before))
      }
    }
  }

  @Test func screensOutliveTheSourceAndSayHowOldTheyAre() async throws {
    try await Stadium.run { stadium in
      stadium.report(0, "20", 1, 0)
      try await stadium.poll()
      stadium.source.answer { _ in .text("Slow down", status: 429, headers: ["Retry-After": "1800"])
      }
      stadium.stack.clock.advance(seconds: 901)
      let day = try await eventually("the failure shows") {
        let day = try await stadium.stack.client().call(FootballMatchRoutes.day, FootballDayQuery())
        return day.freshness.isFailing ? day : nil
      }
      #expect(day.matches.compactMap(\.score) == [score(1, 0)])
      #expect(try #require(day.freshness.updatedAt) < stadium.stack.clock.now - 900)
      try await stadium.stack.settle()
      let asked = stadium.source.requests.count
      stadium.stack.clock.advance(seconds: 1000)
      try await stadium.stack.settle()
      #expect(stadium.source.requests.count == asked)
      stadium.report(0, "Half Time", 2, 0)
      try await stadium.poll(after: 900)
      #expect(try await stadium.matches()[0].status == .halfTime)
    }
  }

  @Test func aFileCompletesTheSourcesMatchAndAddsNoSecond() async throws {
    let folder = try TemporaryFolder()
    let path = try folder.write(
      "Date,HomeTeam,AwayTeam,FTHG,FTAG\n13/03/2027,Reds FC,blues,3,1".utf8,
      to: "results.csv"
    )
    try await Stadium.run { stadium in
      let command = try #require(
        stadium.stack.application.registry.adminCommands.all.first { $0.name == "football-import" }
      )
      try await command.run([path])
      let all = try await stadium.stack.client().call(
        FootballMatchRoutes.list,
        FootballMatchQuery()
      ).items
      #expect(all.count == 3)
      #expect(all.filter { $0.regularScore == score(3, 1) }.map(\.home.name) == ["Reds"])
    }
    withExtendedLifetime(folder) {}
  }

  @Test func theQuotaHolds() async throws {
    try await Stadium.run(settings: ["MAGPIE_APIFOOTBALL_QUOTA": "6"]) { stadium in
      stadium.stack.clock.advance(seconds: 1900)
      try await stadium.stack.settle()
      #expect(stadium.source.requests.count == 2, "four of the six are kept for live scores")
    }
  }

  @Test func aDayFollowsTheTimeZone() async throws {
    try await Stadium.run { stadium in
      let (client, saturday) = (stadium.stack.client(), Day(Stadium.kickOff, in: .gmt))
      let tokyo = try await client.call(
        FootballMatchRoutes.day,
        FootballDayQuery(date: saturday, timeZone: "Asia/Tokyo")
      )
      #expect((tokyo.matches.count, tokyo.next) == (0, saturday.advanced(by: 1)))
      let refused = try await refusal {
        try await client.call(FootballMatchRoutes.day, FootballDayQuery(timeZone: "../etc"))
      }
      #expect(refused?.field == "timeZone")
      let report = try await client.call(FootballMatchRoutes.report, stadium.matches()[0].id)
      for chances in [report.forecast?.chances, report.providerChances, report.bookmakerChances] {
        let chances = try #require(chances)
        #expect(abs(chances.home + chances.draw + chances.away - 1) < 1e-9)
      }
      #expect(abs(try #require(report.bookmakerChances).home - 0.4465) < 0.0001)
    }
  }
}
