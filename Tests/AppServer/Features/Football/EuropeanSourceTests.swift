import API
import Foundation
import HTTPServer
import MagpieClient
import TestStack
import TestSupport
import Testing

@testable import Football

@Suite struct EuropeanSourceTests {
  private static let past = """
    {"matches": [
      {"round": "Matchday 1", "date": "2025-08-16", "time": "15:00", "team1": "Reds FC", "team2": "Blues", "score": {"ft": [2, 1]}},
      {"round": "Matchday 2", "date": "2025-08-23", "time": "15:00", "team1": "Greens", "team2": "Reds FC", "score": [0, 0]}]}
    """

  private static func season(_ when: String) -> String {
    #"{"matches": [{"round": "Matchday 28", \#(when), "team1": "Blues", "team2": "Reds", "score": {}}, {"team1": 4}]}"#
  }

  private static func matches(_ stack: TestStack) async throws -> [FootballMatch] {
    try await stack.client().call(FootballMatchRoutes.list, FootballMatchQuery()).items
  }

  @Test func withoutAKeyFixturesAndResultsComeFromOpenFootball() async throws {
    @Sendable func answer(_ request: ServedRequest, when: String) -> ServedResponse {
      .json(
        ["/2026-27/en.1.json": Self.season(when), "/2025-26/en.1.json": Self.past][request.path]
          ?? #"{"matches": []}"#
      )
    }
    let source = try await StandIn { answer($0, when: #""date": "2027-03-28""#) }
    let settings = ["MAGPIE_OPENFOOTBALL_URL": source.url, "MAGPIE_OPENFOOTBALL_LEAGUES": "en.1"]
    try await TestStack.run(settings: settings, startingAt: Stadium.kickOff) { stack in
      try await waitUntil("both seasons have come") { try await Self.matches(stack).count == 3 }
      let open = try #require(try await Self.matches(stack).last)
      #expect(open.isTimeOpen && !open.takesPicks && open.league.name == "Premier League")

      // The clocks go forward on that morning.
      source.answer { answer($0, when: #""date": "2027-03-28", "time": "16:30""#) }
      try await stack.settle()
      stack.clock.advance(hours: 7)
      try await waitUntil("its time is set") {
        try await Self.matches(stack).last?.takesPicks == true
      }
      let report = try await stack.client().call(FootballMatchRoutes.report, open.id)
      #expect(report.match.kickOff == Date(rfc3339: "2027-03-28T15:30:00Z"))
      #expect(report.awayForm.map(\.score) == [score(0, 0), score(2, 1)])
      #expect(
        report.meetings.map(\.score) == [score(2, 1)] && report.freshness.source == "openfootball"
      )
    }
  }

  @Test func aFreeKeyGivesLiveScoresTablesScorersAndCrests() async throws {
    let picture = try await TestPicture.draw("PNG", width: 200, height: 200)
    let crest = try await StandIn { _ in ServedResponse(body: .bytes(Array(picture))) }
    @Sendable func answer(_ request: ServedRequest) -> ServedResponse {
      if request.path.hasSuffix(".json") {
        return .json(request.path.contains("2025-26") ? Self.past : #"{"matches": []}"#)
      }
      guard request.headers["x-auth-token"] == "key" else {
        return .json(#"{"errorCode": 400}"#, status: 400)
      }
      let isLive = request.path == "/v4/matches" && request.query["dateTo"] == "2027-03-14"
      return .json(
        """
        {"matches": [{"id": 5, "utcDate": "2027-03-13T15:30:00Z", "status": "\(isLive ? "IN_PLAY" : "TIMED")", "matchday": 28,
          "competition": {"code": "PL"}, "homeTeam": {"name": "Reds FC", "crest": "https://crests.example/1.png"},
          "awayTeam": {"name": "Blues FC"}, "score": {"duration": "REGULAR", "fullTime": {"home": 1, "away": 0}}}],
         "standings": [{"type": "TOTAL", "table": [{"position": 1, "team": {"name": "Reds FC"}, "points": 60}]},
          {"type": "HOME", "table": [{"position": 1, "team": {"name": "Blues FC"}, "points": 30}]}],
         "scorers": [{"player": {"name": "Nine"}, "team": {"name": "Reds FC"}, "goals": 21}]}
        """
      )
    }
    let source = try await StandIn { answer($0) }
    let settings = [
      "MAGPIE_FOOTBALL_DATA_KEY": "key", "MAGPIE_FOOTBALL_DATA_URL": source.url,
      "MAGPIE_FOOTBALL_DATA_LEAGUES": "PL",
      "MAGPIE_OPENFOOTBALL_URL": source.url, "MAGPIE_OPENFOOTBALL_LEAGUES": "en.1",
      "MAGPIE_FETCH_RELAY": crest.url + "/?url={url}",
    ]
    try await TestStack.run(settings: settings, startingAt: Stadium.kickOff - 600) { stack in
      try await waitUntil("all have come") { try await Self.matches(stack).count == 3 }
      try await stack.settle()
      stack.clock.advance(seconds: 900)
      try await waitUntil("the goal shows") {
        try await Self.matches(stack).last?.score == score(1, 0)
      }
      try await stack.settle()
      let matches = try await Self.matches(stack)
      #expect(
        Set(matches.map(\.league)).count == 1 && matches[0].home.crest != nil
          && matches[0].away.crest == nil
      )
      let table = try await stack.client().call(FootballTeamRoutes.table, matches[0].league.id)
      #expect(table.rows.map(\.points) == [60] && table.scorers.map(\.goals) == [21])
      #expect(!source.requests.contains { $0.path.contains("2026-27") })
    }
  }

  @Test func aShootOutAddsNoGoal() throws {
    let row = try json(
      """
      {"id": 1, "utcDate": "2027-03-13T20:00:00Z", "status": "FINISHED", "competition": {"code": "CL", "name": "Cup"},
       "homeTeam": {"name": "Reds"}, "awayTeam": {"name": "Blues"}, "score": {"duration": "PENALTY_SHOOTOUT",
       "fullTime": {"home": 7, "away": 6}, "regularTime": {"home": 1, "away": 1}, "extraTime": {"home": 1, "away": 1},
       "penalties": {"home": 5, "away": 4}}}
      """
    )
    let play = try #require(FootballDataOrg.fixture(row)).play
    #expect([play.score, play.regular, play.shootOut] == [score(2, 2), score(1, 1), score(5, 4)])
  }
}
