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

    /// Not just waiting for an answer.
    fileprivate var isUnreadable: Bool {
      if case .unreadable(let problem) = self { problem.question == nil } else { false }
    }
  }

  private(set) var table: Table
  /// Without the lines that only sum up, or carry on a text.
  private(set) var entries: [(row: Table.Row, entry: Entry)] = []
  /// The file cannot be read without their answers.
  private(set) var questions: [Problem] = []
  /// The first row that the user may have to judge, which the preview shows wherever it stands.
  private var doubtfulLine: Int?
  private var isSignOnlyLikely = false
  private let homeCurrency: Currency
  private let hints: AccountHints

  init(_ file: ImportFile, homeCurrency: Currency) throws {
    let grid = try Grid(dated: file)
    table = try Table(grid, in: file, offering: .ofBanks) { try StatementColumns(grid).roles }
    self.homeCurrency = homeCurrency
    hints = AccountHints(grid)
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
    try read(rows)
  }

  func preview() throws -> TablePreview {
    var entries = entries
    let lastShown = Table.previewLength - 1
    if let place = entries.firstIndex(where: { $0.row.line.number == doubtfulLine }) {
      entries.insert(entries.remove(at: place), at: min(place, lastShown))
    }
    let shown = entries.isEmpty ? nil : entries.map(\.row)
    var preview = try table.preview(of: shown, keepsText: false)
    preview.questions.removeAll { $0 != .encoding }
    preview.questions += questions.compactMap(\.question)
    preview.questions += doubts
    let isSettled = !preview.questions.contains(.sign)
    if !isSettled { preview.reading.sign = nil }
    for (index, (_, entry)) in entries.prefix(preview.lines.count).enumerated() {
      if case .unreadable(let problem) = entry { preview.lines[index].problem = problem }
      preview.lines[index].verdict =
        switch entry {
        case .payment: isSettled ? .payment : nil
        case .moneyIn: isSettled ? .moneyIn : nil
        case .notBooked: .notBooked
        case .unreadable(let problem): problem.question == nil ? .unreadable : nil
        }
    }
    return preview
  }

  /// Only the preview asks these. Without an answer, a scan takes the likelier sign, and reports
  /// what the others concern.
  private var doubts: [TablePreview.Question] {
    var doubts: [TablePreview.Question] = []
    let areMostUnread = entries.count(where: \.entry.isUnreadable) * 2 > entries.count
    if areMostUnread, table.options.columns == nil { doubts.append(.columns) }
    if isSignOnlyLikely { doubts.append(.sign) }
    if doubtfulLine != nil, table.options.otherStates == nil { doubts.append(.otherStates) }
    if table.grid.addedYear?.isAssumed == true { doubts.append(.year) }
    return doubts
  }

  private mutating func read(_ rows: [Table.Row]) throws {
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
    for index in flow.bypassedLines {
      states.doubt(entries[bookings[index].place].row.line, .mayNotBeBooked)
    }
    for place in totals { entries.remove(at: place) }
    judgeUnknownStates(states)
    if table.options.scale == nil, mayBeCents(bookings.map(\.booking)) {
      questions.append(.asking(.scale, .unclearScale))
    }
  }

  private mutating func judgeUnknownStates(_ states: BookingStates) {
    for (place, (row, entry)) in entries.enumerated() {
      guard case .payment = entry, case .unknown(let reason) = states[row] else { continue }
      doubtfulLine = doubtfulLine ?? row.line.number
      switch table.options.otherStates {
      case .booked: break
      case .notBooked: entries[place].entry = .notBooked
      case nil: entries[place].entry = .unreadable(.asking(.otherStates, reason))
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
