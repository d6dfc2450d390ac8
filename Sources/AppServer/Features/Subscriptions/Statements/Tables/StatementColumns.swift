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
    findCurrency(of: money.roles[0].column)
    findStatus(mayBeDirections: money.isUnsigned && roles.contains(.amount))
    if roles.contains(.amount) {
      assign(.direction, to: DirectionColumn(free: free, money: money).found)
    }
    findTexts()
  }

  /// A line about the whole account has few cells, or its date in another column than the bookings.
  private static func withoutSummaries(_ all: [Grid.Line]) -> [Grid.Line] {
    let sizes = all.map { line in line.cells.count { !$0.isEmpty } }
    let usualSize = sizes.sorted().dropFirst(sizes.count / 2).first ?? 0
    let lines = zip(all, sizes).filter { $1 * 4 >= usualSize }.map(\.0)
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

  private mutating func findDate() {
    let date = DateColumn(among: free)
    assign(.date, to: date.found)
    let others = date.allWithDates.map(\.index)
    free.removeAll { others.contains($0.index) }
  }

  private mutating func findCurrency(of amount: ColumnProfile) {
    let twins = free.filter { $0.isNearTwin(of: amount) }
    let columns = free.filter { column in
      // Those of the shops' own prices.
      let isBesideTwin = twins.contains(where: column.isBeside) && !column.isBeside(amount)
      if isBesideTwin, column.distinct.count > 1 { return false }
      if column.filled.isEmpty || column.holdsNumbers || column.isNamed(Headings.aside) {
        return false
      }
      return column.isNamed(Headings.currency) || (column.holdsCurrencies && column.isFull)
    }
    // An account has one currency, and its purchases may have many.
    func rank(_ column: ColumnProfile) -> (Int, Int, Int) {
      // Of two that are equally near the amount, the one after it counts as nearer.
      let distance = abs(2 * (column.index - amount.index) - 1)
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
      if column.isFlag { return true }
      let bookedCount = column.filled.count { BankWords.booked.occurs(in: PlainWords($0)) }
      if !mayBeDirections, bookedCount.isAtLeast(percent: 50, of: column.cells.count) {
        return true
      }
      return column.distinct.contains { BankWords.notBooked.occurs(in: PlainWords($0)) }
    }
    let headed = withStates.allSatisfy(\.isFlag) ? short.filter { $0.isNamed(Headings.status) } : []
    for column in withStates + headed {
      assign(.status, to: column)
    }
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
  /// Its heading is a state. "Posted" may as well head dates, and "Paid" amounts.
  fileprivate var isFlag: Bool {
    guard let flag = StateFlag(heading: title) else { return false }
    if flag == .notBooked { return true }
    return !filled.isEmpty && distinct.allSatisfy { Bool(yesOrNo: $0) != nil }
  }
}
