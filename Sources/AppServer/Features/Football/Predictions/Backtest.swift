import API
import Foundation
import Runtime

/// Predicts each match from a day on, with a model that is refitted every seven days on its
/// league's earlier matches.
struct Backtest: Encodable, Equatable {
  let matches: Int
  /// The mean ranked probability score; lower is better.
  let rps: Double

  /// Nil when no match is that late. A match that is given twice counts once.
  init?(_ fixtures: [Fixture], from first: Day, names: TeamNames = TeamNames()) {
    let start = first.start(in: .gmt)
    let leagues = Self.resultsByLeague(in: fixtures, names: names).values
    let scores = leagues.flatMap { Self.scores(of: $0, from: start) }
    guard !scores.isEmpty else { return nil }
    matches = scores.count
    let mean = scores.reduce(0, +) / Double(matches)
    rps = (mean * 1e5).rounded() / 1e5
  }

  private static func resultsByLeague(
    in fixtures: [Fixture],
    names: TeamNames
  ) -> [Competition: [PastResult]] {
    let teams = Set(fixtures.map(\.home) + fixtures.map(\.away))
    let keys = Dictionary(uniqueKeysWithValues: teams.map { team in (team, names.key(of: team)) })
    var seen: Set<String> = []
    var leagues: [Competition: [PastResult]] = [:]
    for fixture in fixtures {
      guard let home = keys[fixture.home], let away = keys[fixture.away],
        let score = fixture.play.regular
      else { continue }
      let isNew = seen.insert("\(Day(fixture.kickOff, in: .gmt)) \(home)|\(away)").inserted
      guard isNew else { continue }
      let result = PastResult(
        home: home,
        away: away,
        kickOff: fixture.kickOff,
        score: score,
        shots: fixture.details.shots,
        shotsOnTarget: fixture.details.shotsOnTarget
      )
      leagues[fixture.league, default: []].append(result)
    }
    return leagues
  }

  private static func scores(of results: [PastResult], from start: Date) -> [Double] {
    let week = TimeInterval.days(7)
    let toPredict = results.filter { $0.kickOff >= start }
    let byWeek = Dictionary(grouping: toPredict) { result in
      (result.kickOff.timeIntervalSince(start) / week).rounded(.down)
    }
    return byWeek.flatMap { weeksSinceStart, matches in
      let model = DixonColes(results, at: start + weeksSinceStart * week)
      return matches.map { match in
        let chances = model.forecast(home: match.home, away: match.away).chances
        return chances.rankedProbabilityScore(for: match.score.outcome)
      }
    }
  }
}
