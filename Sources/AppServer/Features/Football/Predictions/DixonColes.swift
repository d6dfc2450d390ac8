import API
import Foundation

struct PastResult: Codable, Sendable {
  let home: String
  let away: String
  let kickOff: Date
  let score: FootballScore
  var shots: FootballScore?
  var shotsOnTarget: FootballScore?
}

/// Dixon and Coles's model of one league: each side's goals are Poisson, with a mean of its attack times the other's
/// leakiness, and the four lowest scores get a correction. The constants were chosen on the Premier League of 2016–19.
struct DixonColes: Sendable {
  static let halfLife: TimeInterval = 260 * 86400
  /// Older results would weigh under 2%.
  static let memory = 6 * halfLife
  /// A strength is pulled towards its prior as if by this many goals.
  private static let priorGoals = 4.0
  /// How much weaker a team without history is taken to be, as a logarithm. Such teams have mostly been promoted.
  private static let newcomerHandicap = 0.2
  /// Shots are less noisy than goals, and each kind takes this share of the evidence where it is known.
  private static let shotShare = 0.25
  /// Shots and priors both understate the gaps between teams, so strengths are raised to this power.
  private static let stretch = 1.2
  /// What a league is taken to score before anything is known, and how many matches that belief is worth.
  private static let usualGoals = (home: 1.5, away: 1.2, matches: 5.0)

  /// What one side did in one match.
  private struct Showing {
    let attacker: Int
    let defender: Int
    let venue: Int
    let weight: Double
    let goals: Double
    let evidence: Double
  }

  private var places: [String: Int] = [:]
  private var attack: [Double] = []
  private var leakiness: [Double] = []
  /// At home, and away.
  private var rates = [usualGoals.home, usualGoals.away]
  private var rho = 0.0
  private let count: Int

  /// Uses only the results from before `now`.
  init(_ all: [PastResult], at now: Date) {
    let results = all.filter { $0.kickOff < now && $0.kickOff > now - Self.memory }
    count = results.count
    let weights = results.map { exp2($0.kickOff.timeIntervalSince(now) / Self.halfLife) }
    let showings = split(results, weights: weights)
    fitStrengths(to: showings)
    attack = attack.map { pow($0, Self.stretch) }
    leakiness = leakiness.map { pow($0, Self.stretch) }
    fitRates(to: showings) { $0.goals }
    fitRho(to: results, weights: weights)
  }

  func forecast(home: String, away: String) -> FootballForecast {
    let goals = expectedGoals(home: home, away: away)
    let (homeCounts, awayCounts) = (Self.poisson(mean: goals.home), Self.poisson(mean: goals.away))
    var mass: [FootballOutcome: Double] = [:]
    for (scored, first) in homeCounts.enumerated() {
      for (conceded, second) in awayCounts.enumerated() {
        let score = FootballScore(home: scored, away: conceded)
        mass[score.outcome, default: 0] += first * second * Self.correction(of: score, goals, rho: rho)
      }
    }
    let chances = FootballChances(normalizing: mass[.home] ?? 0, mass[.draw] ?? 0, mass[.away] ?? 0)
    return FootballForecast(chances: chances, homeGoals: goals.home, awayGoals: goals.away, results: count)
  }

  private func expectedGoals(home: String, away: String) -> (home: Double, away: Double) {
    let handicap = exp(Self.newcomerHandicap * Self.stretch)
    func mean(_ attacker: String, _ defender: String, venue: Int) -> Double {
      let strength = places[attacker].map { attack[$0] } ?? 1 / handicap
      let weakness = places[defender].map { leakiness[$0] } ?? handicap
      return min(max(rates[venue] * strength * weakness, 0.05), 8)
    }
    return (mean(home, away, venue: 0), mean(away, home, venue: 1))
  }

  private mutating func split(_ results: [PastResult], weights: [Double]) -> [Showing] {
    func goalsPerShot(_ shots: (PastResult) -> FootballScore?) -> Double {
      var (goals, attempts) = (0.0, 0.0)
      for (result, weight) in zip(results, weights) {
        guard let count = shots(result) else { continue }
        goals += weight * Double(result.score.total)
        attempts += weight * Double(count.total)
      }
      return attempts > 0 ? goals / attempts : 0
    }
    let (perShot, perShotOnTarget) = (goalsPerShot(\.shots), goalsPerShot(\.shotsOnTarget))
    var showings: [Showing] = []
    for (result, weight) in zip(results, weights) {
      let teams = [place(of: result.home), place(of: result.away)]
      for (venue, side) in FootballSide.allCases.enumerated() {
        let goals = Double(result.score[side])
        let fromShots = result.shots.map { Double($0[side]) * perShot } ?? goals
        let fromTarget = result.shotsOnTarget.map { Double($0[side]) * perShotOnTarget } ?? goals
        let evidence = (1 - 2 * Self.shotShare) * goals + Self.shotShare * (fromShots + fromTarget)
        showings.append(
          Showing(
            attacker: teams[venue], defender: teams[1 - venue], venue: venue, weight: weight, goals: goals,
            evidence: evidence))
      }
    }
    return showings
  }

  private mutating func place(of team: String) -> Int {
    let place = places[team] ?? places.count
    places[team] = place
    return place
  }

  /// With the others held still, each strength's best value is what was scored over what was expected.
  private mutating func fitStrengths(to showings: [Showing]) {
    let zeros = [Double](repeating: 0, count: places.count)
    var (played, scored, conceded) = (zeros, zeros, zeros)
    for each in showings {
      played[each.attacker] += each.weight
      scored[each.attacker] += each.weight * each.evidence
      conceded[each.defender] += each.weight * each.evidence
    }
    let most = played.max() ?? 1
    let priors = played.map { exp(Self.newcomerHandicap * (1 - $0 / most)) }
    leakiness = priors
    for _ in 0..<15 {
      var expected = zeros
      for each in showings { expected[each.attacker] += each.weight * rates[each.venue] * leakiness[each.defender] }
      attack = zeros.indices.map { (scored[$0] + Self.priorGoals / priors[$0]) / (expected[$0] + Self.priorGoals) }
      expected = zeros
      for each in showings { expected[each.defender] += each.weight * rates[each.venue] * attack[each.attacker] }
      leakiness = zeros.indices.map { (conceded[$0] + Self.priorGoals * priors[$0]) / (expected[$0] + Self.priorGoals) }
      fitRates(to: showings) { $0.evidence }
    }
  }

  private mutating func fitRates(to showings: [Showing], goals: (Showing) -> Double) {
    let usual = Self.usualGoals
    var (scored, expected) = (
      [usual.home * usual.matches, usual.away * usual.matches], [usual.matches, usual.matches]
    )
    for each in showings {
      scored[each.venue] += each.weight * goals(each)
      expected[each.venue] += each.weight * attack[each.attacker] * leakiness[each.defender]
    }
    rates = zip(scored, expected).map(/)
  }

  /// The likeliest of a grid, under a normal prior round zero with a deviation of 0.05.
  private mutating func fitRho(to results: [PastResult], weights: [Double]) {
    let candidates = Array(stride(from: -0.16, through: 0.08, by: 0.02))
    var likelihoods = candidates.map { -200 * $0 * $0 }
    for (result, weight) in zip(results, weights) where result.score.home < 2 && result.score.away < 2 {
      let goals = expectedGoals(home: result.home, away: result.away)
      for index in candidates.indices {
        likelihoods[index] += weight * log(Self.correction(of: result.score, goals, rho: candidates[index]))
      }
    }
    rho = zip(candidates, likelihoods).max { $0.1 < $1.1 }?.0 ?? 0
  }

  /// The paper's tau. It would turn negative for lopsided matches, so it has a floor.
  private static func correction(of score: FootballScore, _ goals: (home: Double, away: Double), rho: Double) -> Double
  {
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
    (1...20).reduce(into: [exp(-mean)]) { terms, goals in terms.append(terms[goals - 1] * mean / Double(goals)) }
  }
}
