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

    fileprivate var hasMovedMoney: Bool {
      switch self {
      case .payment, .moneyIn: true
      case .notBooked, .unreadable: false
      }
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
  private let homeCurrency: Currency

  init(_ file: ImportFile, homeCurrency: Currency) throws {
    let grid = try Grid(dated: file)
    table = try Table(grid, in: file, offering: .ofBanks) { try StatementColumns(grid).roles }
    self.homeCurrency = homeCurrency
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
    settleFormats(of: rows)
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

  /// Only the preview asks these. Without an answer, what they concern is reported.
  private var doubts: [TablePreview.Question] {
    var doubts: [TablePreview.Question] = []
    let areMostUnread = entries.count(where: \.entry.isUnreadable) * 2 > entries.count
    if areMostUnread, table.options.columns == nil { doubts.append(.columns) }
    if doubtfulLine != nil, table.options.otherStates == nil { doubts.append(.otherStates) }
    if table.grid.addedYear?.isAssumed == true { doubts.append(.year) }
    return doubts
  }

  private mutating func settleFormats(of rows: [Table.Row]) {
    let namesCents = table.headings(of: .movements).contains {
      Headings.cents.occurs(in: PlainWords($0))
    }
    if namesCents, table.options.scale == nil { table.options.scale = .cents }
    if table.amountFormat().isInDoubt {
      let balances = table.grid.preamble.filter { $0.contains(".") && $0.contains(",") }
      // Such as a rate of exchange.
      let decimals = rows.prefix(100).flatMap(\.line.cells).filter { cell in
        cell.wholeMatch(of: /[-+]?[0-9]+[.,]([0-9]{2}|[0-9]{4,})/) != nil
      }
      table.options.decimalMark = AmountFormat(balances + decimals, options: table.options).mark
    }
    guard table.options.dateOrder == nil else { return }
    let dated = rows.compactMap { row -> (date: String, words: PlainWords)? in
      guard let date = row[.date], DateFormat.looksLikeDate(date) else { return nil }
      return (date, PlainWords(row.payeeText))
    }
    table.options.dateOrder = BookingOrder.of(
      dated,
      preamble: table.grid.preamble,
      mark: table.amountFormat().mark
    )
  }

  private mutating func read(_ rows: [Table.Row]) throws {
    let reader = BookingReader(table, homeCurrency: homeCurrency)
    let notBooked = NotBookedLines(in: table)
    var bookings: [(place: Int, booking: Booking)] = []
    for row in rows {
      try Task.checkCancellation()
      do {
        if notBooked.contains(row) {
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
    if let last = bookings.last, last.booking.isTotal(of: bookings.dropLast().map(\.booking)) {
      entries.remove(at: last.place)
      bookings.removeLast()
    }
    findPayments(among: bookings)
    judgeOtherStates()
    if table.options.scale == nil, mayBeCents(bookings.map(\.booking)) {
      questions.append(.asking(.scale, .unclearScale))
    }
  }

  private mutating func judgeOtherStates() {
    let places = entries.indices.filter { entries[$0].entry.hasMovedMoney }
    let others = OtherStates(among: places.map { entries[$0].row }, of: table)
    for place in places {
      let (row, entry) = entries[place]
      guard case .payment = entry, let state = others.state(of: row) else { continue }
      doubtfulLine = doubtfulLine ?? row.line.number
      switch table.options.otherStates {
      case .booked: break
      case .notBooked: entries[place].entry = .notBooked
      case nil:
        entries[place].entry = .unreadable(.asking(.otherStates, .unclearState(text: state)))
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

  private mutating func findPayments(among bookings: [(place: Int, booking: Booking)]) {
    let flow = MoneyFlow(
      bookings.map(\.booking),
      sidesAreColumns: table.hasTwoSides,
      headings: table.grid.headings.map(PlainWords.init)
    )
    table.options.sign = table.options.sign ?? flow.sign
    if table.options.sign == nil {
      questions.append(.asking(.sign, .unclearSign))
    }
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
      entries[place].entry = Entry(paying: booking, in: entries[place].row)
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
