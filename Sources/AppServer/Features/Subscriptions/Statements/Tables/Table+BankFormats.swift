import API
import Imports
import Money

// How a bank's table writes its amounts and dates, where their own columns leave that open.

extension Table {
  mutating func settleFormats(of rows: [Row], hints: AccountHints, homeCurrency: Currency) {
    let namesCents = headings(of: .movements).contains { Headings.cents.occurs(in: PlainWords($0)) }
    if namesCents, options.scale == nil { options.scale = .cents }
    let amounts = amountFormat()
    if amounts.isInDoubt {
      let texts = grid.headings + grid.preamble + values(in: .currency).prefix(1000)
      let currency = Currency.named(in: texts) ?? options.currency ?? homeCurrency
      options.decimalMark = markOfOtherNumbers(in: rows) ?? markOfWholeAmounts(in: currency)
    }
    guard options.dateOrder == nil else { return }
    let dated = rows.compactMap { row -> (date: String, words: PlainWords)? in
      guard let date = row[.date], DateFormat.looksLikeDate(date) else { return nil }
      return (date, PlainWords(row.payeeText))
    }
    options.dateOrder = BookingOrder.of(
      dated,
      preamble: grid.preamble,
      shunsMonthFirst: hints.shunsMonthFirst || (options.decimalMark ?? amounts.mark) == .comma
    )
  }

  private func markOfOtherNumbers(in rows: [Row]) -> ImportOptions.DecimalMark? {
    let balances = grid.preamble.filter { $0.contains(".") && $0.contains(",") }
    // Such as a rate of exchange.
    let decimals = rows.prefix(100).flatMap(\.line.cells).filter { cell in
      cell.wholeMatch(of: /[-+]?[0-9]+[.,]([0-9]{2}|[0-9]{4,})/) != nil
    }
    return AmountFormat(balances + decimals, options: options).mark
  }

  /// Where the amounts have no decimals, the one mark in them groups thousands.
  private func markOfWholeAmounts(in currency: Currency) -> ImportOptions.DecimalMark? {
    let amounts = values(in: .amount, .debit, .credit, .balance).prefix(1000)
    let numbers = amounts.map { $0.filter { $0.isNumber || ".,".contains($0) } }
    let marks = Set(numbers.joined().filter { !$0.isNumber })
    let hasWhole = numbers.contains { Int($0) ?? 0 > 0 }
    let hasPadded = numbers.contains { Int($0) == nil && $0.hasSuffix("0") }
    // No program that writes 154 without its decimals pads those of 73.800.
    guard marks.count == 1, currency.decimals == 0 || (hasWhole && hasPadded) else { return nil }
    return marks == ["."] ? .comma : .point
  }
}
