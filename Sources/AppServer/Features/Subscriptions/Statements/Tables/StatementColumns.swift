import API
import Imports
import Money

/// Tells which column of a bank's table is what, from its cells and with its heading as a hint.
struct StatementColumns {
  private static let sampleSize = 400
  private static let mostColumns = 100

  private(set) var roles: [Table.Column?]
  /// Those without a role so far.
  private var free: [ColumnProfile]

  init(_ grid: Grid) throws {
    let dated = grid.lines.lazy.filter { line in
      line.bankFault == nil && line.cells.contains(where: DateFormat.looksLikeDate)
    }
    let sample = Self.withoutSummaries(Array(dated.prefix(Self.sampleSize)))
    roles = Array(repeating: nil, count: grid.width)
    free = try (0..<min(grid.width, Self.mostColumns)).map {
      try Task.checkCancellation()
      return ColumnProfile($0, of: sample, headings: grid.headings)
    }
    findDate()
    guard let money = MoneyColumns(among: free) else {
      findTexts()
      return
    }
    for (column, role) in money.roles { assign(role, to: column) }
    findCurrency(near: money.roles[0].column.index)
    findStatus(mayBeDirections: money.isUnsigned && roles.contains(.amount))
    findNamedDirection()
    if roles.contains(.amount), !roles.contains(.direction), money.isUnsigned {
      findUnnamedDirection(money.balance)
    }
    findTexts()
  }

  /// A line about the whole account has its date in another column than the bookings.
  private static func withoutSummaries(_ lines: [Grid.Line]) -> [Grid.Line] {
    let width = min(lines.map(\.cells.count).max() ?? 0, mostColumns)
    let byColumn = (0..<width).map { column in lines.filter { DateFormat.looksLikeDate($0[column]) }
    }
    return byColumn.max { $0.count < $1.count } ?? lines
  }

  private mutating func assign(_ role: Table.Column, to column: ColumnProfile?) {
    guard let column else { return }
    roles[column.index] = role
    free.removeAll { $0.index == column.index }
  }

  /// Of several dates, the day of the purchase comes before those of its booking and its value.
  private mutating func findDate() {
    let evident = free.filter { $0.holdsDates && (!$0.holdsNumbers || $0.isNamed(Headings.date)) }
    // A balance may be as large as a spreadsheet's date.
    let throughout = free.filter { column in
      column.holdsDates && column.dateCount == column.filled.count && !column.isNamedAsMoney
    }
    let dates = evident.isEmpty ? throughout : evident
    let most = dates.map(\.dateCount).max() ?? 0
    let fullest = dates.filter { $0.dateCount.isAtLeast(percent: 90, of: most) }
    // A line that lacks one of the dates would shift only the others.
    let lines = fullest.first?.cells.indices ?? 0..<0
    let shared = lines.filter { line in fullest.allSatisfy { !$0.cells[line].isEmpty } }
    let ranked = fullest.map { (column: $0, rank: $0.rankAsDate(on: shared)) }
    assign(.date, to: ranked.min { $0.rank < $1.rank }?.column)
    // Where the dates are bare numbers, the other dates must not be taken for amounts.
    let others = evident.isEmpty ? dates.filter { !$0.looksLikeMoney } : dates
    let otherIndices = others.map(\.index)
    free.removeAll { otherIndices.contains($0.index) }
  }

  private mutating func findCurrency(near amount: Int) {
    let columns = free.filter { column in
      if column.filled.isEmpty || column.holdsNumbers || column.isNamed(Headings.aside) {
        return false
      }
      return column.isNamed(Headings.currency) || (column.holdsCurrencies && column.isFull)
    }
    // An account has one currency, and its purchases may have many.
    func rank(_ column: ColumnProfile) -> (Int, Int, Int) {
      // Of two that are equally near the amount, the one after it counts as nearer.
      let distance = abs(2 * (column.index - amount) - 1)
      return (column.isFull ? 0 : 1, column.distinct.count, distance)
    }
    assign(.currency, to: columns.min { rank($0) < rank($1) })
    free.removeAll(where: \.holdsCurrencies)
  }

  /// `mayBeDirections`: a word such as "Paid" may say which way the money went.
  private mutating func findStatus(mayBeDirections: Bool) {
    let short = free.filter { column in
      let isText =
        Headings.texts.contains(where: column.isNamed) && !column.isNamed(Headings.status)
      return column.distinct.count <= 8 && !isText
    }
    let withStates = short.filter { column in
      if column.isNamed(BankWords.pendingTitle) { return true }
      let bookedCount = column.filled.count { BankWords.booked.occurs(in: PlainWords($0)) }
      if !mayBeDirections, bookedCount.isAtLeast(percent: 50, of: column.cells.count) {
        return true
      }
      return column.distinct.contains { BankWords.notBooked.occurs(in: PlainWords($0)) }
    }
    let headed = short.filter { $0.isNamed(Headings.status) }
    for column in withStates.isEmpty ? headed : withStates {
      assign(.status, to: column)
    }
  }

  private mutating func findNamedDirection() {
    guard roles.contains(.amount) else { return }
    let columns = free.filter { column in
      let known = column.cells.filter { BankWords.direction($0) != nil }
      guard known.count * 2 > column.cells.count else { return column.marksOneSide }
      guard known.allSatisfy({ $0.count == 1 }) else { return true }
      // A lone sign can stand for anything, such as C for cleared, or a dash for nothing.
      let sides = Set(column.cells.filter { !$0.isEmpty }.map(BankWords.direction))
      return sides == [true, false] || (!sides.contains(nil) && column.isNamedAsDirection)
    }
    assign(.direction, to: columns.min { $0.distinct.count < $1.distinct.count })
  }

  /// Beside amounts without signs, a column of two values may say which way they went, in any
  /// language.
  private mutating func findUnnamedDirection(_ balance: RunningBalance?) {
    // Two payees make two values as well.
    let richest = free.max { $0.substance < $1.substance }?.index
    let columns = free.filter { $0.index != richest && $0.mayHoldDirections }
    guard let rises = balance?.rises(isOldestFirst: nil), rises.contains(where: { $0 != nil })
    else {
      let plausible = columns.filter { !$0.cells.contains("") }
      return assign(.direction, to: plausible.first(where: \.isNamedAsDirection) ?? plausible.first)
    }
    let agreeing = columns.first { column in
      var agreements: Set<Bool> = []
      for case (let cell, let rises?) in zip(column.cells, rises) {
        let isLikeFirst = cell == column.cells[0]
        agreements.insert(isLikeFirst == rises)
      }
      return agreements.count == 1
    }
    assign(.direction, to: agreeing)
  }

  private mutating func findTexts() {
    let texts = free.filter(\.holdsWords).map(TextColumn.init)
    // A column that never changes names the account's holder.
    let mostVariety = texts.map(\.variety).max() ?? 0
    let varied = texts.filter { $0.variety > 1 || mostVariety <= 2 }
    let richestFirst = varied.sorted { $0.substance > $1.substance }
    let unlabelled = richestFirst.filter { !$0.column.isNamed(Headings.label) }

    let payee = payeeColumn(among: unlabelled.map(\.column))
    assign(.payee, to: payee)

    let headedAsDetails = free.first { column in
      guard !column.filled.isEmpty, !column.isNamed(Headings.label) else { return false }
      return Headings.details.contains(where: column.isNamed)
    }
    let onlyLabelsAreLeft = unlabelled.isEmpty && headedAsDetails == nil
    let candidates = onlyLabelsAreLeft ? richestFirst : unlabelled
    let details = Self.details(among: candidates.filter { $0.column.index != payee?.index })
    for text in details { assign(.details, to: text.column) }
    let hasFullPayee = payee?.isFull ?? false
    if details.isEmpty, !hasFullPayee { assign(.details, to: headedAsDetails) }
  }

  private func payeeColumn(among texts: [ColumnProfile]) -> ColumnProfile? {
    // A blank column for the other party shows that a plain "Name" is the holder's.
    let blank = free.filter { $0.filled.isEmpty && !$0.isNamed(Headings.label) }
    let candidates = texts + blank
    for words in Headings.payee {
      if let column = candidates.first(where: { $0.isNamed(words) }) { return column }
    }
    return texts.first(where: namesOtherParty)
  }

  /// Without headings, the other party's name is known by the IBAN before it.
  private func namesOtherParty(_ column: ColumnProfile) -> Bool {
    guard column.title.isEmpty, let before = free.first(where: { $0.index == column.index - 1 })
    else { return false }
    let accounts = before.distinct.count(where: Merchant.isAccountNumber)
    return accounts > 1 && accounts.isAtLeast(percent: 80, of: before.distinct.count)
  }

  /// `texts` has the richest first, which is taken where no heading helps.
  private static func details(among texts: [TextColumn]) -> [TextColumn] {
    guard let richest = texts.first else { return [] }
    let rich = texts.filter { $0.substance * 3 > richest.substance }
    for words in Headings.details {
      let headed = rich.filter { $0.column.isNamed(words) }
      guard let first = headed.first else { continue }
      // Of several, one that only names the kind of booking would hide the others.
      return headed.filter { $0.variety * 2 > first.variety }
    }
    return [richest]
  }
}

/// A column of words, with the two measures that are slow to work out.
private struct TextColumn {
  let column: ColumnProfile
  let variety: Int
  let substance: Int

  init(_ column: ColumnProfile) {
    self.column = column
    variety = column.variety
    substance = column.substance
  }
}

extension ColumnProfile {
  fileprivate var isNamedAsDirection: Bool { isNamed(Headings.direction) || isNamedDebitAndCredit }

  fileprivate var isNamedAsMoney: Bool {
    [Headings.amount, Headings.balance, Headings.debit, Headings.credit].contains(where: isNamed)
  }

  /// It is blank but for one word such as `CR`.
  fileprivate var marksOneSide: Bool {
    guard distinct.count == 1, let word = filled.first else { return false }
    return word.count > 1 && BankWords.direction(word) != nil
  }

  /// It has two short values, and no heading that says what else they are.
  fileprivate var mayHoldDirections: Bool {
    let otherHeadings = Headings.texts + [Headings.owner]
    guard !otherHeadings.contains(where: isNamed) else { return false }
    let values = Set(cells.map { $0.lowercased() })
    guard values.count == 2 else { return false }
    return values.allSatisfy { value in
      let isWord = value.count <= 20 && !value.contains(where: \.isNumber)
      return isWord || value.count <= 1
    }
  }

  /// The lowest is the likeliest day of the purchase.
  fileprivate func rankAsDate(
    on lines: [Int]
  ) -> (money: Int, constant: Int, heading: Int, meanDay: Int) {
    let isLate = isNamed(Headings.valueDate) || isNamed(Headings.dayOfCompletion)
    let heading = if isLate { 2 } else if isNamed(Headings.dayOfPurchase) { 0 } else { 1 }
    // Such as the day of the export. A few bookings may well share their day.
    let mayShareDay = filled.count <= 8 && isNamed(Headings.date)
    let isConstant = distinct.count == 1 && !mayShareDay
    return (
      money: looksLikeMoney ? 1 : 0, constant: isConstant ? 1 : 0, heading: heading,
      meanDay: meanDay(of: lines)
    )
  }
}
