import API
import Foundation
import Runtime

struct PastResult: Codable, Sendable {
  let home: String
  let away: String
  let kickOff: Date
  let score: FootballScore
  var shots: FootballScore?
  var shotsOnTarget: FootballScore?
}

/// Dixon and Coles's model of one league: each side's goals are Poisson, with a mean of its attack
/// times the other's weakness in defence, and the four lowest scores get a correction. The
/// constants were chosen on the Premier League of 2016–19.
struct DixonColes: Sendable {
  static let halfLife: TimeInterval = .days(260)
  /// Older results would weigh under 2%.
  static let memory = 6 * halfLife
  /// A strength is pulled towards its prior as if by this many goals.
  private static let priorGoals = 4.0
  /// How much weaker a team without history is taken to be, as a logarithm. Such teams have mostly
  /// been promoted.
  private static let newcomerHandicap = 0.2
  /// Shots are less noisy than goals, and each kind takes this share of the evidence where it is
  /// known.
  private static let shotShare = 0.25
  /// Shots and priors both understate the gaps between teams, so strengths are raised to this
  /// power.
  private static let stretch = 1.2
  /// What a league is taken to score before anything is known, and how many matches that belief is
  /// worth.
  private static let usualGoals = (home: 1.5, away: 1.2, matches: 5.0)

  /// The logarithm of a normal prior with a deviation of 0.05 is this times the square.
  private static let rhoPriorWeight = -200.0
  private static let plausibleGoals = 0.05...8.0
  private static let fittingRounds = 15

  /// What one side did in one match.
  private struct Performance {
    let attacker: Int
    let defender: Int
    let venue: Int
    let weight: Double
    let goals: Double
    let evidence: Double
  }

  private var teamIndices: [String: Int] = [:]
  private var attack: [Double] = []
  private var defensiveWeakness: [Double] = []
  /// At home, and away.
  private var rates = [usualGoals.home, usualGoals.away]
  private var rho = 0.0
  private let count: Int

  /// Uses only the results from before `now`.
  init(_ all: [PastResult], at now: Date) {
    let results = all.filter { $0.kickOff < now && $0.kickOff > now - Self.memory }
    count = results.count
    let weights = results.map { exp2($0.kickOff.timeIntervalSince(now) / Self.halfLife) }
    let performances = makePerformances(results, weights: weights)
    fitStrengths(to: performances)
    attack = attack.map { pow($0, Self.stretch) }
    defensiveWeakness = defensiveWeakness.map { pow($0, Self.stretch) }
    fitRates(to: performances) { $0.goals }
    fitRho(to: results, weights: weights)
  }

  func forecast(home: String, away: String) -> FootballForecast {
    let goals = expectedGoals(home: home, away: away)
    let homeCounts = Self.poisson(mean: goals.home)
    let awayCounts = Self.poisson(mean: goals.away)
    var mass: [FootballOutcome: Double] = [:]
    for (homeGoals, homeChance) in homeCounts.enumerated() {
      for (awayGoals, awayChance) in awayCounts.enumerated() {
        let score = FootballScore(home: homeGoals, away: awayGoals)
        let correction = Self.correction(of: score, goals, rho: rho)
        mass[score.outcome, default: 0] += homeChance * awayChance * correction
      }
    }
    let chances = FootballChances(normalizing: mass[.home] ?? 0, mass[.draw] ?? 0, mass[.away] ?? 0)
    return FootballForecast(
      chances: chances,
      homeGoals: goals.home,
      awayGoals: goals.away,
      results: count
    )
  }

  private func expectedGoals(home: String, away: String) -> (home: Double, away: Double) {
    let handicap = exp(Self.newcomerHandicap * Self.stretch)
    func mean(_ attacker: String, _ defender: String, venue: Int) -> Double {
      let strength = teamIndices[attacker].map { attack[$0] } ?? 1 / handicap
      let weakness = teamIndices[defender].map { defensiveWeakness[$0] } ?? handicap
      let goals = rates[venue] * strength * weakness
      return min(max(goals, Self.plausibleGoals.lowerBound), Self.plausibleGoals.upperBound)
    }
    return (mean(home, away, venue: 0), mean(away, home, venue: 1))
  }

  private mutating func makePerformances(
    _ results: [PastResult],
    weights: [Double]
  ) -> [Performance] {
    func goalsPerShot(_ shots: (PastResult) -> FootballScore?) -> Double {
      var goals = 0.0
      var attempts = 0.0
      for (result, weight) in zip(results, weights) {
        guard let count = shots(result) else { continue }
        goals += weight * Double(result.score.total)
        attempts += weight * Double(count.total)
      }
      return attempts > 0 ? goals / attempts : 0
    }
    let perShot = goalsPerShot(\.shots)
    let perShotOnTarget = goalsPerShot(\.shotsOnTarget)
    var performances: [Performance] = []
    for (result, weight) in zip(results, weights) {
      let teams = [index(of: result.home), index(of: result.away)]
      for (venue, side) in FootballSide.allCases.enumerated() {
        let goals = Double(result.score[side])
        let fromShots = result.shots.map { Double($0[side]) * perShot } ?? goals
        let fromTarget = result.shotsOnTarget.map { Double($0[side]) * perShotOnTarget } ?? goals
        let evidence = (1 - 2 * Self.shotShare) * goals + Self.shotShare * (fromShots + fromTarget)
        performances.append(
          Performance(
            attacker: teams[venue],
            defender: teams[1 - venue],
            venue: venue,
            weight: weight,
            goals: goals,
            evidence: evidence
          )
        )
      }
    }
    return performances
  }

  private mutating func index(of team: String) -> Int {
    let index = teamIndices[team] ?? teamIndices.count
    teamIndices[team] = index
    return index
  }

  /// With the others held still, each strength's best value is what was scored over what was
  /// expected.
  private mutating func fitStrengths(to performances: [Performance]) {
    let zeros = [Double](repeating: 0, count: teamIndices.count)
    var played = zeros
    var scored = zeros
    var conceded = zeros
    for each in performances {
      played[each.attacker] += each.weight
      scored[each.attacker] += each.weight * each.evidence
      conceded[each.defender] += each.weight * each.evidence
    }
    let most = played.max() ?? 1
    let priors = played.map { exp(Self.newcomerHandicap * (1 - $0 / most)) }
    defensiveWeakness = priors
    for _ in 0..<Self.fittingRounds {
      var expected = zeros
      for each in performances {
        expected[each.attacker] +=
          each.weight * rates[each.venue] * defensiveWeakness[each.defender]
      }
      attack = zeros.indices.map { team in
        (scored[team] + Self.priorGoals / priors[team]) / (expected[team] + Self.priorGoals)
      }
      expected = zeros
      for each in performances {
        expected[each.defender] += each.weight * rates[each.venue] * attack[each.attacker]
      }
      defensiveWeakness = zeros.indices.map { team in
        (conceded[team] + Self.priorGoals * priors[team]) / (expected[team] + Self.priorGoals)
      }
      fitRates(to: performances) { $0.evidence }
    }
  }

  private mutating func fitRates(to performances: [Performance], goals: (Performance) -> Double) {
    let usual = Self.usualGoals
    var scored = [usual.home * usual.matches, usual.away * usual.matches]
    var expected = [usual.matches, usual.matches]
    for each in performances {
      scored[each.venue] += each.weight * goals(each)
      expected[each.venue] += each.weight * attack[each.attacker] * defensiveWeakness[each.defender]
    }
    rates = zip(scored, expected).map(/)
  }

  /// The likeliest of a grid, under a normal prior round zero with a deviation of 0.05.
  private mutating func fitRho(to results: [PastResult], weights: [Double]) {
    let candidates = Array(stride(from: -0.16, through: 0.08, by: 0.02))
    var likelihoods = candidates.map { rho in Self.rhoPriorWeight * rho * rho }
    for (result, weight) in zip(results, weights)
    where result.score.home < 2 && result.score.away < 2 {
      let goals = expectedGoals(home: result.home, away: result.away)
      for index in candidates.indices {
        likelihoods[index] +=
          weight * log(Self.correction(of: result.score, goals, rho: candidates[index]))
      }
    }
    let likeliest = candidates.indices.max { likelihoods[$0] < likelihoods[$1] }
    rho = likeliest.map { candidates[$0] } ?? 0
  }

  /// The paper's tau. It would turn negative for lopsided matches, so it has a floor.
  private static func correction(
    of score: FootballScore,
    _ goals: (home: Double, away: Double),
    rho: Double
  ) -> Double {
    let shift: Double =
      switch (score.home, score.away) {
      case (0, 0): -goals.home * goals.away
      case (0, 1): goals.home
      case (1, 0): goals.away
      case (1, 1): -1
      default: 0
      }
    return max(1 + shift * rho, 0.01)
  }

  private static func poisson(mean: Double) -> [Double] {
    (1...20).reduce(into: [exp(-mean)]) { terms, goals in
      terms.append(terms[goals - 1] * mean / Double(goals))
    }
  }
}
