import API
import Foundation
import Imports
import Money

struct BookingReader {
  private let table: Table
  private let dates: DateFormat
  private let amounts: AmountFormat
  private let headedCurrency: Currency?
  private let accountCurrency: Currency?
  private let ownCurrencies: [Currency?]
  /// Otherwise two columns have been called debit and credit only to tell them apart.
  private let areColumnsNamed: Bool
  /// A blank is a value like any other, unless the column marks one side by its name, as with `CR`.
  private let blankDirection: String?
  /// Beside an unknown letter, a known one may mean the opposite: C for cargo, or D for deposit.
  private let trustsLetters: Bool
  private let feeColumn: Int?

  init(_ table: Table, homeCurrency: Currency) {
    self.table = table
    dates = table.dateFormat()
    amounts = table.amountFormat()
    headedCurrency = Currency.named(in: table.headings(of: .movements))
    accountCurrency =
      Currency.named(in: table.headings(of: [.balance])) ?? Currency.named(in: table.grid.preamble)
    ownCurrencies = [table.options.currency, homeCurrency]
    let headings = table.headings(of: [.debit, .credit]).map(PlainWords.init)
    let areHeaded = headings.contains { heading in
      Headings.debit.occurs(in: heading) || Headings.credit.occurs(in: heading)
    }
    areColumnsNamed = areHeaded || table.options.columns != nil
    let directions = Set(table.rows.compactMap { $0[.direction] })
    blankDirection = directions.allSatisfy { BankWords.direction($0) != nil } ? nil : ""
    trustsLetters = directions.count != 2 || blankDirection == nil
    feeColumn = zip(table.grid.headings, table.roles).map { heading, role in
      role == nil && Headings.fee.occurs(in: PlainWords(heading))
    }.firstIndex(of: true)
  }

  /// Nil for a line that moves no money.
  func booking(in row: Table.Row) throws -> Booking? {
    if let fault = row.line.bankFault { throw Problem.unreadable(fault) }
    let movement = try table.hasTwoSides ? movementInTwoColumns(row) : movementInOneColumn(row)
    guard let (written, side) = movement else { return nil }
    return try booking(of: written, on: side, in: row)
  }

  /// For a line that has no amount. Some banks charge for their own plans that way.
  func fee(in row: Table.Row) throws -> Booking? {
    guard let feeColumn, let written = try? BankAmount(row.line[feeColumn], format: amounts),
      written.amount != .zero
    else { return nil }
    let fee = try booking(of: written, on: nil, in: row)
    return fee.words.meanMoneyIn ? nil : fee
  }

  private func booking(
    of written: BankAmount,
    on side: Booking.Side?,
    in row: Table.Row
  ) throws -> Booking {
    let balance = try? BankAmount(row[.balance] ?? "", format: amounts)
    let texts = row.line.cells.filter { $0.contains(where: \.isLetter) }
    return try Booking(
      date: dates.read(row[.date] ?? "", column: "date"),
      amount: written.amount,
      hasPlusSign: written.hasPlusSign,
      currency: currency(of: written.price, in: row),
      side: side,
      balance: balance?.signedAmount,
      words: PlainWords(texts.joined(separator: " ")),
      hasWordForMoneyIn: hasWordForMoneyIn(row)
    )
  }

  /// Such as "Credit", or "ACH credit" where that is no payee's name.
  private func hasWordForMoneyIn(_ row: Table.Row) -> Bool {
    zip(row.line.cells, table.roles).contains { cell, role in
      guard cell.utf8.count <= 16 else { return false }
      let word = role == nil ? cell.split(separator: " ").last.map(String.init) ?? "" : cell
      // Shorter ones are also the codes of states and countries.
      return word.count >= 4 && BankWords.direction(word) == false
    }
  }

  private func movementInOneColumn(_ row: Table.Row) throws -> (BankAmount, Booking.Side?)? {
    guard let written = try BankAmount(row[.amount] ?? "", format: amounts) else {
      guard try fee(in: row) != nil else { throw Problem.unreadable(.amountMissing) }
      return nil
    }
    guard written.amount != .zero else { return nil }
    let word = table.has(.direction) ? row[.direction] ?? blankDirection : nil
    let trusted = trustsLetters || word?.count != 1 ? word : nil
    if let isOutgoing = written.isOutgoing ?? trusted.flatMap(BankWords.direction) {
      return (written, .named(isOutgoing: isOutgoing))
    }
    return (written, word.map { .unnamed($0.lowercased()) })
  }

  private func movementInTwoColumns(_ row: Table.Row) throws -> (BankAmount, Booking.Side?)? {
    func filled(_ column: Table.Column) throws -> BankAmount? {
      guard let written = try BankAmount(row[column] ?? "", format: amounts) else { return nil }
      return written.amount == .zero ? nil : written
    }
    let debit = try filled(.debit)
    let credit = try filled(.credit)
    guard debit == nil || credit == nil else {
      throw Problem.unreadable(.debitAndCredit)
    }
    guard let written = debit ?? credit else {
      if hasOtherMoney(row), try fee(in: row) == nil { throw Problem.unreadable(.amountMissing) }
      return nil
    }
    let isDebit = debit != nil
    if areColumnsNamed { return (written, .named(isOutgoing: isDebit)) }
    return (written, .unnamed(isDebit ? "first" : "second"))
  }

  /// In a column that is left out, such as one for cheques, or past the last heading.
  private func hasOtherMoney(_ row: Table.Row) -> Bool {
    guard DateFormat.looksLikeDate(row[.date] ?? "") else { return false }
    let lastHeaded = table.grid.headings.lastIndex { !$0.isEmpty } ?? .max
    return zip(row.line.cells, table.roles).enumerated().contains { index, column in
      let (cell, role) = column
      guard role == nil, !DateFormat.isSurelyDate(cell),
        let written = try? BankAmount(cell, format: amounts), written.amount != .zero
      else { return false }
      return index > lastHeaded || cell.contains(/[0-9][.,][0-9]{2}\b/)
    }
  }

  private func currency(of price: WrittenPrice, in row: Table.Row) throws -> Currency? {
    let stated = try headedCurrency ?? row[.currency].map(currency)
    guard price.hasSymbol else { return stated ?? accountCurrency }
    let shown = try price.money(preferring: [stated].compactMap(\.self) + likelyCurrencies).currency
    if let stated, shown != stated {
      throw Problem.unreadable(.amountInOtherCurrency(currency: stated))
    }
    return shown
  }

  private var likelyCurrencies: [Currency] {
    ([accountCurrency] + ownCurrencies).compactMap(\.self)
  }

  private func currency(_ text: String) throws -> Currency {
    if let currency = Currency.of(cell: text) { return currency }
    if text.lowercased() == "pesos", let own = likelyCurrencies.first(where: \.isPeso) {
      return own
    }
    // A symbol such as $ means here what it would beside the amount.
    guard let price = try? WrittenPrice("\(text) 1", column: "currency", format: amounts),
      price.hasSymbol
    else { throw Problem.unreadable(.notACurrencyCode(text: text)) }
    return try price.money(preferring: likelyCurrencies).currency
  }
}
