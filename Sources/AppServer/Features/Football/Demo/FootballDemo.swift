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
    "Magpie Town", "Raven Rovers", "Heron Athletic", "Kestrel City", "Puffin United", "Wren Wanderers", "Osprey Albion",
    "Starling County",
  ]
  private static let currentRound = 9
  private static let stories = [
    (
      "Heron Athletic stay top after a late winner",
      "A made-up report: a header in stoppage time settled a tight match."
    ),
    ("Raven Rovers change their shape", "A made-up report: three at the back has halved the shots that they face."),
    ("Five things to watch this weekend", "A made-up preview of the Demo League's tenth round."),
    ("Starling County open their new stand", "A made-up report: the first visitors come on Saturday."),
  ]

  let book: FixtureBook
  let newsroom: Newsroom

  func fill(for users: [User.ID]) async throws {
    guard let user = users.first else { return }
    let now = book.context.clock.now
    try await book.context.db.transaction { tx in
      let season = fixtures(now: now)
      // Recorded first as they stood a week ago, so that the last round has forecasts and a ticket to settle.
      let lastRound = String(Self.currentRound)
      let unplayed = season.map { fixture in
        var fixture = fixture
        if fixture.round == lastRound { fixture.play = Play(status: .scheduled) }
        return fixture
      }
      try await book.record(unplayed, asOf: now, in: tx)
      for team in try await book.teams(named: [Self.clubs[0]], renaming: false, in: tx).values {
        try await Teams.follow(team, as: user, in: tx)
      }
      for (round, placedAt) in [(lastRound, now - 8 * 86400), (String(Self.currentRound + 2), now)] {
        let matches = try await StoredMatch.all(
          where: "league_id = \(Self.league.id) AND round = \(round)", limit: 2, in: tx)
        let picks = matches.compactMap { match in
          let result = season.first { $0.reference == match.reference }?.play.regular
          return FootballPick(result?.outcome ?? .home, in: match.shown(at: now))
        }
        try await Tickets.store(
          PlacedTicket(stake: Amount(millionths: 10_000_000), picks: picks, placedAt: placedAt), for: user, in: tx)
      }
      try await book.record(season, asOf: now, in: tx)
      let headlines = Self.stories.enumerated().compactMap { index, story in
        Headline(
          title: story.0, url: "https://demo-sport.example/\(index)", summary: story.1, image: nil,
          source: "Demo Sport",
          publishedAt: now - Double(index + 1) * 5400)
      }
      try await newsroom.store(headlines, for: FootballEdition(country: "gb", language: "en"), in: tx)
    }
  }

  /// A double round robin by the circle method.
  private func fixtures(now: Date) -> [Fixture] {
    let start = Date(timeIntervalSince1970: (now.timeIntervalSince1970 / 300).rounded(.down) * 300)
    return (0..<14).flatMap { round in
      (0..<4).map { slot in
        let pair = slot == 0 ? [0, round % 7 + 1] : [(round + slot) % 7 + 1, (round + 7 - slot) % 7 + 1]
        let (home, away) = round % 2 == 1 ? (pair[0], pair[1]) : (pair[1], pair[0])
        var fixture = Fixture(
          reference: "demo:\(round)-\(slot)", league: Self.league, home: Self.clubs[home], away: Self.clubs[away],
          kickOff: start + Double((round - Self.currentRound) * 7 * 86400 + slot * 7200 - 4800),
          season: Day(now, in: .gmt).footballSeason,
          round: String(round + 1), play: Play(status: .scheduled))
        if round < Self.currentRound {
          let score = FootballScore(
            home: (round * 5 + slot * 3) % 3 + (home < 3 ? 1 : 0), away: (round + slot * 2) % 2 + (away < 2 ? 1 : 0))
          fixture.play = Play(status: .finished, score: score, regular: score)
        } else if round == Self.currentRound, slot == 0 {
          fixture.play = Play(
            status: .live, minute: "67", score: FootballScore(home: 2, away: 1),
            halfTime: FootballScore(home: 1, away: 1))
          fixture.details = Self.liveDetails
        }
        return fixture
      }
    }
  }

  private static var liveDetails: MatchDetails {
    func lineUp(_ formation: String) -> FootballLineUp {
      let players = (1...15).map { (number: Int) in FootballLineUp.Player(name: "Player \(number)", number: number) }
      return FootballLineUp(
        formation: formation, starters: Array(players[..<11]), substitutes: Array(players[11...]), coach: "Demo Coach")
    }
    return MatchDetails(
      events: [
        FootballEvent(
          kind: .goal, side: .home, minute: "12", player: "Player 9", otherPlayer: "Player 7",
          score: FootballScore(home: 1, away: 0)),
        FootballEvent(kind: .yellowCard, side: .home, minute: "38", player: "Player 4"),
        FootballEvent(
          kind: .penaltyGoal, side: .away, minute: "45+1", player: "Player 10", score: FootballScore(home: 1, away: 1)),
        FootballEvent(kind: .substitution, side: .away, minute: "58", player: "Player 14", otherPlayer: "Player 8"),
        FootballEvent(
          kind: .goal, side: .home, minute: "63", player: "Player 11", score: FootballScore(home: 2, away: 1)),
      ], homeLineUp: lineUp("4-3-3"), awayLineUp: lineUp("3-5-2"),
      statistics: [
        ("Ball Possession", "58%", "42%"), ("Shots Total", "13", "7"), ("Shots On Goal", "6", "2"),
        ("Corners", "5", "3"),
      ].map {
        FootballStatistic(name: $0, home: $1, away: $2)
      }, venue: "Demo Park")
  }
}
