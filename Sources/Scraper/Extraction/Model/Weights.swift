import Glibc

/// A linear model. Each term adds its weight, in natural log odds, when all its features hold.
struct Weights<Member: ModelFeature>: Sendable {
  struct Term: Sendable {
    let weight: Double
    let features: FeatureSet<Member>

    init(_ weight: Double, _ features: [Member]) {
      self.weight = weight
      self.features = FeatureSet(features)
    }
  }

  let terms: [Term]

  init(_ terms: [Term]) {
    self.terms = terms
  }

  func score(_ features: FeatureSet<Member>) -> Double {
    terms.reduce(0) { sum, term in features.contains(all: term.features) ? sum + term.weight : sum }
  }

  /// The terms that apply, the weightiest first, such as `+12 near the title`.
  func reasons(_ features: FeatureSet<Member>) -> [String] {
    terms.filter { features.contains(all: $0.features) && $0.weight.points != 0 }
      .sorted { abs($0.weight) > abs($1.weight) }
      .map { term in
        let words = term.features.members.map(\.words).joined(separator: ", and ")
        return "\(term.weight.signedPoints) \(words)"
      }
  }
}

extension Weights.Term: Decodable {
  /// From `[weight, [name, ...]]`.
  init(from decoder: any Decoder) throws {
    var row = try decoder.unkeyedContainer()
    let weight = try row.decode(Double.self)
    let names = try row.decode([String].self)
    let features = Member.allCases.filter { names.contains($0.name) }
    guard features.count == names.count else {
      throw DecodingError.dataCorruptedError(
        in: row,
        debugDescription: "One of \(names) is no feature."
      )
    }
    self.init(weight, features)
  }
}

extension Weights: Decodable {
  init(from decoder: any Decoder) throws {
    terms = try [Term](from: decoder)
  }
}

extension Double {
  /// A score in tenths, as `--explain` shows it.
  var points: Int { Int((self * 10).rounded()) }
  var signedPoints: String { (points > 0 ? "+" : "") + String(points) }
}

extension Collection<Double> {
  /// The score of "any of these".
  var combinedScore: Double {
    guard let best = self.max() else { return -.infinity }
    return best + log(reduce(0) { $0 + exp($1 - best) })
  }
}
