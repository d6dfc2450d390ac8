import API
import Imports

/// Whether the money of each line in a bank's table has moved. No list of words has every bank's,
/// so a state that stands out is asked about.
struct BookingStates {
  enum State {
    case booked, notBooked
    case unknown(ProblemReason)
  }

  /// By the number of their line.
  private var states: [Int: State] = [:]

  init(of rows: [Table.Row], in table: Table) {
    let titles = PartTitles(in: table.grid)
    let notBooked = NotBookedLines(in: table, under: titles)
    for row in rows where notBooked.contains(row) { states[row.line.number] = .notBooked }
    let others = rows.map(\.line).filter { states[$0.number] == nil }
    for column in table.roles.indices {
      addDoubtfulCells(in: column, of: others, under: table)
      addUnfinished(lacking: column, among: others, of: table)
    }
    addOtherParts(of: others, under: titles)
    for row in rows {
      for text in row.cells(.payee) + row.cells(.details) { addDoubts(about: text, in: row.line) }
    }
  }

  subscript(row: Table.Row) -> State { states[row.line.number] ?? .booked }

  /// The first reason stands.
  mutating func doubt(_ line: Grid.Line, _ reason: ProblemReason) {
    if states[line.number] == nil { states[line.number] = .unknown(reason) }
  }

  private mutating func doubt(_ line: Grid.Line, becauseOf text: String) {
    doubt(line, .unclearState(text: text))
  }

  /// The largest part is booked, whatever its bank calls that. A month or a card has a number.
  private mutating func addOtherParts(of lines: [Grid.Line], under titles: PartTitles) {
    let parts = Dictionary(grouping: lines) { titles[$0] }
    let largest = parts.max { ($0.value.count, $1.key) < ($1.value.count, $0.key) }
    for (title, lines) in parts where title != largest?.key && BankWords.mayNameState(title) {
      for line in lines { doubt(line, becauseOf: title) }
    }
  }

  private mutating func addDoubts(about text: String, in line: Grid.Line) {
    let words = PlainWords(text)
    if BankWords.mayNameSum(words) { doubt(line, .mayBeSum(text: text)) }
    if BankWords.mayBeReversal.occurs(in: words) { doubt(line, becauseOf: text) }
    // As in "Inn (declined)" or "Hold: Inn".
    let pieces = text.replacing(" - ", with: ":").split(whereSeparator: "()[]:".contains)
    guard pieces.count > 1 else { return }
    for piece in [pieces[0], pieces[pieces.count - 1]].map(String.init)
    where BankWords.mayMeanNotBooked(piece) {
      doubt(line, becauseOf: text)
    }
  }

  private mutating func addDoubtfulCells(in column: Int, of lines: [Grid.Line], under table: Table)
  {
    let role = table.roles[column]
    guard role == nil || role == .status else { return }
    let cells = DoubtfulCells(among: lines.map { $0[column] }, headed: table.heading(of: column))
    let reasons = cells.reasons(isStatus: role == .status)
    for line in lines {
      if let reason = reasons[line[column]] { doubt(line, reason) }
    }
  }

  /// In any language, a line may be unfinished if it lacks a date or a balance that most have. Its
  /// state stands in that gap, or in a column in which all the others say the same.
  private mutating func addUnfinished(
    lacking column: Int,
    among lines: [Grid.Line],
    of table: Table
  ) {
    func isFinished(_ line: Grid.Line) -> Bool { line[column].contains(where: \.isNumber) }
    let finished = lines.filter(isFinished)
    guard finished.count < lines.count, finished.count * 2 > lines.count else { return }
    let holdsDates = finished.prefix(50).allSatisfy { DateFormat.isSurelyDate($0[column]) }
    guard holdsDates || table.roles[column] == .balance else { return }
    let uniform = table.roles.indices.filter { other in
      let usual = finished[0][other]
      guard table.roles[other] != .date, usual.contains(where: \.isLetter) else { return false }
      return finished.allSatisfy { $0[other] == usual }
    }
    let holdsValueDates = Headings.valueDate.occurs(in: PlainWords(table.heading(of: column)))
    let balanceColumn = table.roles.firstIndex(of: .balance)
    let statusColumn = table.roles.firstIndex(of: .status)
    func status(of line: Grid.Line) -> String { statusColumn.map { line[$0] } ?? "" }
    let finishedStates = Set(finished.map(status) + [""])
    for line in lines where !isFinished(line) {
      // A missing date and a status of its own leave no doubt.
      if holdsDates, !finishedStates.contains(status(of: line)) {
        states[line.number] = .notBooked
        continue
      }
      let differing = uniform.filter { line[$0] != finished[0][$0] }
      let cells = ([column] + differing).map { line[$0] }
      if let text = cells.first(where: BankWords.mayNameState) { doubt(line, becauseOf: text) }
      let hasBalance = balanceColumn.map { !line[$0].isEmpty } ?? false
      if holdsDates, !holdsValueDates, !hasBalance { doubt(line, .mayNotBeBooked) }
    }
  }
}
