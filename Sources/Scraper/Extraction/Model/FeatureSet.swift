/// Something that holds or not. Its case's name is what `--explain` and the fitting tool call it.
protocol ModelFeature: RawRepresentable<UInt8>, CaseIterable, Sendable {}

extension ModelFeature {
  var name: String { String(describing: self) }

  /// `nearTheTitle` is "near the title".
  var words: String { name.map { $0.isUppercase ? " \($0.lowercased())" : String($0) }.joined() }
}

struct FeatureSet<Member: ModelFeature>: Hashable, Sendable {
  private var bits = SIMD4<UInt64>.zero

  init(_ members: [Member] = []) {
    for member in members { add(member) }
  }

  mutating func add(_ member: Member, if condition: Bool = true) {
    if condition { bits[Int(member.rawValue >> 6)] |= 1 << UInt64(member.rawValue & 63) }
  }

  func contains(_ member: Member) -> Bool {
    bits[Int(member.rawValue >> 6)] >> UInt64(member.rawValue & 63) & 1 == 1
  }

  func contains(all other: Self) -> Bool { bits & other.bits == other.bits }

  func union(_ other: Self) -> Self {
    var both = self
    both.bits |= other.bits
    return both
  }

  var members: [Member] { Member.allCases.filter(contains) }
}
