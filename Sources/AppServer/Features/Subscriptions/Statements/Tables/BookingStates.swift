import Imports

/// Whether the money of each line in a bank's table has moved. No list of words has every bank's,
/// so a state that stands out is asked about.
struct BookingStates {
  enum State: Equatable {
    case booked, notBooked
    case unknown(String)
  }

  /// By the number of their line.
  private var states: [Int: State] = [:]

  init(of rows: [Table.Row], in table: Table) {
    let notBooked = NotBookedLines(in: table)
    for row in rows where notBooked.contains(row) { states[row.line.number] = .notBooked }
    let others = rows.map(\.line).filter { states[$0.number] == nil }
    for column in table.roles.indices {
      if table.roles[column] == .status { addUnknownStates(in: column, of: others, under: table) }
      addUnfinished(lacking: column, among: others, of: table)
    }
  }

  subscript(row: Table.Row) -> State { states[row.line.number] ?? .booked }

  private mutating func doubt(_ line: Grid.Line, becauseOf text: String) {
    if states[line.number] == nil { states[line.number] = .unknown(text) }
  }

  private mutating func addUnknownStates(in column: Int, of lines: [Grid.Line], under table: Table)
  {
    let counts = Dictionary(lines.map { ($0[column], 1) }, uniquingKeysWith: +)
    var unknown = counts.filter { !BankWords.booked.occurs(in: PlainWords($0.key)) }
    if unknown.count == counts.count {
      // Without such a heading, it may tell kinds of booking apart, of which one is "Reversed".
      let heading = PlainWords(table.grid.headings.dropFirst(column).first ?? "")
      guard Headings.status.occurs(in: heading) else { return }
      // Most of a statement is booked, whatever its bank calls that.
      let usual = counts.max { ($0.value, $0.key) < ($1.value, $1.key) }
      unknown = counts.filter { $0.key != usual?.key }
    }
    unknown[""] = nil
    for line in lines where unknown[line[column]] != nil { doubt(line, becauseOf: line[column]) }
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
    }
  }
}
