import API
import Imports

/// Whether the money of each line in a bank's table has moved. No list of words has every bank's,
/// so a state that stands out is asked about.
struct BookingStates {
  enum State {
    case booked, notBooked
    case unknown(Doubt)
  }

  /// By the number of their line.
  private var states: [Int: State] = [:]

  init(of rows: [Table.Row], in table: Table) {
    let titles = PartTitles(in: table.grid)
    let notBooked = NotBookedLines(in: table, under: titles)
    for row in rows where notBooked.contains(row) { states[row.line.number] = .notBooked }
    let others = rows.map(\.line).filter { states[$0.number] == nil }
    for line in others {
      add(notBooked.wordsForDates(in: line).first.map(Doubt.state), about: line)
    }
    for column in table.roles.indices {
      addDoubtfulCells(in: column, of: others, under: table)
      addUnfinished(lacking: column, among: others, of: table)
    }
    addOtherParts(of: others, under: titles)
    addFrame(of: others, in: table)
    for row in rows {
      for text in row.cells(.payee) + row.cells(.details) { addDoubts(about: text, in: row.line) }
      // Some banks describe a line only by its kind, and name no payee for their own bookkeeping.
      guard table.has(.payee), row[.payee] == nil, let kind = row[.details] else { continue }
      guard kind.count <= 50, BankWords.mayBeSpecialKind(kind) else { continue }
      if !PlainWords(kind).meanPurchase { add(.state(kind), about: row.line) }
    }
  }

  subscript(row: Table.Row) -> State { states[row.line.number] ?? .booked }

  /// The first one stands.
  mutating func add(_ doubt: Doubt?, about line: Grid.Line) {
    if states[line.number] == nil { states[line.number] = doubt.map(State.unknown) }
  }

  /// A sum does not move the balance.
  mutating func dismissSum(_ line: Grid.Line) {
    guard case .unknown(let doubt) = states[line.number], doubt.isAboutSum else { return }
    states[line.number] = nil
  }

  /// Some banks start each line with its kind of record, and give the first and the last their own.
  private mutating func addFrame(of lines: [Grid.Line], in table: Table) {
    guard lines.count >= 5, table.roles.first == .some(nil) else { return }
    let inner = Set(lines.dropFirst().dropLast().map { $0[0] })
    let ends = [lines[0], lines[lines.count - 1]]
    guard inner.count == 1, inner.isDisjoint(with: ends.map { $0[0] }), ends[0][0] != ends[1][0],
      ends.allSatisfy({ $0[0].count <= 3 })
    else { return }
    for line in ends { add(.sum(line[0]), about: line) }
  }

  /// The largest part is booked, whatever its bank calls that. A month or a card has a number.
  private mutating func addOtherParts(of lines: [Grid.Line], under titles: PartTitles) {
    let parts = Dictionary(grouping: lines) { titles[$0] }
    let largest = parts.max { ($0.value.count, $1.key) < ($1.value.count, $0.key) }
    for (title, lines) in parts where title != largest?.key && BankWords.mayNameState(title) {
      for line in lines { add(.state(title), about: line) }
    }
  }

  private mutating func addDoubts(about text: String, in line: Grid.Line) {
    let words = PlainWords(text)
    if BankWords.mayBeReversal.occurs(in: words), !BankWords.fee.occurs(in: words) {
      add(.reversal(text), about: line)
    }
    add(BankWords.state(in: text, with: words).map(Doubt.state), about: line)
    if BankWords.mayNameConversion(text) { add(.state(text), about: line) }
    if BankWords.mayNameSum(words) { add(.sum(text), about: line) }
  }

  private mutating func addDoubtfulCells(in column: Int, of lines: [Grid.Line], under table: Table)
  {
    let role = table.roles[column]
    guard role == nil || role == .status else { return }
    let cells = DoubtfulCells(among: lines.map { $0[column] }, headed: table.heading(of: column))
    let doubts = cells.doubts(isStatus: role == .status)
    for line in lines { add(doubts[line[column]], about: line) }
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
      add(cells.first(where: BankWords.mayNameState).map(Doubt.state), about: line)
      let hasBalance = balanceColumn.map { !line[$0].isEmpty } ?? false
      if holdsDates, !holdsValueDates, !hasBalance { add(Doubt(.mayNotBeBooked), about: line) }
    }
  }
}
