import Imports

/// The states in a bank's table of which it is not known whether their money has moved. No list of
/// words has every bank's, so a state that stands out is asked about.
struct OtherStates {
  /// By column.
  private var states: [(column: Int, others: Set<String>)] = []

  /// `rows` are without those that are known not to be booked.
  init(among rows: [Table.Row], of table: Table) {
    for column in table.roles.indices where table.roles[column] == .status {
      let cells = rows.map { $0.line[column] }.filter { !$0.isEmpty }
      let counts = Dictionary(cells.map { ($0, 1) }, uniquingKeysWith: +)
      var unknown = counts.filter { !BankWords.booked.occurs(in: PlainWords($0.key)) }
      if unknown.count == counts.count {
        // Without such a heading, it may tell kinds of booking apart, of which one is "Reversed".
        let heading = PlainWords(table.grid.headings.dropFirst(column).first ?? "")
        guard Headings.status.occurs(in: heading) else { continue }
        // Most of a statement is booked, whatever its bank calls that.
        let usual = counts.max { ($0.value, $0.key) < ($1.value, $1.key) }
        unknown = counts.filter { $0.key != usual?.key }
      }
      states.append((column, Set(unknown.keys)))
    }
  }

  func state(of row: Table.Row) -> String? {
    states.first { $0.others.contains(row.line[$0.column]) }.map { row.line[$0.column] }
  }
}
