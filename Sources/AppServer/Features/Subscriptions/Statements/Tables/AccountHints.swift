import Imports

/// What a table's form says of where it comes from, whatever its bookings are.
struct AccountHints {
  /// A heading speaks of a card.
  let namesCard: Bool
  /// It has IBANs or value dates, as a card's statement does not.
  let namesAccount: Bool
  /// It is from a country that never puts the month first.
  let shunsMonthFirst: Bool
  /// It has headings, and none of them is in a known language.
  let isInUnknownLanguage: Bool

  init(_ grid: Grid) {
    let headings = grid.headings.map(PlainWords.init)
    let sample = grid.lines.prefix(50)
    let hasIBANs = (0..<grid.width).contains { column in
      let accounts = sample.map { $0[column] }.filter(Merchant.isAccountNumber)
      // A card's references may look alike, but each line has a new one.
      return accounts.count > 1 && Set(accounts).count < sample.count
    }
    let hasValueDates = headings.indices.contains { column in
      Headings.valueDate.occurs(in: headings[column])
        && sample.contains { DateFormat.isSurelyDate($0[column]) }
    }
    namesCard = headings.contains(where: Headings.card.occurs)
    namesAccount = hasIBANs || hasValueDates
    shunsMonthFirst = hasIBANs || headings.contains(where: Headings.dateOutsideEnglish.occurs)
    let known = [Headings.amount, Headings.debit, Headings.credit] + Headings.texts
    isInUnknownLanguage =
      !headings.isEmpty && !known.contains { headings.contains(where: $0.occurs) }
  }
}
