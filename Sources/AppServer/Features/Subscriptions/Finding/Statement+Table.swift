import API
import Foundation
import Imports
import Money

extension Table.Column {
  fileprivate static let date = Self(
    "Started Date", "Transaction Date", "Date", "Booking Date", "Posting Date", "Posted Date", "Post Date",
    "Trans. Date",
    "Completed Date", "Data operazione", "Data", "Data contabile", "Data registrazione", "Buchungstag", "Buchungsdatum",
    "Buchung",
    "Datum", "Datum provedení", "Transactiedatum", "Date opération", "Date de l'opération", "Fecha", "Fecha operación",
    "Value Date",
    "Data valuta")
  fileprivate static let payee = Self(
    "Payee", "Merchant", "Counterparty", "Counter Party", "Partner Name", "Beneficiary", "Name", "Beneficiario",
    "Esercente",
    "Beguenstigter/Zahlungspflichtiger", "Zahlungsempfänger*in", "Auftraggeber/Empfänger", "Empfänger",
    "Naam tegenpartij",
    "Naam / Omschrijving", "Název protiúčtu")
  fileprivate static let details = Self(
    "Description", "Transaction Description", "Details", "Narrative", "Memo", "Reference", "Descrizione",
    "Descrizione operazione",
    "Operazione", "Dettagli", "Causale", "Verwendungszweck", "Buchungstext", "Omschrijving", "Libellé", "Concepto",
    "Descripción", "Zpráva")
  fileprivate static let amount = Self(
    "Amount", "Transaction Amount", "Gross", "Value", "Importo", "Betrag", "Umsatz", "Bedrag", "Montant", "Importe",
    "Zaúčtovaná částka", "Částka")
  fileprivate static let euros = Self(
    "Amount (EUR)", "Importo (EUR)", "Importo euro", "Betrag (EUR)", "Bedrag (EUR)", "Montant (EUR)")
  fileprivate static let pounds = Self("Amount (GBP)")
  fileprivate static let dollars = Self("Amount (USD)")
  fileprivate static let debit = Self(
    "Debit", "Debit Amount", "Paid out", "Money Out", "Withdrawal", "Withdrawals", "Outflow", "Addebiti", "Addebito",
    "Uscite", "Dare", "Soll", "Debet")
  fileprivate static let direction = Self(
    "Debit/Credit", "Credit/Debit", "Credit Debit Indicator", "Af Bij", "Soll/Haben", "Segno", "Transaction Type",
    "Type")
  fileprivate static let currency = Self(
    "Currency", "Divisa", "Währung", "Waehrung", "Munt", "Devise", "Moneda", "Měna účtu", "Měna")
  /// The currency in some banks, and the value date in others.
  fileprivate static let valuta = Self("Valuta")
  fileprivate static let state = Self("State", "Status", "Stato")
}

extension Statement {
  private static let unbooked: Set = [
    "pending", "reverted", "declined", "failed", "denied", "cancelled", "in sospeso", "annullata",
  ]
  private static let isOutgoing = [
    "debit": true, "d": true, "dr": true, "dbit": true, "af": true, "s": true, "dare": true, "-": true,
    "credit": false, "c": false, "cr": false, "crdt": false, "bij": false, "h": false, "avere": false, "+": false,
  ]

  /// A bank's CSV or XLSX file, whose columns are found by their names.
  mutating func readTable(_ file: ImportFile) throws {
    let amountColumns: [(Table.Column, Currency?)] = [
      (.amount, nil), (.euros, .euro), (.pounds, Currency("GBP")), (.dollars, Currency("USD")), (.debit, nil),
    ]
    let table = try Table(
      file, required: [.date],
      optional: amountColumns.map(\.0) + [.payee, .details, .direction, .currency, .valuta, .state])
    guard let table, let (column, columnCurrency) = amountColumns.first(where: { table.has($0.0) }),
      table.has(.payee) || table.has(.details)
    else {
      throw Problem.unreadable(
        "No header row was found. Name the columns Date, Description, and Amount or Debit. If they have accents, choose the file's encoding."
      )
    }
    try expect(rows: table.rows.count)
    let amounts = WrittenPrice.format(of: table.values(in: column), options: options)
    let dates = DateFormat(table.values(in: .date), options: options)
    let rows = try table.fileRows(labelledBy: table.has(.details) ? .details : .payee) { row -> Booking? in
      guard !Self.unbooked.contains(row[.state]?.lowercased() ?? "") else { return nil }
      let written = row[column] ?? ""
      guard column != .debit || !["", "-"].contains(written) else { return nil }
      let price = try WrittenPrice(written, column: "amount", format: amounts)
      let stated = try row[.currency].map(Self.currency) ?? row[.valuta].flatMap(Currency.init) ?? columnCurrency
      let preferred = [stated, options.currency, homeCurrency].compactMap(\.self)
      let currency = try price.hasSymbol ? price.money(preferring: preferred).currency : stated
      if let stated, currency != stated {
        throw Problem.unreadable("The amount \"\(written)\" is not in \(stated), as its row says.")
      }
      return try Booking(
        date: dates.read(row[.date] ?? "", column: "date"), amount: price.amount,
        currency: currency,
        isOutgoing: column == .debit ? true : row[.direction].flatMap { Self.isOutgoing[$0.lowercased()] },
        text: Merchant.text(payee: row[.payee], details: row[.details]))
    }

    var bookings: [Booking] = []
    for row in rows {
      switch row.item {
      case .success(let booking): bookings += booking.map { [$0] } ?? []
      // The rows that are not in doubt would give a wrong picture without the others.
      case .failure(let problem)
      where ["(dateOrder)", "(decimalMark)", "(currency)"].contains(where: problem.detail.contains):
        throw Problem.unreadable("In \(row.place): \(problem.detail)")
      case .failure(let problem): skip(row.place, label: row.label, problem)
      }
    }
    add(bookings)
  }

  private static func currency(_ text: String) throws -> Currency {
    guard let currency = Currency(text == "€" ? "EUR" : text) else {
      throw Problem.unreadable("The currency \"\(text)\" is not a code such as EUR.")
    }
    return currency
  }

  private mutating func add(_ bookings: [Booking]) {
    let negatives = bookings.count { $0.amount < .zero }
    // On a card's statement purchases are positive, and only the few repayments and refunds are negative.
    let isInverted = negatives == 0 || (bookings.count >= 10 && negatives * 4 < bookings.count)
    for booking in bookings {
      if booking.isOutgoing == nil, isInverted { assumptions.insert(.positivePayments) }
      guard booking.isOutgoing ?? ((booking.amount > .zero) == isInverted) else { continue }
      add(booking.amount.magnitude, booking.currency, on: booking.date, to: booking.text)
    }
  }
}

private struct Booking: Payload {
  let date: Day
  let amount: Amount
  let currency: Currency?
  let isOutgoing: Bool?
  let text: String
}
