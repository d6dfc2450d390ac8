import Imports

/// The cells of one column that may say that their line's money has not moved.
struct DoubtfulCells {
  /// A column with more different cells has texts, and no states.
  private static let mostStates = 30

  private let heading: String
  private let counts: [String: Int]

  init(among cells: [String], headed heading: String) {
    self.heading = heading
    counts = cells.counts
  }

  /// By the cell.
  func doubts(isStatus: Bool) -> [String: Doubt] {
    let flag = isStatus ? StateFlag(heading: heading) : nil
    let cells = flag.map(flagged) ?? (isStatus ? unknownStates : possibleStates)
    let prefix = flag == nil ? "" : "\(heading): "
    return Dictionary(uniqueKeysWithValues: cells.map { ($0, .state(prefix + $0)) })
  }

  /// A bank may not have booked what it calls not cleared, or the user may not have checked it.
  private func flagged(_ flag: StateFlag) -> [String] {
    let flagged = counts.keys.filter { cell in
      let answer = Bool(yesOrNo: cell)
      return flag == .booked ? answer == false : answer == nil && BankWords.mayNameState(cell)
    }
    return flagged.count < counts.count ? flagged : []
  }

  private var unknownStates: [String] {
    var unknown = counts.keys.filter { !BankWords.booked.occurs(in: PlainWords($0)) }
    if unknown.count == counts.count {
      // Without such a heading, it may tell kinds of booking apart, of which one is "Reversed".
      guard Headings.status.occurs(in: PlainWords(heading)) else { return possibleStates }
      // Most of a statement is booked, whatever its bank calls that.
      let usual = counts.commonest
      unknown.removeAll { $0 == usual }
    }
    // An "état" is also a month's statement.
    return unknown.filter { !$0.isEmpty && !$0.contains(/\b20[0-9]{2}\b/) }
  }

  private var possibleStates: [String] {
    guard (2...Self.mostStates).contains(counts.count) else { return [] }
    let holdsKinds = Headings.anyKind.occurs(in: PlainWords(heading))
    return counts.keys.filter { cell in
      BankWords.mayMeanNotBooked(cell) || BankWords.summary.occurs(in: PlainWords(cell))
        || mayDenyTheOther(cell) || (holdsKinds && BankWords.mayBeSpecialKind(cell))
    }
  }

  /// Of two values, one is the other after a short word, which may be "not" in any language.
  private func mayDenyTheOther(_ cell: String) -> Bool {
    let words = cell.lowercased().split(separator: " ", maxSplits: 1)
    guard counts.count == 2, words.count == 2, words[0].count <= 4 else { return false }
    return BankWords.mayNameState(cell) && counts.keys.contains { $0.lowercased() == words[1] }
  }
}
