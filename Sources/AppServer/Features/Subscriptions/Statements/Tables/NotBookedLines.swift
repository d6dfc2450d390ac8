import Imports

/// The lines of a bank's table whose money has not moved: pending, declined or reversed ones.
struct NotBookedLines {
  private let flagColumns: [Int]
  /// Some banks write the state in place of a date.
  private let dateColumns: [Int]
  /// Those that only the other lines give away.
  private let numbers: Set<Int>

  init(in table: Table) {
    let headings = table.grid.headings
    flagColumns = headings.indices.filter { index in
      table.roles[index] == .status && Self.isPendingTitle(headings[index])
    }
    dateColumns = table.roles.indices.filter { index in
      let heading = PlainWords(headings.dropFirst(index).first ?? "")
      return table.roles[index].map { $0 == .date } ?? Headings.date.occurs(in: heading)
    }
    numbers = Self.linesUnderPendingTitle(in: table.grid).union(Self.linesLackingADate(in: table))
  }

  func contains(_ row: Table.Row) -> Bool {
    if numbers.contains(row.line.number) { return true }
    if flagColumns.contains(where: { BankWords.yes.contains(row.line[$0].lowercased()) }) {
      return true
    }
    // PayPal's word for a line that leaves the balance as it is.
    if PlainWords(row[.direction] ?? "").text == "memo" { return true }
    let texts = row.line.cells.lazy.filter { $0.first?.isLetter == true }
    if texts.contains(where: { BankWords.pendingPrefix.occurs(in: PlainWords($0)) }) { return true }
    let undated = dateColumns.map { row.line[$0] }.filter { !$0.contains(where: \.isNumber) }
    let states = row.cells(.status) + undated
    return states.contains { BankWords.notBooked.occurs(in: PlainWords($0)) }
  }

  /// A title fills only its line's first cell, and holds until the next.
  private static func linesUnderPendingTitle(in grid: Grid) -> Set<Int> {
    func title(_ line: Grid.Line) -> String? {
      line.cells.dropFirst().allSatisfy(\.isEmpty) ? line[0] : nil
    }
    // Above a table of one part, it heads an empty list.
    let hasParts = grid.lines.dropLast().contains { title($0) != nil }
    var isPending = hasParts && isPendingTitle(grid.preamble.last { !$0.isEmpty } ?? "")
    var numbers: Set<Int> = []
    for line in grid.lines {
      if let title = title(line) { isPending = isPendingTitle(title) }
      if isPending { numbers.insert(line.number) }
    }
    return numbers
  }

  /// In any language, a line is unfinished if it has a rarer state than most, and lacks a date that
  /// they have.
  private static func linesLackingADate(in table: Table) -> [Int] {
    guard table.has(.status) else { return [] }
    let byState = Dictionary(grouping: table.rows) { $0[.status] ?? "" }
    guard let usual = byState.max(by: { ($0.value.count, $0.key) < ($1.value.count, $1.key) })
    else { return [] }
    let usualDates = table.roles.indices.filter { column in
      usual.value.prefix(50).allSatisfy { DateFormat.looksLikeDate($0.line[column]) }
    }
    let rarer = byState.filter { $0.key != usual.key && !$0.key.isEmpty }.values.joined()
    let lacking = rarer.map(\.line).filter { line in
      usualDates.contains { !line[$0].contains(where: \.isNumber) }
    }
    return lacking.map(\.number)
  }

  private static func isPendingTitle(_ text: String) -> Bool {
    BankWords.pendingTitle.occurs(in: PlainWords(text))
  }
}
