import Imports

/// The lines that a bank's table calls pending, declined or reversed.
struct NotBookedLines {
  private let flagColumns: [Int]
  /// Some banks write the state in place of a date.
  private let dateColumns: [Int]
  private let titles: PartTitles

  init(in table: Table, under titles: PartTitles) {
    self.titles = titles
    let headings = table.grid.headings
    flagColumns = headings.indices.filter { index in
      table.roles[index] == .status && StateFlag(heading: headings[index]) == .notBooked
    }
    let sample = table.grid.lines.prefix(50)
    dateColumns = table.roles.indices.filter { index in
      guard table.roles[index] == nil else { return table.roles[index] == .date }
      let cells = sample.map { $0[index] }.filter { !$0.isEmpty }
      let dateCount = cells.count(where: DateFormat.isSurelyDate)
      return dateCount.isAtLeast(percent: 50, of: cells.count)
    }
  }

  func contains(_ row: Table.Row) -> Bool {
    if titles.callPending(row.line) { return true }
    if flagColumns.contains(where: { Bool(yesOrNo: row.line[$0]) == true }) { return true }
    // PayPal's word for a line that leaves the balance as it is.
    if PlainWords(row[.direction] ?? "").text == "memo" { return true }
    if row.line.cells.contains(where: Self.startsWithPending) { return true }
    let states = row.cells(.status).map(PlainWords.init)
    if states.contains(where: BankWords.notBooked.occurs) { return true }
    if states.contains(where: BankWords.denial.occurs) { return true }
    return wordsForDates(in: row.line).map(PlainWords.init).contains(
      where: BankWords.notBooked.occurs
    )
  }

  /// One that is not known may be a state, or say "Yesterday".
  func wordsForDates(in line: Grid.Line) -> [String] {
    dateColumns.map { line[$0] }.filter(BankWords.mayNameState)
  }

  /// "Pending: Inn" and "Pending card purchase" have a state, and "Pending Brewery" may be a name.
  private static func startsWithPending(_ cell: String) -> Bool {
    let word = cell.prefix(while: \.isLetter)
    guard BankWords.pendingPrefixes.contains(word.lowercased()) else { return false }
    let rest = cell.dropFirst(word.count).drop(while: \.isWhitespace)
    return rest.first?.isLetter != true || Merchant.words(in: String(rest)).isEmpty
  }
}
