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
    let steps = steps(isOldestFirst: isOldestFirst)
    var idle: Set<Int> = []
    for (before, step) in zip(steps, steps.dropFirst())
    where balances[step.line] == balances[before.line] {
      if before.fits || idle.contains(before.line) { idle.insert(step.line) }
    }
    return idle
  }

  /// The lines without a balance that no step of it includes, such as the parts of a payment, or
  /// what is newer than the last booking. Some banks give a balance only once a day.
  func bypassedLines(isOldestFirst: Bool?) -> Set<Int> {
    guard balances.count(where: { $0 == nil }) * 2 < balances.count else { return [] }
    let steps = steps(isOldestFirst: isOldestFirst).drop { balances[$0.line] == nil }
    let hasGapsThatCount = zip(steps, steps.dropFirst()).contains { before, step in
      balances[before.line] == nil && balances[step.line] != nil && !step.fits
    }
    return hasGapsThatCount ? [] : Set(steps.map(\.line).filter { balances[$0] == nil })
  }

  /// In the order in which the balance runs. A step fits if it is as large as its line's amount.
  private func steps(isOldestFirst: Bool?) -> [(line: Int, fits: Bool)] {
    guard let fitsFromAbove = fitsFromAbove(isOldestFirst: isOldestFirst) else { return [] }
    let rises = fitsFromAbove ? fromAbove : fromBelow
    let steps = rises.indices.map { (line: $0, fits: rises[$0] != nil) }
    return fitsFromAbove ? steps : steps.reversed()
  }

  /// Equal amounts fit both ways, with opposite signs, and then the dates decide.
  private func fitsFromAbove(isOldestFirst: Bool?) -> Bool? {
    let lead = Self.count(fromAbove) - Self.count(fromBelow)
    return lead == 0 ? isOldestFirst : lead > 0
  }

  private static func count(_ rises: [Bool?]) -> Int { rises.count { $0 != nil } }
}
