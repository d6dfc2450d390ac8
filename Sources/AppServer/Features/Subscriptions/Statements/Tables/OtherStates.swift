import Imports

/// The states in a bank's table of which it is not known whether their money has moved. No list of
/// words has every bank's, so a state that stands out is asked about.
struct OtherStates {
  /// By the number of their line.
  private var states: [Int: String] = [:]

  /// `rows` are without those that are known not to be booked.
  init(among rows: [Table.Row], of table: Table) {
    let lines = rows.map(\.line)
    for column in table.roles.indices {
      if table.roles[column] == .status { addUnknownStates(in: column, of: lines, under: table) }
      addUnfinished(lacking: column, among: lines, of: table)
    }
  }

  func state(of row: Table.Row) -> String? { states[row.line.number] }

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
    for line in lines where unknown[line[column]] != nil { states[line.number] = line[column] }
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
    for line in lines where !isFinished(line) {
      let differing = uniform.filter { line[$0] != finished[0][$0] }
      let cells = ([column] + differing).map { line[$0] }
      guard let state = cells.first(where: BankWords.mayNameState) else { continue }
      states[line.number] = state
    }
  }
}
