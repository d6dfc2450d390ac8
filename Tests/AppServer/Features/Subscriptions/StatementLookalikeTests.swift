import API
import Imports
import Money
import TestSupport
import Testing

@testable import Subscriptions

/// Columns and rows that look like a bank's amounts, dates, directions or payments, and are none.
@Suite struct StatementLookalikeTests {
  private static let payments = ["2026-06-13 29", "2026-06-15 12.99", "2026-06-22 64.1"]
  private static let lines = [
    "2026-06-13;Harbour Gym", "2026-06-15;Maple News", "2026-06-18;Elm Works",
    "2026-06-22;Fir Garage",
  ]
  private static let signed = "Amount -29.00 -12.99 100.00 -64.10"
  private static let unsigned = "Amount 29.00 12.99 100.00 64.10"
  private static let balance = "Balance 13471.00 13458.01 13558.01 13493.91"

  /// Each column is its heading and its four cells. An underscore is a space, and a tilde nothing.
  private func bank(
    _ columns: [String],
    then rows: [String] = [],
    options: ImportOptions = ImportOptions()
  ) throws -> BankTable {
    let cells = columns.map { column in
      column.split(separator: " ").map { $0.replacing("_", with: " ").replacing("~", with: "") }
    }
    let table = (["Date;Description"] + Self.lines).enumerated().map { index, start in
      ([start] + cells.map { String($0[index]) }).joined(separator: ";")
    }
    let text = (table + rows).joined(separator: "\n")
    return try BankTable(ImportFile(Array(text.utf8), options: options), homeCurrency: .euro)
  }

  private func payments(in bank: BankTable) -> [String] {
    bank.entries.compactMap { _, entry in
      guard case .payment(let amount, let currency, let day, _) = entry else { return nil }
      return "\(day) \(amount)" + (currency.map { $0 == .euro ? "" : " \($0)" } ?? "")
    }
  }

  @Test(arguments: [
    [unsigned, "Dr/Cr DR DR CR DR", balance, "Dr/Cr CR CR CR CR"],
    [
      "Balance 19.00 31.99 68.01 3.91", "Dr/Cr DR DR CR CR", unsigned, "Dr/Cr DR DR CR DR",
    ],
    [signed, balance, "Dr/Cr CR CR CR CR"],
    [signed, "Funding Credit Credit Credit Credit"],
    ["Card_type Debit Debit Debit Debit", unsigned, "Type Debit Debit Credit Debit"],
    ["~ ~ ~ + ~", unsigned],
    [unsigned, "Type C C A C", balance],
    [unsigned, "Type W W D W", balance],
    [unsigned, "Type POS_debit ACH_debit ACH_credit Check_debit"],
    ["Tip_amount -2.90 -1.30 1.00 -6.41", signed],
    [
      "Currency EUR JPY EUR EUR", "Amount -29.00 -2100 100.00 -64.10",
      "Billed_amount -29.00 -12.99 100.00 -64.10",
    ],
    ["Cargos 29.00 12.99 ~ 64.10", "Pagos ~ ~ 100.00 ~"],
    [signed, "Created 2024-01-05 2025-03-01 2025-09-30 2023-11-11"],
    [signed, "Invoice_date 2026-06-01 2026-06-02 2026-06-03 2026-06-04"],
    [signed, "Address_Status Non-Confirmed Non-Confirmed Confirmed Non-Confirmed"],
    [signed, "Etat juin_2026 juin_2026 juin_2026 juillet_2026"],
    ["Date_du 2026-06-01 2026-06-01 2026-06-01 2026-06-01", signed],
    ["Amount -29.00 -12.99 1\u{fffd}100.00 -64.10"],
    [signed, "Abgerechnet Ja Ja Nein Nein"],
    [signed, "Type Pre-authorized_debit Exchange_fee Transfer Card"],
    ["Amount 13471.00 13458.01 13558.01 13493.91", "Balance -29.00 -12.99 100.00 -64.10"],
    ["Amount －２９．００ -12.99 100.00 -６４.１０"],
    [signed, "Balance 13471.00 ~ 13558.01 13493.91"],
  ])
  func aColumnIsNotTakenForAnother(columns: [String]) throws {
    let bank = try bank(columns)
    #expect(try bank.preview().questions == [])
    #expect(payments(in: bank) == Self.payments)
  }

  @Test(arguments: [
    ([signed, "Charged_amount -29.00 -11.50 100.00 -64.10"], TablePreview.Question.columns),
    (
      ["Gross_amount -29.00 -12.99 100.00 -64.10", "Net_amount -24.00 -10.00 80.00 -50.00"],
      .columns
    ),
    (["Debit ~ ~ 100.00 ~", "Credit 29.00 12.99 ~ 64.10", balance], .sign),
    (["Amount 29.00 12.99 -50.00 64.10", "Balance 929.00 941.99 891.99 956.09"], .sign),
    ([unsigned, "Code 01 01 02 01"], .sign),
    (["Debit ~ ~ ~ ~", "Credit -29.00 -12.99 100.00 -64.10"], .sign),
    (["Amount 1 2 3 1", "Price -29.00 -12.99 100.00 -64.10"], .columns),
    (["Euros -29 -12 100 -64", "Cents 00 99 00 10"], .columns),
    (
      [
        "Amount 29.00 12.99 -100.00 64.10",
        "Value_date 2026-06-13 2026-06-15 2026-06-18 2026-06-22",
      ],
      .sign
    ),
  ])
  func whatMayBeReadInTwoWaysIsAsked(columns: [String], question: TablePreview.Question) throws {
    #expect(try bank(columns).preview().questions == [question])
  }

  @Test(arguments: [
    ([signed], "2026-06-26;Previous statement balance;-33.33"),
    ([signed], "2026-06-26;Annulation virement Elm Works;-33.33"),
    ([signed], "2026-06-26;Total for card 1234;-33.33"),
    ([signed], "2026-06-26;Yew Inn (declined);-33.33"),
    ([signed], "2026-06-26;DECLINED Yew Inn;-33.33"),
    ([signed], "2026-06-26;POS HOLD Yew Inn;-33.33"),
    ([signed], "2026-06-26;New Balance;-33.33"),
    ([signed], "2026-06-26;Returned ACH payment;-33.33"),
    ([signed], "2026-06-26;Wymiana na CHF;-33.33"),
    ([signed, "Type Card Card Transfer Card"], "2026-06-26;Yew Inn;-33.33;Payment Hold"),
    ([signed, "Typ Karte Karte Lohn Karte"], "2026-06-26;Yew Inn;-33.33;Allgemeine Einbehaltung"),
    ([signed, "Name Gym News Elm Fir"], "2026-06-26;Blocco del conto;-33.33;"),
    ([signed], "2026-06-26;Pending Brewery;-33.33"),
    ([signed], "\n;Upcoming;\n2026-06-26;Yew Inn;-33.33"),
    ([signed, balance], "2026-06-26;Yew Inn;-33.33;13527.24"),
    (
      [signed, "Account Main Main Main Main"],
      "2026-06-26;To Travel;33.33;Pocket\n2026-06-26;To Travel;-33.33;Main"
    ),
    ([signed], "Opérations à venir\n2026-06-26;Yew Inn;-33.33"),
    ([signed, "Type Card Card Transfer Card"], "2026-06-26;Yew Inn;-33.33;Hold"),
    ([signed, "Type Card Card Transfer Card"], "2026-06-26;Main;-33.33;Closing balance"),
    ([signed, "Cleared Yes Yes Yes Yes"], "2026-06-26;Yew Inn;-33.33;No"),
    ([signed, "Decline_reason ~ ~ ~ ~"], "2026-06-26;Yew Inn;-33.33;CARD_BLOCKED"),
    ([signed, "Esito Positivo Positivo Positivo Positivo"], "2026-06-26;Yew Inn;-33.33;Negativo"),
    (
      [signed, "Tila Kirjattu Kirjattu Kirjattu Kirjattu"], "2026-06-26;Yew Inn;-33.33;Ei kirjattu"
    ),
    ([signed, balance], "2026-06-26;Yew Inn;-33.33;"),
    ([signed, "Posted 2026-06-14 2026-06-16 2026-06-19 2026-06-23"], "2026-06-26;Yew Inn;-33.33;"),
  ])
  func aRowThatMayBeNoPaymentIsAsked(columns: [String], row: String) throws {
    let unanswered = try bank(columns, then: [row])
    #expect(try unanswered.preview().questions == [.otherStates])
    #expect(payments(in: unanswered) == Self.payments)
    let booked = try bank(columns, then: [row], options: ImportOptions(otherStates: .booked))
    #expect(payments(in: booked) == Self.payments + ["2026-06-26 33.33"])
  }

  @Test(arguments: [
    ([signed, "Storniert Nein Nein Nein Nein"], "2026-06-26;Yew Inn;-33.33;Ja"),
    ([signed], ";Pending;\n2026-06-26;Yew Inn;-33.33"),
    ([signed], "2026-06-26;Converted 33.33 EUR to 35.00 USD;-33.33"),
    ([signed], "2026-06-26;EUR -> GBP;-33.33"),
    ([signed], "2026-06-26;Conversión a CHF;-33.33"),
    ([signed, "Tipo Carta Carta Ricarica Carta"], "2026-06-26;Viaggio;-33.33;Cambia valuta"),
  ])
  func aRowThatIsNoPaymentIsLeftOut(columns: [String], row: String) throws {
    let bank = try bank(columns, then: [row])
    #expect(try bank.preview().questions == [])
    #expect(payments(in: bank) == Self.payments)
  }

  @Test(arguments: [
    (signed, "Assurance annulation;-33.33"), (unsigned, "Yew Credit;33.33"),
    (signed, "Yew 35.00 USD 33.33 EUR;-33.33"), (signed, "UBER *EATS PENDING;-33.33"),
    (signed, "Reserved Mall;-33.33"), (signed, "Declined item fee;-33.33"),
    (unsigned, "Transfer to Yew;33.33"), (unsigned, "Payment Yew Inn;33.33"),
  ])
  func aPayeeWithSuchAWordIsPaid(amounts: String, row: String) throws {
    let bank = try bank([amounts], then: ["2026-06-26;\(row)"])
    #expect(payments(in: bank).last == "2026-06-26 33.33")
  }

  @Test func aRowThatMovesTheBalanceIsNoSum() throws {
    let row = "2026-06-26;Balance protection;-33.33;13460.58"
    let bank = try bank([Self.signed, Self.balance], then: [row])
    #expect(payments(in: bank) == Self.payments + ["2026-06-26 33.33"])
  }

  @Test(arguments: [
    // The text names the value date, which is earlier.
    "Datum;Valuta;Text;Betrag\n15.06.2026;13.06.2026;Gym vom 13.06.;-29,00\n16.06.2026;16.06.2026;Inn;-5,00",
    "Datum;Valuta;Text;Betrag\n2026-06-15;2026-06-13;Gym vom 13.06.;-29,00\n2026-06-16;2026-06-16;Inn;-5,00",
    // It names a later one.
    "Datum;Valuta;Text;Betrag\n13.06.2026;15.06.2026;Gym bis 15.06.;-29,00\n16.06.2026;16.06.2026;Inn;-5,00",
    // Only one line tells which is earlier.
    "Aa;Bb;Text;Betrag\n14.06.2026;13.06.2026;Gym;-29,00\n16.06.2026;16.06.2026;Inn;-5,00\n17.06.2026;17.06.2026;Elm;1,00",
    // The balances below could be a spreadsheet's dates, under the day of the export.
    """
    Export;Konto;Bank;Filiale;Inhaber;Waehrung;Datum;Text;Betrag
    31.08.2026;1;B;F;I;EUR;13.06.2026;Gym;-29.00
    31.08.2026;1;B;F;I;EUR;16.06.2026;Inn;-5.00
    40827.00;40289.60
    """,
    // A longer table above has what is still to be booked.
    """
    Datum;Text;Betrag
    20.06.2026;Oak;-1,00
    21.06.2026;Fir;-2,00
    22.06.2026;Ash;-3,00

    Datum;Text;Betrag;Saldo
    13.06.2026;Gym;-29,00;71,00
    16.06.2026;Inn;-5,00;66,00
    """,
  ])
  func theDayOfThePurchaseInTheBookedTableIsRead(text: String) throws {
    let bank = try BankTable(ImportFile(Array(text.utf8)), homeCurrency: .euro)
    #expect(payments(in: bank) == ["2026-06-13 29", "2026-06-16 5"])
  }

  @Test func pesosAreTheUsersOwnOrAreReported() throws {
    let columns = [Self.signed, "Moneda Pesos Dólares Pesos Pesos"]
    let inUruguay = try bank(columns, options: ImportOptions(currency: Currency("UYU")))
    #expect(payments(in: inUruguay).map { $0.suffix(3) } == ["UYU", "USD", "UYU"])
    #expect(try bank(columns).preview().questions == [.columns])
  }

  @Test func moneyInAColumnThatIsLeftOutIsReported() throws {
    let columns = ["Cheques ~ 12.99 ~ ~", "Debits 29.00 ~ ~ 64.10", "Credits ~ ~ 100.00 ~"]
    let verdicts = try bank(columns).preview().lines.map(\.verdict)
    #expect(verdicts == [.payment, .unreadable, .moneyIn, .payment])
  }

  @Test func aRowThatSlippedInASpreadsheetIsReported() throws {
    let columns = ["In ~ ~ 100 ~", "Out 29 13 ~ 64", "Balance 971 958 1058 994", "~ ~ ~ ~ ~"]
    let preview = try bank(columns, then: ["2026-06-26;Inn;bar;;30;964"]).preview()
    #expect(preview.lines.last?.verdict == .unreadable)
  }
}
