import Money

/// How a balance moves with each line's amount, whether the table runs forwards or backwards in
/// time.
struct RunningBalance {
  /// For each line, whether the balance is higher than on the line above it, or below it. Nil
  /// unless it differs by the line's amount.
  private let fromAbove: [Bool?]
  private let fromBelow: [Bool?]

  private let balances: [Amount?]

  var matchCount: Int { max(Self.count(fromAbove), Self.count(fromBelow)) }

  /// Nil unless most steps of the balance are as large as their line's amount.
  init?(_ balances: [Amount?], amounts: [Amount?]) {
    let known = balances.indices.compactMap { index in
      balances[index].map { (index: index, balance: $0) }
    }
    func rises(along lines: [(index: Int, balance: Amount)]) -> [Bool?] {
      var rises = [Bool?](repeating: nil, count: balances.count)
      for (before, after) in zip(lines, lines.dropFirst()) {
        let step = after.balance - before.balance
        if step != .zero, step.magnitude == amounts[after.index]?.magnitude {
          rises[after.index] = step > .zero
        }
      }
      return rises
    }
    self.balances = balances
    fromAbove = rises(along: known)
    fromBelow = rises(along: known.reversed())
    // However many lines are pending, they say nothing against a balance that has shown itself.
    let idleCount = zip(known, known.dropFirst()).count { $0.balance == $1.balance }
    let stepCount = known.count - 1 - (matchCount > 1 ? idleCount : 0)
    guard matchCount.isAtLeast(percent: 60, of: stepCount) else { return nil }
  }

  /// For each line, whether it raised the balance. Nil where that cannot be told, as for the
  /// oldest.
  func rises(isOldestFirst: Bool?) -> [Bool?] {
    guard let fitsFromAbove = fitsFromAbove(isOldestFirst: isOldestFirst) else {
      return fromAbove.map { _ in nil }
    }
    let rises = fitsFromAbove ? fromAbove : fromBelow
    // A balance that fits against the order of the dates is the one before each booking.
    guard let isOldestFirst, isOldestFirst != fitsFromAbove else { return rises }
    return rises.map { $0.map(!) }
  }

  /// The lines that leave the balance as it was, such as a card's authorizations. Where a bank
  /// repeats a day's last balance on all its lines, no one of them accounts for it.
  func idleLines(isOldestFirst: Bool?) -> Set<Int> {
    guard let fitsFromAbove = fitsFromAbove(isOldestFirst: isOldestFirst) else { return [] }
    let rises = fitsFromAbove ? fromAbove : fromBelow
    let order = fitsFromAbove ? Array(balances.indices) : balances.indices.reversed()
    var idle: Set<Int> = []
    for (before, line) in zip(order, order.dropFirst()) where balances[line] == balances[before] {
      if rises[before] != nil || idle.contains(before) { idle.insert(line) }
    }
    return idle
  }

  /// Equal amounts fit both ways, with opposite signs, and then the dates decide.
  private func fitsFromAbove(isOldestFirst: Bool?) -> Bool? {
    let lead = Self.count(fromAbove) - Self.count(fromBelow)
    return lead == 0 ? isOldestFirst : lead > 0
  }

  private static func count(_ rises: [Bool?]) -> Int { rises.count { $0 != nil } }
}
