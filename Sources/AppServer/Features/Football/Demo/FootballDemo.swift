import API
import Database
import Foundation
import Money
import Runtime
import Service

/// A made-up league halfway through its season, with one match under way.
struct FootballDemo: Sendable {
  private static let league = Competition(name: "Demo League", country: nil)
  private static let clubs = [
    "Magpie Town", "Raven Rovers", "Heron Athletic", "Kestrel City", "Puffin United",
    "Wren Wanderers", "Osprey Albion",
    "Starling County",
  ]
  private static let currentRound = 9
  private static let stories: [(title: String, summary: String)] = [
    (
      "Heron Athletic stay top after a late winner",
      "A made-up report: a header in stoppage time settled a tight match."
    ),
    (
      "Raven Rovers change their shape",
      "A made-up report: three at the back has halved the shots that they face."
    ),
    ("Five things to watch this weekend", "A made-up preview of the Demo League's tenth round."),
    (
      "Starling County open their new stand",
      "A made-up report: the first visitors come on Saturday."
    ),
  ]

  let recorder: FixtureRecorder
  let newsStore: NewsStore

  func fill(for users: [User.ID]) async throws {
    guard let user = users.first else { return }
    let now = recorder.context.clock.now
    try await recorder.context.db.transaction { tx in
      let season = fixtures(now: now)
      // Recorded first as they stood a week ago, so that the last round has forecasts and a ticket
      // to settle.
      let lastRound = String(Self.currentRound)
      let unplayed = season.map { fixture in
        var fixture = fixture
        if fixture.round == lastRound { fixture.play = MatchState(status: .scheduled) }
        return fixture
      }
      try await recorder.record(unplayed, asOf: now, in: tx)
      for team in try await recorder.teams(named: [Self.clubs[0]], renaming: false, in: tx).values {
        try await Teams.follow(team, as: user, in: tx)
      }
      for (round, placedAt) in [(lastRound, now - .days(8)), (String(Self.currentRound + 2), now)] {
        let matches = try await StoredMatch.all(
          where: "league_id = \(Self.league.id) AND round = \(round)",
          limit: 2,
          in: tx
        )
        let picks = matches.compactMap { match in
          let result = season.first { $0.reference == match.reference }?.play.regular
          return FootballPick(result?.outcome ?? .home, in: match.shown(at: now))
        }
        try await Tickets.store(
          PlacedTicket(stake: Amount(millionths: 10_000_000), picks: picks, placedAt: placedAt),
          for: user,
          in: tx
        )
      }
      try await recorder.record(season, asOf: now, in: tx)
      let headlines = Self.stories.enumerated().compactMap { index, story in
        Headline(
          title: story.title,
          url: "https://demo-sport.example/\(index)",
          summary: story.summary,
          image: nil,
          source: "Demo Sport",
          publishedAt: now - .minutes(90 * (index + 1))
        )
      }
      try await newsStore.store(
        headlines,
        for: FootballEdition(country: "gb", language: "en"),
        in: tx
      )
    }
  }

  /// Every club meets every other at home and away.
  private func fixtures(now: Date) -> [Fixture] {
    let roundCount = 2 * (Self.clubs.count - 1)
    let slotCount = Self.clubs.count / 2
    return (0..<roundCount).flatMap { round in
      (0..<slotCount).map { slot in fixture(round: round, slot: slot, now: now) }
    }
  }

  private func fixture(round: Int, slot: Int, now: Date) -> Fixture {
    let (home, away) = Self.pairing(round: round, slot: slot)
    var fixture = Fixture(
      reference: "demo:\(round)-\(slot)",
      league: Self.league,
      home: Self.clubs[home],
      away: Self.clubs[away],
      kickOff: Self.kickOff(round: round, slot: slot, now: now),
      season: Day(now, in: .gmt).footballSeason,
      round: String(round + 1),
      play: MatchState(status: .scheduled)
    )
    if round < Self.currentRound {
      // The scores only look random, and the first clubs of the list are the stronger ones.
      let homeBonus = home < 3 ? 1 : 0
      let awayBonus = away < 2 ? 1 : 0
      let score = FootballScore(
        home: (round * 5 + slot * 3) % 3 + homeBonus,
        away: (round + slot * 2) % 2 + awayBonus
      )
      fixture.play = MatchState(status: .finished, score: score, regular: score)
    } else if round == Self.currentRound, slot == 0 {
      fixture.play = MatchState(
        status: .live,
        minute: "67",
        score: FootballScore(home: 2, away: 1),
        halfTime: FootballScore(home: 1, away: 1)
      )
      fixture.details = Self.liveDetails
    }
    return fixture
  }

  /// By the circle method: the first club stays where it is, and the others move round it.
  private static func pairing(round: Int, slot: Int) -> (home: Int, away: Int) {
    let circle = clubs.count - 1
    let one = slot == 0 ? 0 : (round + slot) % circle + 1
    let other = (round + circle - slot) % circle + 1
    return round.isMultiple(of: 2) ? (other, one) : (one, other)
  }

  /// The current round's first match began about 80 minutes ago.
  private static func kickOff(round: Int, slot: Int, now: Date) -> Date {
    let step = TimeInterval.minutes(5)
    let roundedNow = (now.timeIntervalSince1970 / step).rounded(.down) * step
    let liveKickOff = Date(timeIntervalSince1970: roundedNow - .minutes(80))
    let offset = TimeInterval.days(7 * (round - currentRound)) + TimeInterval.hours(2 * slot)
    return liveKickOff + offset
  }

  private static var liveDetails: MatchDetails {
    func lineUp(_ formation: String) -> FootballLineUp {
      let players = (1...15).map { (number: Int) in
        FootballLineUp.Player(name: "Player \(number)", number: number)
      }
      return FootballLineUp(
        formation: formation,
        starters: Array(players[..<11]),
        substitutes: Array(players[11...]),
        coach: "Demo Coach"
      )
    }
    return MatchDetails(
      events: [
        FootballEvent(
          kind: .goal,
          side: .home,
          minute: "12",
          player: "Player 9",
          otherPlayer: "Player 7",
          score: FootballScore(home: 1, away: 0)
        ),
        FootballEvent(kind: .yellowCard, side: .home, minute: "38", player: "Player 4"),
        FootballEvent(
          kind: .penaltyGoal,
          side: .away,
          minute: "45+1",
          player: "Player 10",
          score: FootballScore(home: 1, away: 1)
        ),
        FootballEvent(
          kind: .substitution,
          side: .away,
          minute: "58",
          player: "Player 14",
          otherPlayer: "Player 8"
        ),
        FootballEvent(
          kind: .goal,
          side: .home,
          minute: "63",
          player: "Player 11",
          score: FootballScore(home: 2, away: 1)
        ),
      ],
      homeLineUp: lineUp("4-3-3"),
      awayLineUp: lineUp("3-5-2"),
      statistics: [
        FootballStatistic(name: "Ball Possession", home: "58%", away: "42%"),
        FootballStatistic(name: "Shots Total", home: "13", away: "7"),
        FootballStatistic(name: "Shots On Goal", home: "6", away: "2"),
        FootballStatistic(name: "Corners", home: "5", away: "3"),
      ],
      venue: "Demo Park"
    )
  }
}
