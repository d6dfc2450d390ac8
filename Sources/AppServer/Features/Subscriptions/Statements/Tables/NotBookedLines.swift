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
    if flagColumns.contains(where: { StateFlag.answer(in: row.line[$0]) == true }) { return true }
    // PayPal's word for a line that leaves the balance as it is.
    if PlainWords(row[.direction] ?? "").text == "memo" { return true }
    if row.line.cells.contains(where: Self.startsWithPending) { return true }
    let states = row.cells(.status).map(PlainWords.init)
    if states.contains(where: BankWords.notBooked.occurs) { return true }
    return states.contains(where: BankWords.denial.occurs) || hasStateForDate(row.line)
  }

  /// Where the line has another date, any word will do. Otherwise it may be no booking at all.
  private func hasStateForDate(_ line: Grid.Line) -> Bool {
    let cells = dateColumns.map { line[$0] }
    let words = cells.filter(BankWords.mayNameState).map(PlainWords.init)
    guard !words.isEmpty else { return false }
    return cells.contains(where: DateFormat.looksLikeDate)
      || words.contains(where: BankWords.notBooked.occurs)
  }

  /// "Pending: Inn" and "Pending card purchase" have a state, and "Pending Brewery" is a name.
  private static func startsWithPending(_ cell: String) -> Bool {
    let word = cell.prefix(while: \.isLetter)
    guard BankWords.pendingPrefixes.contains(word.lowercased()) else { return false }
    let rest = cell.dropFirst(word.count).drop(while: \.isWhitespace)
    return rest.first?.isLetter != true || Merchant.words(in: String(rest)).isEmpty
  }
}
