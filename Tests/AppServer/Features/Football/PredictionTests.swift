import API
import Foundation
import MagpieClient
import Runtime
import TestStack
import TestSupport
import Testing

@testable import Football

@Suite struct PredictionTests {
  private static let start = Day(daysSince1970: 20_000)

  /// Eight teams, of which a lower number is stronger, play once a week.
  private static func simulated(weeks: Int) -> String {
    var random = SeededRandom(seed: 4)
    let rows = (0..<weeks).flatMap { week in
      let teams = Array(0..<8).shuffled(using: &random)
      return (0..<4).map { slot in
        let home = teams[slot * 2]
        let away = teams[slot * 2 + 1]
        let day = start.advanced(by: week * 7)
        func goals(edge: Int) -> Int { (0..<20).count { _ in random.int(0...999) < 68 + 8 * edge } }
        return
          "E0,\(day.day)/\(day.month)/\(day.year),Team \(Array("ABCDEFGH")[home]),Team \(Array("ABCDEFGH")[away]),\(goals(edge: away - home + 1)),\(goals(edge: home - away))"
      }
    }
    return (["Div,Date,HomeTeam,AwayTeam,FTHG,FTAG"] + rows).joined(separator: "\n")
  }

  private func read(_ text: String) throws -> [Fixture] {
    try ResultsFile(Array(text.utf8)).fixtures
  }

  @Test(arguments: [
    ("11/08/2023", "12/08/2023", "20:00"), ("8/11/2023", "8/12/2023", "8:00:00 PM"),
    ("45149", "45150", "0.833333"),
    ("11.08.23", "12.08.23", "20.00"),
  ])
  func aRoundThatWasSavedAgainKeepsItsKickOffs(first: String, second: String, time: String) throws {
    let file =
      "Date,Time,HomeTeam,AwayTeam,FTHG,FTAG\n\(first),\(time),Reds,Blues,1,0\n\(second),\(time),Greens,Whites,2,2"
    #expect(
      try read(file).map(\.kickOff)
        == ["2023-08-11T19:00:00Z", "2023-08-12T19:00:00Z"].map { Date(rfc3339: $0) }
    )
  }

  @Test func aFileOfManyLeaguesIsHeldToNoLimitOfAnUpload() throws {
    let unused = String(repeating: ",", count: 150)
    let rows = String(repeating: "\n2023-08-11,Reds,Blues,1,0\(unused)", count: 20_001)
    #expect(try read("Date,HomeTeam,AwayTeam,FTHG,FTAG\(unused)\(rows)").count == 20_001)
  }

  @Test func probabilitiesAreNeverNegativeAndAddUpToOne() {
    var random = SeededRandom(seed: 7)
    let teams = ["a", "b", "c", "d"]
    for round in 0..<60 {
      let most = random.pick([0, 1, 4, 40])
      let results = (0..<round).map { index in
        PastResult(
          home: teams[index % 4],
          away: teams[(index + random.int(1...3)) % 4],
          kickOff: Stadium.kickOff - Double(random.int(1...900)) * 86400,
          score: score(index % 4 == 0 ? most : 0, random.int(0...most)),
          shots: random.pick([nil, score(0, 0), score(30, 1)])
        )
      }
      let model = DixonColes(results, at: Stadium.kickOff)
      for (home, away) in [
        ("a", "b"), ("b", "a"), ("promoted", "a"), ("d", "promoted"), ("promoted", "also promoted"),
      ] {
        let chances = model.forecast(home: home, away: away).chances
        #expect(min(chances.home, chances.draw, chances.away) > 0)
        #expect(abs(chances.home + chances.draw + chances.away - 1) < 1e-9)
      }
    }
  }

  @Test func recentResultsWeighMoreAndLaterOnesNothing() {
    func wins(_ home: String, _ away: String, daysAgo: Double) -> [PastResult] {
      (0..<10).map {
        PastResult(
          home: home,
          away: away,
          kickOff: Stadium.kickOff - (daysAgo + Double($0)) * 86400,
          score: score(3, 0)
        )
      }
    }
    let past = wins("old", "new", daysAgo: 700) + wins("new", "old", daysAgo: 1)
    let model = DixonColes(past, at: Stadium.kickOff)
    #expect(
      model.forecast(home: "new", away: "old").chances.home
        > model.forecast(home: "old", away: "new").chances.home
    )
    let peeking = DixonColes(past + wins("old", "new", daysAgo: -9), at: Stadium.kickOff)
    #expect(peeking.forecast(home: "new", away: "old") == model.forecast(home: "new", away: "old"))
  }

  @Test func theModelBeatsBaseRatesOnASimulatedLeague() throws {
    let fixtures = try read(Self.simulated(weeks: 80))
    let first = Self.start.advanced(by: 280)
    let result = try #require(Backtest(fixtures + fixtures, from: first))
    let outcomes = fixtures.suffix(160).compactMap(\.play.regular?.outcome)
    let counts = FootballOutcome.allCases.map { outcome in Double(outcomes.count { $0 == outcome })
    }
    let base = FootballChances(normalizing: counts[0], counts[1], counts[2])
    #expect(result.matches == 160)
    #expect(result.rps < outcomes.map(base.rankedProbabilityScore).reduce(0, +) / 160 - 0.02)
    #expect(
      abs(
        FootballChances(home: 0.5, draw: 0.3, away: 0.2).rankedProbabilityScore(for: .draw) - 0.145
      ) < 1e-12
    )
  }

  @Test(arguments: [
    "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG\r\nE0,13/03/27,15:30,Reds,Blues,2,0\r\nE0,20/03/27,,Blues,Reds,,\r\n,,,,,,\r\nTotal,,,,,2,0",
    "Results\nCountry;League;Season;Date;Time;Home;Away;HG;AG\nEngland;Premier League;2026/2027;3/13/2027;3:30 PM;Reds;Blues;2.0;0.0",
  ])
  func readsBothLayouts(text: String) throws {
    let fixtures = try read(text)
    #expect(fixtures.map(\.kickOff) == [Stadium.kickOff])
    #expect(fixtures.map(\.play.regular) == [score(2, 0)])
    #expect(fixtures.map(\.league) == [Competition(name: "Premier League", country: "England")])
  }

  @Test func aBadRowIsNamed() {
    let problem = #expect(throws: Problem.self) {
      try read("Date,HomeTeam,AwayTeam,FTHG,FTAG\n13/03/27,Reds,Blues,two,0")
    }
    #expect(problem?.detail == #"line 2: "two" is not a number of goals or shots."#)
  }

  @Test func theCommandsImportOnceAndBackTest() async throws {
    let folder = try TemporaryFolder()
    let path = try folder.write(Self.simulated(weeks: 10).utf8, to: "E0.csv")
    try await Deployment.run { deployment in
      for added in [40, 0] {
        let output = try await deployment.command("admin", "football-import", path).output
        #expect(
          String(decoding: output, as: UTF8.self) == "\(path): 40 results, \(added) of them new.\n"
        )
      }
      let league = try #require(
        try await deployment.client().call(FootballTeamRoutes.leagues).items.first
      )
      let table = try await deployment.client().call(FootballTeamRoutes.table, league.id)
      #expect(table.rows.map { $0.won + $0.drawn + $0.lost } == Array(repeating: 10, count: 8))
      #expect(table.rows.map(\.points) == table.rows.map { 3 * $0.won + $0.drawn }.sorted(by: >))
      let output = try await deployment.command(
        "football-backtest",
        "--from",
        Self.start.advanced(by: 35).description,
        path
      ).output
      #expect(try json(String(decoding: output, as: UTF8.self))["matches"] == 20)
    }
    withExtendedLifetime(folder) {}
  }
}
