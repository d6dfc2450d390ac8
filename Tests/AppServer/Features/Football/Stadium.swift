import API
import Database
import Foundation
import HTTPServer
import MagpieClient
import Money
import Synchronization
import TestStack
import TestSupport

/// A Magpie whose APIfootball is a stand-in, an hour before three matches.
final class Stadium: Sendable {
  static let kickOff = Date(timeIntervalSince1970: 1_804_951_800)  // 2027-03-13 15:30 UTC
  private static let pairings = [
    ("Reds", "Blues", "2.10"), ("Greens", "Whites", "3.40"), ("Golds", "Greys", "1.50"),
  ]

  let stack: TestStack
  let source: StandIn
  private let reports = Mutex<[Int: [String: JSONValue]]>([:])

  private init(stack: TestStack, source: StandIn) {
    self.stack = stack
    self.source = source
  }

  static func run(
    settings: [String: String] = [:],
    _ test: (Stadium) async throws -> Void
  ) async throws {
    let source = try await StandIn { try answer($0, reports: [:]) }
    let own = [
      "MAGPIE_APIFOOTBALL_KEY": "k&ey", "MAGPIE_APIFOOTBALL_URL": source.url,
      "MAGPIE_MODULES": "football",
    ]
    try await TestStack.run(settings: own.merging(settings) { $1 }, startingAt: kickOff - 3600) {
      stack in
      try await waitUntil("the matches have come") {
        try await stack.db.one("SELECT count(*) = 3 FROM football_match")
      }
      try await stack.settle()
      try await test(Stadium(stack: stack, source: source))
    }
  }

  /// In the order of `pairings`.
  func matches() async throws -> [FootballMatch] {
    let day = try await stack.client().call(
      FootballMatchRoutes.day,
      FootballDayQuery(date: Day(Self.kickOff, in: .gmt))
    )
    return Self.pairings.compactMap { pairing in day.matches.first { $0.home.name == pairing.0 } }
  }

  func report(
    _ match: Int = 0,
    _ status: String,
    _ home: Int? = nil,
    _ away: Int? = nil,
    _ more: [String: JSONValue] = [:]
  ) {
    let all = reports.withLock {
      $0[match] = more.merging([
        "match_status": .string(status),
        "match_hometeam_score": .string(home.map(String.init) ?? ""),
        "match_awayteam_score": .string(away.map(String.init) ?? ""),
      ]) { $1 }
      return $0
    }
    source.answer { try Self.answer($0, reports: all) }
  }

  /// Moves on to the kick-off, or by `seconds`, and waits for the live poll that follows.
  func poll(after seconds: Double = 31) async throws {
    try await stack.settle()
    let time = max(stack.clock.now + seconds, Self.kickOff + 1)
    stack.clock.set(to: time)
    try await waitUntil("the source has been polled") {
      try await stack.db.one(
        """
        SELECT EXISTS (SELECT FROM football_errand WHERE name = 'live' AND tried_at >= \(time - 1))
        """
      )
    }
    try await stack.settle()
  }

  var livePolls: Int {
    source.requests.count {
      $0.query["action"] == "get_events" && $0.query["from"] == $0.query["to"]
    }
  }

  func place(_ outcomes: [FootballOutcome], by user: TestUser) async throws -> FootballTicket {
    let picks = zip(try await matches(), outcomes).map {
      NewFootballTicket.Pick(matchId: $0.id, outcome: $1)
    }
    return try await user.client.call(
      FootballTicketRoutes.place,
      NewFootballTicket(stake: amount("10"), picks: picks)
    )
  }

  private static func answer(
    _ request: ServedRequest,
    reports: [Int: [String: JSONValue]]
  ) throws -> ServedResponse {
    let query = request.query
    guard query["APIkey"] == "k&ey" else {
      return .json(#"{"error": 404, "message": "Authentification failed!"}"#)
    }
    guard query["from", default: "9"] <= "2027-03-13", query["to", default: ""] >= "2027-03-13"
    else {
      return .json(#"{"error": 404, "message": "No event found (please check your plan)!"}"#)
    }
    let rows = pairings.enumerated().map { index, pairing -> JSONValue in
      let fields: [String: JSONValue] =
        switch query["action"] {
        case "get_odds":
          [
            "odd_bookmakers": "Example Bet", "odd_1": .string(pairing.2), "odd_x": "3.20",
            "odd_2": "3.60",
          ]
        case "get_predictions": ["prob_HW": "50.00", "prob_D": "25.00", "prob_AW": "24.00"]
        default:
          [
            "league_id": "7", "league_name": "Test League", "country_name": "England",
            "match_date": "2027-03-13",
            "match_time": query["timezone"] == "UTC" ? "15:30" : "16:30", "match_status": "",
            "match_hometeam_name": .string(pairing.0), "match_awayteam_name": .string(pairing.1),
          ].merging(reports[index] ?? [:]) { $1 }
        }
      return .object(fields.merging(["match_id": .string(String(index))]) { $1 })
    }
    return .json(String(decoding: try JSONEncoder().encode(rows), as: UTF8.self))
  }
}

func amount(_ text: String) -> Amount { Amount(text) ?? .zero }
func score(_ home: Int, _ away: Int) -> FootballScore { FootballScore(home: home, away: away) }
func json(_ text: String) throws -> JSONValue {
  try JSONDecoder().decode(JSONValue.self, from: Data(text.utf8))
}
