import API
import Foundation
import Imports
import Money
import Service

/// A bank's CSV or XLSX file: what each of its lines is, and what must be asked before that can be
/// relied on.
struct BankTable {
  enum Entry {
    case payment(Amount, Currency?, on: Day, to: String)
    case moneyIn, notBooked
    case unreadable(Problem)

    fileprivate init(paying booking: Booking, in row: Table.Row) {
      let amount = booking.amount.magnitude
      self = .payment(amount, booking.currency, on: booking.date, to: row.payeeText)
    }
  }

  private(set) var table: Table
  /// Without the lines that only sum up, or carry on a text.
  private(set) var entries: [(row: Table.Row, entry: Entry)] = []
  /// The file cannot be read without their answers.
  private(set) var questions: [Problem] = []
  private(set) var answers: DoubtAnswers
  private(set) var isSignOnlyLikely = false
  private let homeCurrency: Currency
  private let hints: AccountHints

  init(_ file: ImportFile, homeCurrency: Currency) throws {
    let grid = try Grid(dated: file)
    table = try Table(grid, in: file, offering: .ofBanks) { try StatementColumns(grid).roles }
    self.homeCurrency = homeCurrency
    hints = AccountHints(grid)
    answers = DoubtAnswers(in: table.options)
    let needs: [[Table.Column]] = [[.date], .movements, [.details, .payee]]
    let unmet = needs.filter { alternatives in !alternatives.contains(where: table.has) }
    table.missing = unmet.compactMap(\.first)
    guard table.missing.isEmpty else {
      let names = table.missing.map(\.role).joined(separator: ", ")
      let doubt = "Neither the header nor the cells show which column holds this: \(names)."
      questions = [.asking(.columns, .columnsNotFound, detail: "\(doubt) Say which column is what")]
      return
    }
    let rows = table.bookingRows
    table.settleFormats(of: rows, hints: hints, homeCurrency: homeCurrency)
    try read(rows, today: file.today)
  }

  private mutating func read(_ rows: [Table.Row], today: Day?) throws {
    let reader = BookingReader(table, homeCurrency: homeCurrency)
    var states = BookingStates(of: rows, in: table)
    var bookings: [(place: Int, booking: Booking)] = []
    for row in rows {
      try Task.checkCancellation()
      do {
        if case .notBooked = states[row] {
          entries.append((row, .notBooked))
        } else if let booking = try reader.booking(in: row) {
          bookings.append((entries.count, booking))
          entries.append((row, .moneyIn))
        } else if let fee = try reader.fee(in: row) {
          entries.append((row, Entry(paying: fee, in: row)))
        }
      } catch let problem as Problem {
        entries.append((row, .unreadable(problem)))
        askOnce(problem, about: row)
      }
    }
    var totals: [Int] = []
    // A table may end with a total for each direction.
    for (index, last) in bookings.enumerated().suffix(2).reversed() {
      guard last.booking.isTotal(of: bookings[..<index].map(\.booking)) else { continue }
      totals.append(last.place)
      bookings.remove(at: index)
    }
    let flow = MoneyFlow(bookings.map(\.booking), sidesAreColumns: table.hasTwoSides, hints: hints)
    findPayments(among: bookings, in: flow)
    addDoubts(about: bookings, in: flow, to: &states, today: today)
    for place in totals { entries.remove(at: place) }
    judgeDoubtfulPayments(states)
    if table.options.scale == nil, mayBeCents(bookings.map(\.booking)) {
      questions.append(.asking(.scale, .unclearScale))
    }
  }

  /// Those that arise only once the payments are known.
  private mutating func addDoubts(
    about bookings: [(place: Int, booking: Booking)],
    in flow: MoneyFlow,
    to states: inout BookingStates,
    today: Day?
  ) {
    let lines: [EchoLines.Line] = bookings.map { (entries[$0.place].row, $0.booking) }
    for index in flow.confirmedLines { states.dismissSum(lines[index].row.line) }
    for index in flow.bypassedLines {
      states.add(Doubt(.mayNotBeBooked), about: lines[index].row.line)
    }
    for index in flow.contradictedLines {
      let (row, booking) = lines[index]
      entries[bookings[index].place].entry = Entry(paying: booking, in: row)
      states.add(Doubt(.contradictsBalance, mayHaveComeIn: true), about: row.line)
    }
    let verdicts = bookings.map { entries[$0.place].entry }
    let outgoing = zip(lines, verdicts).compactMap { if case .payment = $1 { $0 } else { nil } }
    let incoming = zip(lines, verdicts).compactMap { if case .moneyIn = $1 { $0 } else { nil } }
    let echoes = EchoLines(outgoing: outgoing, incoming: incoming, in: table)
    let unsigned = flow.lacksDirections ? UnsignedLines(outgoing.map(\.row), in: table) : nil
    for (row, booking) in outgoing {
      if let today, booking.date > today { states.add(Doubt(.mayBeScheduled), about: row.line) }
      states.add(unsigned?.doubt(about: row), about: row.line)
      states.add(echoes.doubt(about: (row, booking)), about: row.line)
    }
  }

  private mutating func judgeDoubtfulPayments(_ states: BookingStates) {
    for (place, (row, entry)) in entries.enumerated() {
      guard case .payment = entry, case .unknown(let doubt) = states[row] else { continue }
      switch answers.add(doubt, about: row) {
      case true?: break
      case false?: entries[place].entry = doubt.mayHaveComeIn ? .moneyIn : .notBooked
      case nil: entries[place].entry = .unreadable(doubt.question)
      }
    }
  }

  private mutating func askOnce(_ problem: Problem, about row: Table.Row) {
    guard let topic = problem.question, !questions.contains(where: { $0.question == topic }) else {
      return
    }
    var question = problem
    question.detail = "In line \(row.line.number): \(problem.detail)"
    questions.append(question)
  }

  private mutating func findPayments(
    among bookings: [(place: Int, booking: Booking)],
    in flow: MoneyFlow
  ) {
    isSignOnlyLikely = table.options.sign == nil && flow.isSignOnlyLikely
    table.options.sign = table.options.sign ?? flow.sign
    if table.options.sign == nil {
      questions.append(.asking(.sign, .unclearSign))
    }
    let reversals = Reversals(among: bookings.map(\.booking))
    for (index, (place, booking)) in bookings.enumerated() {
      guard !flow.idleLines.contains(index) else {
        entries[place].entry = .notBooked
        continue
      }
      guard let amount = flow.signed[index] else {
        entries[place].entry = .unreadable(Problem.unreadable(.directionUnknown))
        continue
      }
      guard (amount > .zero) == (table.options.sign == .positive) else { continue }
      let payment = Entry(paying: booking, in: entries[place].row)
      entries[place].entry = reversals.contains(outgoing: booking) ? .notBooked : payment
    }
  }

  private func mayBeCents(_ bookings: [Booking]) -> Bool {
    let sizes = bookings.map(\.amount.magnitude.approximation).sorted()
    guard sizes.count >= 3 else { return false }
    let median = sizes[sizes.count / 2]
    guard median >= 500 else { return false }
    let currency = bookings[0].currency ?? table.options.currency ?? homeCurrency
    let amounts = table.values(in: .amount, .debit, .credit)
    // The balance may be written with another mark than the amounts.
    let mark = table.amountFormat().mark ?? AmountFormat(amounts, options: table.options).mark
    return currency.decimals > 0 && mark == nil
  }
}
