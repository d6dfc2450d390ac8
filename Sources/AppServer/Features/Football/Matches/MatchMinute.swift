/// `45+2`, `90+` or `17'`.
struct MatchMinute: Comparable {
  /// The minute at which regular time ends.
  static let fullTime = 90

  let regular: Int
  let added: Int

  init?(_ text: String) {
    let pattern = /(?<regular>[0-9]{1,3})'?\s*(?:\+\s*(?<added>[0-9]{0,2}))?'?/
    guard let parts = text.wholeMatch(of: pattern), let regular = Int(parts.regular) else {
      return nil
    }
    self.regular = regular
    added = parts.added.flatMap { Int($0) } ?? 0
  }

  static func < (left: Self, right: Self) -> Bool {
    (left.regular, left.added) < (right.regular, right.added)
  }
}
