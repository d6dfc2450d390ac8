import Imports
import Money

// The lines of a bank's table that only sum up, change currency, or carry on a text.

extension Table {
  /// Without those that their own cells give away.
  var bookingRows: [Row] {
    let conversions = conversionKinds
    let rows = rows.filter { row in
      row.isBooking && !conversions.contains { $0.kinds.contains(row.line[$0.column]) }
    }
    guard grid.headings.isEmpty else { return rows }
    // Without a header, a bank gives the balance as a first or last line that names nobody.
    let inner = rows.dropFirst().dropLast()
    guard !inner.isEmpty, inner.allSatisfy(\.hasWords) else { return rows }
    return rows.filter(\.hasWords)
  }

  /// A column for the kind of booking may keep its words when the texts are in another language.
  private var conversionKinds: [(column: Int, kinds: Set<String>)] {
    let columns = grid.headings.indices.filter { index in
      Headings.kind.occurs(in: PlainWords(grid.headings[index]))
    }
    return columns.map { column in
      let kinds = Set(rows.map { $0.line[column] })
      return (column, kinds.filter { BankWords.conversion.occurs(in: PlainWords($0)) })
    }
  }
}

extension Booking {
  /// With a date, the word alone does not tell, because it is a petrol station's name too. In any
  /// language, many different amounts do not add up to another by chance.
  func isTotal(of others: [Booking]) -> Bool {
    let onItsSide = others.filter { $0.side == side && ($0.amount < .zero) == (amount < .zero) }
    func addUp(_ bookings: [Booking]) -> Bool { bookings.map(\.amount).reduce(.zero, +) == amount }
    if BankWords.total.occurs(in: words) {
      return others.count > 1 && (addUp(others) || addUp(onItsSide))
    }
    return addUp(onItsSide) && Set(onItsSide.map(\.amount)).count >= 4
  }
}

extension Table.Row {
  fileprivate var hasWords: Bool { line.cells.contains { $0.count(where: \.isLetter) > 1 } }

  fileprivate var isBooking: Bool {
    let hasDate = DateFormat.looksLikeDate(self[.date] ?? "")
    let movements = [Table.Column].movements.compactMap { self[$0] }
    let hasAmount = movements.contains { $0.contains(where: \.isNumber) }
    guard hasDate || hasAmount || line.bankFault != nil else { return false }
    let payee = payeeText
    let texts = (hasDate && !payee.isEmpty ? [payee] : line.cells).map(PlainWords.init)
    if texts.contains(where: BankWords.conversion.occurs) { return false }
    if BankWords.namesOnlyTwoCurrencies(payee) { return false }
    let hasBothSides = [self[.debit], self[.credit]].allSatisfy { cell in
      cell?.contains(where: "123456789".contains) ?? false
    }
    if hasDate, hasAmount, !hasBothSides { return !texts.contains(where: BankWords.summary.occurs) }
    // What is no whole booking takes less to be a sum.
    let namesSum = texts.contains { words in
      BankWords.partOfSummary.occurs(in: words) && !(hasDate && BankWords.fee.occurs(in: words))
    }
    return !namesSum && (hasDate || !hasBothSides)
  }
}
