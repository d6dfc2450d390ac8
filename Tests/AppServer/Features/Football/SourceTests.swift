import API
import Foundation
import HTTPClient
import HTTPServer
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@testable import Football

@Suite struct APIFootballTests {
  private func fixture(_ fields: String) throws -> Fixture {
    let row = try json(
      """
      {"match_id": "1", "league_id": "7", "league_name": "Cup - Final", "match_date": "2027-03-13", "match_time": "15:30",
       "match_hometeam_name": "Reds", "match_awayteam_name": "Blues\\u0000", \(fields)}
      """
    )
    return try #require(APIFootballEvent(row: row).fixture)
  }

  @Test(arguments: [
    ("", FootballMatch.Status.scheduled), ("45+", .live), ("90+4", .live), ("Half Time", .halfTime),
    ("97", .extraTime),
    ("Penalties", .penalties), ("After Pen.", .finished), ("Postponed", .postponed),
    ("Awarded", .cancelled),
  ])
  func readsTheStatus(word: String, status: FootballMatch.Status) throws {
    let fixture = try fixture(
      #""match_status": "\#(word)", "match_hometeam_score": "", "match_awayteam_score": """#
    )
    #expect(
      (fixture.play.status, fixture.play.score, fixture.away, fixture.league.name) == (
        status, nil, "Blues", "Cup"
      )
    )
  }

  @Test func aShootOutAddsNoGoal() throws {
    let play = try fixture(
      """
      "match_status": "After Pen.", "match_hometeam_score": "2", "match_awayteam_score": "1", "match_hometeam_ft_score": "1",
      "match_awayteam_ft_score": "1", "match_hometeam_extra_score": "0", "match_awayteam_extra_score": "0",
      "match_hometeam_penalty_score": "5", "match_awayteam_penalty_score": "4"
      """
    ).play
    #expect(
      (play.score, play.regular, play.shootOut, play.hadExtraTime) == (
        score(1, 1), score(1, 1), score(5, 4), true
      )
    )
  }

  @Test func theTimelineIsInOrderAndGivesTheNinetyMinutes() throws {
    let fixture = try fixture(
      """
      "match_status": "After ET", "match_hometeam_score": "2", "match_awayteam_score": "1",
      "goalscorer": [{"time": "9", "home_scorer": "Four (o.g.)", "score": "[0 - 1]"},
        {"time": "90+3", "home_scorer": "Nine", "score": "1 - 1", "info": "Penalty"}, {"time": "101", "home_scorer": "Ten", "score": "2 - 1"}],
      "cards": [{"time": "30", "home_fault": "", "away_fault": "Two", "card": "red card"}],
      "substitutions": {"home": [{"time": "90", "substitution": "Seven | Twelve"}]}, "lineup": [], "statistics": ""
      """
    )
    #expect(fixture.play.regular == score(1, 1))
    #expect(
      fixture.details.events.map(\.kind) == [
        .ownGoal, .redCard, .substitution, .penaltyGoal, .goal,
      ]
    )
    #expect(fixture.details.events.map(\.side) == [.away, .away, .home, .home, .home])
    #expect(fixture.details.events.map(\.player) == ["Four", "Two", "Twelve", "Nine", "Ten"])
  }

  @Test func theKeenestCompleteOddsAreTaken() throws {
    let rows = try json(
      """
      [{"match_id": "1", "odd_bookmakers": "Dear", "odd_1": "1.9", "odd_x": "3", "odd_2": "3"},
       {"match_id": "1", "odd_bookmakers": "Keen", "odd_1": "2.1", "odd_x": "3.3", "odd_2": "3.5"},
       {"match_id": "1", "odd_bookmakers": "Partial", "odd_1": "9", "odd_x": "", "odd_2": "9"}]
      """
    )
    #expect(APIFootball.odds(in: rows.elements ?? []).values.map(\.bookmaker) == ["Keen"])
  }

  @Test(arguments: [
    #"{"error": 404, "message": "Authentification failed!"}"#, #"{"error": 201}"#,
    "<html>Limit</html>",
  ])
  func anErrorWithStatus200IsAFailure(body: String) {
    #expect(throws: SourceFailure.self) {
      try APIFootball.rows(in: HTTPResponse(status: 200, body: Array(body.utf8)))
    }
  }
}

@Suite struct OpenLigaDBTests {
  private static func match(
    finished: Bool,
    results: [(Int, String, Int, Int)] = [],
    goals: [(Int?, Int, Int)] = []
  ) -> String {
    let results = results.map {
      #"{"resultTypeID": \#($0), "resultName": "\#($1)", "pointsTeam1": \#($2), "pointsTeam2": \#($3)}"#
    }
    let goals = goals.map {
      #"{"matchMinute": \#($0.map(String.init) ?? "null"), "isPenalty": \#($0 == nil), "scoreTeam1": \#($1), "scoreTeam2": \#($2)}"#
    }
    return """
      {"matchID": 5, "leagueShortcut": "bl1", "leagueSeason": 2026, "matchDateTimeUTC": "2027-03-13T15:30:00Z",
       "group": {"groupName": "25. Spieltag", "groupOrderID": 25}, "team1": {"teamName": "1. FC Köln"},
       "team2": {"teamName": "Borussia Mönchengladbach"}, "matchIsFinished": \(finished), "location": null,
       "matchResults": [\(results.joined(separator: ","))], "goals": [\(goals.joined(separator: ","))]}
      """
  }

  private func play(_ text: String) throws -> MatchState {
    try #require(OpenLigaMatch(row: json(text), now: Stadium.kickOff + 60).fixture).play
  }

  @Test func resultsAndGoalsComeInAnyOrder() throws {
    let results = [(2, "Endergebnis", 2, 1), (1, "Halbzeit", 0, 1)]
    for results in [results, results.reversed()] {
      let play = try play(
        Self.match(finished: true, results: results, goals: [(93, 2, 1), (5, 0, 1), (60, 1, 1)])
      )
      #expect(
        (play.score, play.regular, play.halfTime, play.hadExtraTime) == (
          score(2, 1), score(2, 1), score(0, 1), false
        )
      )
    }
    #expect(try play(Self.match(finished: false)).score == score(0, 0))
  }

  @Test(arguments: [1, 2])
  func extraTimeIsLeftOutOfTheNinetyMinutes(enteredAsFinal: Int) throws {
    let results = [(2, "Endergebnis", enteredAsFinal, 1), (4, "nach Verlängerung", 2, 1)]
    let play = try play(
      Self.match(finished: true, results: results, goals: [(5, 0, 1), (60, 1, 1), (98, 2, 1)])
    )
    #expect((play.score, play.regular, play.hadExtraTime) == (score(2, 1), score(1, 1), true))
  }

  @Test func aShootOutIsNoGoals() throws {
    let results = [(2, "Endergebnis", 3, 2), (5, "nach Elfmeterschießen", 3, 2)]
    let play = try play(
      Self.match(
        finished: true,
        results: results,
        goals: [(5, 0, 1), (60, 1, 1), (nil, 2, 1), (nil, 2, 2), (nil, 3, 2)]
      )
    )
    #expect((play.score, play.regular, play.shootOut) == (score(1, 1), score(1, 1), score(2, 1)))
  }

  @Test func withoutAKeyThereAreFairOddsLiveScoresAndATable() async throws {
    let source = try await StandIn { request in
      switch request.path {
      case "/getmatchdata/bl1/2026": .json("[\(Self.match(finished: false))]")
      case "/getmatchdata/bl1/2026/25":
        .json("[\(Self.match(finished: false, goals: [(3, 1, 0)]))]")
      case "/getbltable/bl1/2026":
        .json(#"[{"teamName": "1. FC Köln", "points": 7, "won": 2, "draw": 1}]"#)
      default: .json("[]")
      }
    }
    try await TestStack.run(
      settings: ["MAGPIE_OPENLIGADB_URL": source.url],
      startingAt: Stadium.kickOff - 600
    ) {
      stack in
      let client = stack.client()
      let match = try await eventually("the match has come") {
        try await client.call(FootballMatchRoutes.day, FootballDayQuery()).matches.first
      }
      let odds = try #require(match.odds)
      #expect(match.takesPicks && odds.bookmaker == nil && abs(odds.overround - 1) < 0.01)
      try await stack.settle()
      stack.clock.advance(seconds: 900)
      try await waitUntil("the goal shows") {
        try await client.call(FootballMatchRoutes.report, match.id).match.score == score(1, 0)
      }
      try await stack.settle()
      let table = try await client.call(FootballTeamRoutes.table, match.league.id)
      #expect(table.rows.map { [$0.team: $0.points] } == [[match.home: 7]])
    }
  }
}

@Suite struct TeamNameTests {
  @Test(arguments: [
    ("Man United", "Manchester Utd"), ("Nott'm Forest", "Nottingham Forest FC"),
    ("FC Koln", "1. FC Köln"),
    ("Bayern Munich", "FC Bayern München"), ("M'gladbach", "Borussia Moenchengladbach"),
    ("Mainz", "1. FSV Mainz 05"),
    ("Ein Frankfurt", "Eintracht Frankfurt"), ("St Pauli", "FC St. Pauli"),
    ("Leverkusen", "Bayer 04 Leverkusen"),
    ("Brighton", "Brighton and Hove Albion"), ("Paris SG", "Paris Saint-Germain"),
    ("Milan", "AC Milan"),
    ("Ａｒｓｅｎａｌ", "Arsenal"),
  ])
  func spellingsOfOneClubMeet(first: String, second: String) {
    #expect(TeamNames().key(of: first) == TeamNames().key(of: second))
  }

  @Test func differentClubsStayApart() {
    let names = [
      "Man City", "Man United", "Sheffield United", "Sheffield Weds", "Inter", "Milan",
      "Inter Miami", "Paris FC",
      "PSG",
      "VfB Stuttgart", "VfB Stuttgart II", "Real Madrid", "Ath Madrid",
    ]
    #expect(Set(names.map(TeamNames().key)).count == names.count)
    #expect(
      TeamNames(synonyms: [("The Gunners", "Arsenal FC")]).key(of: "the gunners") == "arsenal"
    )
  }
}
