import Imports
import Money

/// The columns of a bank's table that say how much moved: one amount, or one for each direction,
/// and perhaps a balance.
struct MoneyColumns {
  typealias Roles = [(column: ColumnProfile, role: Table.Column)]
  /// One column of amounts, or one for each direction.
  private typealias Layout = [ColumnProfile]

  private(set) var roles: Roles
  private(set) var balance: RunningBalance?

  var isUnsigned: Bool { !roles[0].column.hasNegatives }
  var balanceIndex: Int? { roles.first { $0.role == .balance }?.column.index }

  /// Nil where there is none, or several could be meant.
  init?(among columns: [ColumnProfile]) {
    let numbers = columns.filter { column in
      (column.holdsNumbers || column.filled.isEmpty) && !Self.isForeign(column, among: columns)
    }
    guard let movements = Self.converted(among: columns) ?? Self.movements(among: numbers) else {
      return nil
    }
    if movements.contains(where: { Self.mayLackDecimals($0.column, among: columns) }) { return nil }
    roles = movements
    let matching = Self.balance(for: movements.map(\.column), among: numbers)
    balance = matching?.moves
    let headed = numbers.first { $0.holdsNumbers && $0.isNamed(Headings.balance) }
    if let column = matching?.column ?? headed { roles.append((column, .balance)) }
  }

  /// A comma may have split its decimals off into the next column.
  private static func mayLackDecimals(
    _ amount: ColumnProfile,
    among columns: [ColumnProfile]
  ) -> Bool {
    guard let next = columns.first(where: { $0.index == amount.index + 1 }),
      next.title.isEmpty || next.isNamed(Headings.cents)
    else { return false }
    let areWhole = !amount.filled.contains { $0.contains(where: ".,".contains) }
    let areDigitPairs = next.filled.allSatisfy { $0.count == 2 && $0.allSatisfy(\.isNumber) }
    return areWhole && areDigitPairs && next.isFull
  }

  /// Of two columns with one heading, the one beside changing currencies has the shops' own prices.
  private static func isForeign(_ column: ColumnProfile, among columns: [ColumnProfile]) -> Bool {
    func hasManyCurrencies(_ amounts: ColumnProfile) -> Bool {
      let beside = columns.filter { $0.isBeside(amounts) && $0.holdsCurrencies }
      return !beside.isEmpty && beside.allSatisfy { $0.distinct.count > 1 }
    }
    guard !column.title.isEmpty, hasManyCurrencies(column) else { return false }
    return columns.contains { $0.title == column.title && $0.isFull && !hasManyCurrencies($0) }
  }

  /// Where purchases have currencies of their own, the account pays the amount whose heading names
  /// its currency.
  private static func converted(among columns: [ColumnProfile]) -> Roles? {
    guard columns.contains(where: { $0.holdsCurrencies && $0.distinct.count > 1 }) else {
      return nil
    }
    let converted = columns.filter { column in
      column.isNamed(Headings.amount) && !column.isNamed(Headings.aside) && column.hasNegatives
        && column.isFull && Currency.named(in: [column.title]) != nil
    }
    return converted.count == 1 ? [(converted[0], .amount)] : nil
  }

  /// Tries the surest evidence first: headings for both directions, a balance that follows the
  /// amounts, one heading, and the cells alone.
  private static func movements(among numbers: [ColumnProfile]) -> Roles? {
    let candidates = numbers.filter { !$0.isNamed(Headings.aside) && !$0.isNamed(Headings.balance) }
    let headedAsBalances = numbers.filter { $0.isNamed(Headings.balance) }.map { [$0] }
    let debit = fullest(candidates.filter(\.isNamedDebitOnly))
    let credit = fullest(candidates.filter(\.isNamedCreditOnly))
    if let debit, let credit, debit.movementCount + credit.movementCount > 0 {
      return [(debit, .debit), (credit, .credit)]
    }
    let layouts = layouts(of: candidates)
    let named = candidates.filter { $0.isNamed(Headings.amount) || $0.isNamedDebitAndCredit }
    let amount = fullest(named.filter { !$0.filled.isEmpty || layouts.isEmpty })
    if let best = bestBalanced(of: layouts, among: numbers),
      best.matchCount > 1 || (amount == nil && best.layout[0].cells.count <= 2)
    {
      return roles(of: best.layout)
    }
    // Headings may stand over the wrong cells.
    if let best = bestBalanced(of: headedAsBalances, among: candidates), best.matchCount > 2 {
      return roles(of: best.layout)
    }
    if let amount {
      let hasRival =
        named.contains { $0.isAsLikely(as: amount) } || mayCountItems(amount, among: candidates)
      return hasRival || mayBeUnconverted(amount, among: numbers) ? nil : roles(of: [amount])
    }
    if let debit {
      let pairs = layouts.filter { $0.count == 2 && $0.contains { $0.index == debit.index } }
      return roles(of: pairs.count == 1 ? pairs[0] : [debit])
    }
    guard layouts.isEmpty else { return evident(among: layouts).map(roles) }
    // A heading such as "Local" sets an amount aside only where there is another.
    let rest = numbers.filter { $0.looksLikeMoney && !$0.isNamed(Headings.balance) }
    return evident(among: Self.layouts(of: rest)).map(roles)
  }

  private static func bestBalanced(
    of layouts: [Layout],
    among numbers: [ColumnProfile]
  ) -> (layout: Layout, matchCount: Int)? {
    let balanced = layouts.compactMap { layout -> (layout: Layout, matchCount: Int)? in
      guard let found = balance(for: layout, among: numbers) else { return nil }
      return (layout, found.moves.matchCount)
    }
    return balanced.max { $0.matchCount < $1.matchCount }
  }

  private static func roles(of layout: Layout) -> Roles {
    let first = layout[0]
    if layout.count == 2 {
      let second = layout[1]
      let isCreditFirst = first.isNamedCreditOnly || second.isNamedDebitOnly
      return isCreditFirst
        ? [(second, .debit), (first, .credit)] : [(first, .debit), (second, .credit)]
    }
    if first.namesBothSides { return [(first, .amount)] }
    if first.isNamedDebitOnly { return [(first, .debit)] }
    if first.isNamedCreditOnly { return [(first, .credit)] }
    return [(first, .amount)]
  }

  private static func fullest(_ columns: [ColumnProfile]) -> ColumnProfile? {
    columns.max { $0.rankAsAmount < $1.rankAsAmount }
  }

  /// An "amount" is also a quantity.
  private static func mayCountItems(_ amount: ColumnProfile, among numbers: [ColumnProfile]) -> Bool
  {
    amount.filled.allSatisfy { $0.count <= 2 } && !amount.looksLikeMoney
      && numbers.contains { $0.looksLikeMoney && $0.isFull }
  }

  /// A second column differs on a few lines, and no fee explains it. It may be what the bank took.
  private static func mayBeUnconverted(
    _ amount: ColumnProfile,
    among numbers: [ColumnProfile]
  ) -> Bool {
    guard !amount.isNamed(Headings.billed), !numbers.contains(where: { $0.isNamed(Headings.fee) })
    else { return false }
    return numbers.contains { !$0.isNamed(Headings.aside) && $0.isNearTwin(of: amount) }
  }

  /// Each pair of columns of which nearly every line fills just one, and each column that nearly
  /// every line fills.
  private static func layouts(of columns: [ColumnProfile]) -> [Layout] {
    let used = Array(columns.filter { $0.movementCount > 0 }.prefix(20))
    var layouts: [Layout] = []
    for (index, first) in used.enumerated() {
      for second in used[(index + 1)...]
      where Set(first.movements).isDisjoint(with: second.movements) {
        // Past the last heading stand only the cells of a row that has slipped.
        if second.title.isEmpty, first.isNamedDebitOnly || first.isNamedCreditOnly { continue }
        layouts.append([first, second])
      }
    }
    return (layouts + used.map { [$0] }).filter { layout in
      let covered: Int = layout.map(\.movementCount).reduce(0, +)
      return covered.isAtLeast(percent: 70, of: layout[0].cells.count)
    }
  }

  private static func balance(
    for layout: [ColumnProfile],
    among columns: [ColumnProfile]
  ) -> (column: ColumnProfile, moves: RunningBalance)? {
    let amounts = layout[0].amounts.indices.map { line in
      layout.compactMap { $0.amounts[line] }.first { $0 != .zero }
    }
    let own = layout.map(\.index)
    for column in columns where !own.contains(column.index) {
      if let moves = RunningBalance(column.amounts, amounts: amounts) { return (column, moves) }
    }
    return nil
  }

  /// Without headings or a balance: the only one that looks like money, or else the only one with
  /// both signs. An overdrawn balance has one.
  private static func evident(among layouts: [Layout]) -> Layout? {
    let money = layouts.filter { $0.contains(where: \.looksLikeMoney) }
    let pairedColumns = Set(money.filter { $0.count == 2 }.joined().map(\.index))
    // Half of a pair is no layout of its own.
    let whole = (money.isEmpty ? layouts : money).filter { layout in
      layout.count == 2 || !pairedColumns.contains(layout[0].index)
    }
    let pairs = whole.filter { $0.count == 2 }
    let signed = whole.filter { layout in layout.contains { $0.hasBothSigns || $0.namesBothSides } }
    for choice in [whole, pairs, signed] where choice.count == 1 { return choice[0] }
    return nil
  }
}

extension ColumnProfile {
  /// "Amount (EUR)" comes before "Tip amount".
  fileprivate var rankAsAmount: (lines: Int, billed: Int, plain: Int) {
    let words = heading.text.split(separator: " ").filter { word in
      word.count > 2 && Currency.of(cell: String(word)) == nil
    }
    return (movementCount, isNamed(Headings.billed) ? 1 : 0, words.count == 1 ? 1 : 0)
  }

  /// It has other amounts, and as good a claim to be the one.
  fileprivate func isAsLikely(as other: ColumnProfile) -> Bool {
    rankAsAmount == other.rankAsAmount && countOfSameAmounts(as: other) < movementCount
  }

  /// It has the same amounts on most lines but not all, as the shops' own prices have.
  func isNearTwin(of other: ColumnProfile) -> Bool {
    let same = countOfSameAmounts(as: other)
    return movementCount == other.movementCount && same < movementCount && same * 2 >= movementCount
  }

  private func countOfSameAmounts(as other: ColumnProfile) -> Int {
    movements.count { amounts[$0]?.magnitude == other.amounts[$0]?.magnitude }
  }

  var isNamedDebitAndCredit: Bool { isNamed(Headings.debit) && isNamed(Headings.credit) }
  fileprivate var isNamedDebitOnly: Bool { isNamed(Headings.debit) && !isNamed(Headings.credit) }
  fileprivate var isNamedCreditOnly: Bool { isNamed(Headings.credit) && !isNamed(Headings.debit) }
}
