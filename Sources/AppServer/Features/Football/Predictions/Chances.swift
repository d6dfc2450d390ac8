import API
import Money

extension FootballChances {
  /// At least one weight must be positive, and none negative.
  init(normalizing home: Double, _ draw: Double, _ away: Double) {
    let total = home + draw + away
    self.init(home: home / total, draw: draw / total, away: away / total)
  }

  var fairOdds: FootballOdds {
    FootballOdds(
      home: Amount(odds: 1 / home),
      draw: Amount(odds: 1 / draw),
      away: Amount(odds: 1 / away)
    )
  }

  /// From 0 for a certain and right forecast to 1 for a certain and opposite one.
  func rankedProbabilityScore(for outcome: FootballOutcome) -> Double {
    let homeMiss = home - (outcome == .home ? 1 : 0)
    let awayMiss = away - (outcome == .away ? 1 : 0)
    return (homeMiss * homeMiss + awayMiss * awayMiss) / 2
  }
}

extension FootballOdds {
  subscript(outcome: FootballOutcome) -> Amount {
    switch outcome {
    case .home: home
    case .draw: draw
    case .away: away
    }
  }

  /// One plus the bookmaker's margin.
  var overround: Double { FootballOutcome.allCases.reduce(0) { $0 + 1 / self[$1].approximation } }

  var chancesWithoutMargin: FootballChances {
    FootballChances(
      normalizing: 1 / home.approximation,
      1 / draw.approximation,
      1 / away.approximation
    )
  }
}

extension Amount {
  static let oddsRange = Amount(millionths: 1_010_000)...Amount(millionths: 1_000_000_000)

  fileprivate init(odds: Double) {
    // Unlike `min` and `max`, these two pass over a value that is not a number.
    let atLeastLowest = Double.maximum(odds, Self.oddsRange.lowerBound.approximation)
    let bounded = Double.minimum(atLeastLowest, Self.oddsRange.upperBound.approximation)
    self.init(millionths: Int64((bounded * 100).rounded()) * 10_000)
  }
}
