import API
import Foundation

/// Predicts each match from a day on, with a model that is refitted every seven days on its league's earlier matches.
struct Backtest: Encodable, Equatable {
  let matches: Int
  /// The mean ranked probability score; lower is better.
  let rps: Double

  /// Nil when no match is that late. A match that is given twice counts once.
  init?(_ fixtures: [Fixture], from first: Day, names: TeamNames = TeamNames()) {
    let keys = Dictionary(
      uniqueKeysWithValues: Set(fixtures.flatMap { [$0.home, $0.away] }).map { ($0, names.key(of: $0)) })
    var seen: Set<String> = []
    var leagues: [Competition: [PastResult]] = [:]
    for fixture in fixtures {
      guard let home = keys[fixture.home], let away = keys[fixture.away], let score = fixture.play.regular,
        seen.insert("\(Day(fixture.kickOff, in: .gmt)) \(home)|\(away)").inserted
      else { continue }
      leagues[fixture.league, default: []].append(
        PastResult(
          home: home, away: away, kickOff: fixture.kickOff, score: score, shots: fixture.details.shots,
          shotsOnTarget: fixture.details.shotsOnTarget))
    }
    let (start, week) = (first.start(in: .gmt), 7.0 * 86400)
    let scores = leagues.values.flatMap { results in
      Dictionary(grouping: results.filter { $0.kickOff >= start }) {
        ($0.kickOff.timeIntervalSince(start) / week).rounded(.down)
      }
      .flatMap { index, predicted in
        let model = DixonColes(results, at: start + index * week)
        return predicted.map {
          model.forecast(home: $0.home, away: $0.away).chances.rankedProbabilityScore(for: $0.score.outcome)
        }
      }
    }
    guard !scores.isEmpty else { return nil }
    matches = scores.count
    rps = (scores.reduce(0, +) / Double(matches) * 1e5).rounded() / 1e5
  }
}
