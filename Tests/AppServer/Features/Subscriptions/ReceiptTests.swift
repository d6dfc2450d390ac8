import API
import Foundation
import Imports
import Localization
import Money
import TestSupport
import Testing

@testable import Subscriptions

@Suite struct ReceiptTests {
  private func mail(
    _ subject: String,
    _ body: String,
    from sender: String = "Maple News <hello@maple.example>",
    on day: String = "15 Jan 2027"
  ) -> String {
    let type = body.hasPrefix("<") ? "html" : "plain"
    return """
      From - Fri Jan 15 00:00:00 2027
      From: \(sender)
      Date: \(day) 10:00 +0000
      Subject: \(subject)
      Content-Type: text/\(type); charset=utf-8

      \(body)


      """
  }

  private func read(_ mails: String...) throws -> Statement {
    try Statement(ImportFile(Array(mails.joined().utf8)), homeCurrency: .euro)
  }

  private func costs(_ statement: Statement) -> [String] {
    statement.payments.map(\.charge.cost.description)
  }

  private func charges(_ statement: Statement) -> [String] {
    statement.payments.map { "\($0.charge.date) \($0.charge.cost) \($0.charge.text)" }
  }

  @Test func aMailboxGivesEachReceiptAndNamesTheRest() throws {
    let mailbox = [
      ("Your receipt", "Annual plan. Total: $49.00 CAD"), ("Your refund", "Total: $5.00"),
      ("News", "Hello"),
    ].map {
      "From - Fri Jan 15 00:00:00 2027\nFrom: billing@notes.example\nDate: 15 Jan 2027 10:00 +0000\nSubject: \($0)\n\n\($1)\n\n"
    }.joined()
    let statement = try read(mailbox)
    #expect(statement.skipped.map(\.label) == ["Your refund", "News"])
    let proposals = Recurrence.proposals(in: statement.payments).map(\.subscription)
    #expect(
      proposals.map { "\($0.name) \($0.period.text(of: $0.cost.description).text(in: .english))" }
        == [
          "Notes 49.00 CAD every year"
        ]
    )
  }

  @Test(
    arguments: [
      (
        "<h2>Order total:</h2><table><tr><td>Price<td>£10.00<tr><td>VAT<td>£2.00<tr><td>Total charged to card x-0000<td>£12.00</table>",
        ["12.00"]
      ),
      ("<h2>Total</h2><table><tr><td>Subtotal<td>£10.00<tr><td>Total<td>£12.00</table>", ["12.00"]),
      (
        "<h2>Order 1 of 2</h2><p>Order Total: £4.00</p><h2>Order 2 of 2</h2><p>Order Total: £7.00</p>",
        ["4.00", "7.00"]
      ),
      (
        "<p>Order #203-11</p><p>Order Total: £4.00</p><p>Order #203-12</p><p>Order Total: £4.00</p>",
        ["4.00", "4.00"]
      ),
      (
        "<p>Order #203-11</p><p>Order Total: £4.00</p><p>Order #203-11</p><p>Order Total: £4.00</p>",
        ["4.00"]
      ),
      ("<p>You received a payment of £8.50 GBP from Ann.</p><p>Total £8.50 GBP</p>", []),
      ("<p>We have received your payment.</p><p>Total £8.50</p>", ["8.50"]),
    ] as [(String, [String])]
  )
  func anEmailGivesEachOrdersTotal(html: String, totals: [String]) throws {
    let head =
      "From: a@shop.example\nDate: 15 Jan 2027 10:00 +0000\nContent-Type: text/html; charset=utf-8\n\n"
    #expect(try read(head + html).payments.map(\.charge.cost.amountText) == totals)
  }

  @Test(arguments: [
    ("Subtotal $10.00\nTax $2.00\nVisa •••• 0000\n$12.00", "12.00 USD"),
    ("Item total: £9.00\nTotal before tax: £10.00\nTotal (incl. VAT)\n£12.00", "12.00 GBP"),
    ("Total £12.00\nTotal VAT £2.00\nTotal savings £3.00\nYou saved a total of £3.00", "12.00 GBP"),
    ("Total £20.00\nVoucher -£8.00\nTotal £12.00", "12.00 GBP"),
    ("Total £12.00\nAmount due £0.00", "12.00 GBP"),
    ("Total £12.00\nNext month your total will be £15.00", "12.00 GBP"),
    ("Goods\nPostage\nTotal\n£10.00\n£2.00\n£12.00", "12.00 GBP"),
    ("Total £12.00\nVisa 0000 £10.00\nVisa 0000 £2.00", "12.00 GBP"),
    ("You hear of charges over $1.00.\nA charge of $12.00 was made.", "12.00 USD"),
    ("Monatsabo\n12,00 €", "12.00 EUR"),
    ("Sie haben 12,00 € an uns gezahlt. Porto: 2,00 €", "12.00 EUR"),
    ("Anzahl 2 € 6,00\nGesamtbetrag inkl. MwSt. 1.212,00 Euro", "1212.00 EUR"),
    ("Total HT 10,00 €\nTotal TTC 1 212,00 €\ndont TVA 2,00 €", "1212.00 EUR"),
    ("Total: ¥1,200", "1200 JPY"),
    ("Total: KWD 1.200", "1.200 KWD"),
    ("Total (CAD): $12.00", "12.00 CAD"),
    ("Monto: 12.00\nMoneda: PEN", "12.00 PEN"),
    ("<p>Total <s>£20.00</s> £12.00</p>", "12.00 GBP"),
    ("<p>Total £<b>12</b><sup>50</sup></p>", "12.50 GBP"),
    ("<p>Total <b>12</b><b>,</b><b>50</b> €</p>", "12.50 EUR"),
    (
      "If your payment was declined, write to us.\nTotal £12.00\nIt has been refunded?", "12.00 GBP"
    ),
  ])
  func theTotalIsToldFromOtherAmounts(body: String, cost: String) throws {
    #expect(try costs(read(mail("Your receipt", body))) == [cost])
  }

  @Test(
    arguments: [
      ("Good news", "Ann paid you $12.00.\nTotal $12.00", .receiptOfIncome),
      ("Zahlung", "Ann hat Ihnen 12,00 € gesendet\nSumme 12,00 €", .receiptOfIncome),
      ("Your order", "Your order has been cancelled.\nOrder total £12.00", .receiptOfRefund),
      ("Credit note", "Total £12.00", .receiptOfRefund),
      ("Votre remboursement", "Total 12,00 €", .receiptOfRefund),
      ("Ihr Kauf", "Rückerstattung gesamt\nEUR 12,00", .receiptOfRefund),
      ("Kauf abgebrochen", "Gesamt 12,00 €", .receiptOfRefund),
      ("Votre commande", "Total remboursé : 12,00 €", .receiptOfRefund),
      ("Il tuo ordine", "Totale del rimborso 12,00 €", .receiptOfRefund),
      ("Tu pedido", "Importe reembolsado 12,00 €", .receiptOfRefund),
      ("Seu pedido", "Valor do reembolso R$ 12,00", .receiptOfRefund),
      ("Je bestelling", "Totaal terugbetaald € 12,00", .receiptOfRefund),
      ("Your plan", "We couldn't charge your card.\nAmount: $12.00", .receiptOfRefund),
      ("Still there?", "This is still in your basket.\nTotal £12.00", .receiptOfNotice),
      ("Your plan", "It will renew on 1 March.\nTotal £12.00", .receiptOfNotice),
      ("Upcoming payment", "Amount: £12.00", .receiptOfNotice),
      ("Your bill", "Minimum payment £5.00\nTotal £120.00", .receiptOfNotice),
      ("New this week", "Our lamp, at a price of £12.00.", .receiptWithoutTotal),
      ("Welcome", "After your trial you will be charged £12.00.", .receiptOfNotice),
      ("Your receipt", "Visa 0000 £10.00\nAmex 0001 £2.00", .receiptWithoutTotal),
      ("Your receipt", "Total £12.00\nGift card -£12.00\nGrand total £0.00", .receiptOfZero),
    ] as [(String, String, ProblemReason)]
  )
  func whatIsNoPaymentIsReported(subject: String, body: String, reason: ProblemReason) throws {
    let statement = try read(mail(subject, body))
    #expect(statement.payments.isEmpty)
    #expect(statement.skipped.map(\.message) == [Problem.unreadable(reason).text(in: .english)])
  }

  @Test func aProductsNameSaysNothingOfThePurpose() throws {
    let order = mail("Ordered: \"Adobe: the cancelled cart\"", "Total £12.00")
    #expect(try charges(read(order)) == ["2027-01-15 12.00 GBP Maple News"])
  }

  @Test(arguments: [("shop.example.ca", "CAD"), ("shop.example.cl", "CLP"), ("example.co", "USD")])
  func theSendersCountryTellsWhoseDollars(domain: String, code: String) throws {
    let statement = try read(mail("Receipt", "Total $ 1.200", from: "a@\(domain)"))
    #expect(statement.payments.map(\.charge.cost) == [Money(Amount("1200")!, Currency(code)!)])
  }

  @Test func aTotalWithoutCurrencyIsTakenForTheUsersOwnAndSaysSo() throws {
    let statement = try read(mail("Receipt", "15.01.2027\nTax 2.00 Total 12.00"))
    #expect(costs(statement) == ["12.00 EUR"] && statement.assumptions == [.homeCurrency])
  }

  @Test(arguments: [
    ("PayPal <a@pay.example>", "Beleg für Ihre Zahlung an Harbour Gym", "Summe 9,00 €"),
    ("Town Bank <a@bank.example>", "Alert", "A charge of €9.00 at Harbour Gym was made."),
    ("Aviso <a@aviso.example>", "Compra", "Comercio:\nHarbour Gym\nMonto:\n9,00 €"),
    ("Harbour Gym Billing <a@gym.example>", "Receipt", "Total €9.00\nTry Spotify!"),
    ("Harbour Gym <a@gym.example>", "Receipt", "We charged €9.00 to Visa card 0000."),
  ])
  func thePayeeIsWhoGotTheMoney(sender: String, subject: String, body: String) throws {
    let statement = try read(mail(subject, body, from: sender))
    #expect(charges(statement) == ["2027-01-15 9.00 EUR Harbour Gym"])
  }

  @Test func anAdvertisementBelowTheTotalMakesNoSubscription() throws {
    let body = "Total €9.00\nTry Apple Music for €5 a month."
    let statement = try read(mail("Receipt", body, from: "Apple <a@store.example>"))
    #expect(charges(statement) == ["2027-01-15 9.00 EUR Apple"])
    #expect(Recurrence.proposals(in: statement.payments).isEmpty)
  }

  @Test func onePurchaseCountsOnceHoweverManyMailsItBrings() throws {
    let mails = [
      mail("Shipped", "Order #4410\nTotal £5.00", on: "20 Jan 2027"),
      mail("Your order", "Order #4410\nTotal £12.00"),
      mail("Shipped", "Order #4410\nTotal £7.00", on: "29 Jan 2027"),
      mail("Your invoice", "Total £12.00", on: "16 Jan 2027"),
      mail("Alert", "You spent £12.00 at MAPLE*NEWS", from: "Town Bank <a@bank.example>"),
    ]
    var random = SeededRandom(seed: 1)
    for _ in 0..<20 {
      let statement = try read(mails.shuffled(using: &random).joined())
      #expect(charges(statement) == ["2027-01-15 12.00 GBP Maple News"])
    }
  }

  @Test func paymentsThatOnlyLookAlikeAllCount() throws {
    let twoOrders = ["4410", "4411"].map { mail("Your order", "Order #\($0)\nTotal £4.00") }
    #expect(try read(twoOrders.joined()).payments.count == 2)
    let twoParcels = ["4.00", "7.00"].map { mail("Shipped", "Order #4410\nTotal £\($0)") }
    #expect(try read(twoParcels.joined()).payments.count == 2)
    let weekly = [1, 8, 15].flatMap { day in
      ["Invoice", "Receipt"].map { mail($0, "Order #4410\nTotal £4.00", on: "\(day) Jan 2027") }
    }
    #expect(try read(weekly.joined()).payments.count == 3)
  }

  @Test(arguments: [
    "---------- Forwarded message ---------\nFrom: Harbour Gym <a@gym.example>\nDate: Tue, Jan 5, 2027 at 9:30 AM",
    "> Von: \"Harbour Gym\" <a@gym.example>\n> Datum: 5. Januar 2027 um 09:30:00 MEZ",
    "From: Harbour Gym [mailto:a@gym.example]\nSent: Tuesday, January 5, 2027 9:30 AM",
    "From: Harbour Gym <a@gym.example>\nDate: On Tuesday, January 5th, 2027 at 9:30 AM",
  ])
  func aForwardedReceiptKeepsItsSenderAndDate(header: String) throws {
    let statement = try read(mail("Fwd: Receipt", "\(header)\n\nTotal £9.00"))
    #expect(charges(statement) == ["2027-01-05 9.00 GBP Harbour Gym"])
  }

  @Test func attachedReceiptsAreRead() throws {
    let attached = [5, 6].map {
      "--b\nContent-Type: message/rfc822\n\nFrom: Gym <a@gym.example>\nDate: \($0) Jan 2027 10:00 +0000\n\nTotal $9.00\n"
    }
    let head = "From: a@home.example\nContent-Type: multipart/mixed; boundary=b\n\n"
    let statement = try read(head + attached.joined() + "--b--")
    #expect(charges(statement) == ["2027-01-05 9.00 USD Gym", "2027-01-06 9.00 USD Gym"])
  }

  @Test func oneReceiptInManyLayoutsHasOneTotal() throws {
    let languages = [
      ["Subtotal", "Shipping", "Total", "Total VAT"],
      ["Zwischensumme", "Versand", "Gesamtsumme", "Enthaltene MwSt."],
      ["Sous-total", "Livraison", "Total TTC", "Total TVA"],
      ["Totale parziale", "Spedizione", "Totale (IVA inclusa)", "Totale IVA"],
      ["Total productos", "Envío", "Importe total", "IVA"],
      ["Subtotal", "Frete", "Valor total", "Desconto"],
      ["Subtotaal", "Verzendkosten", "Totaal incl. btw", "Totaal btw"],
    ]
    var random = SeededRandom(seed: 7)
    for _ in 0..<300 {
      let goods = random.int(1...random.pick([999, 99_999_999]))
      let postage = random.int(0...999)
      let (groups, mark) = random.pick([(",", "."), (".", ","), ("\u{a0}", ","), ("", ".")])
      let unit = random.pick(["€#", "€ #", "# €", "#€", "EUR #", "# EUR", "€# EUR"])
      func written(_ cents: Int) -> String {
        var whole = String(cents / 100)
        for place in stride(from: whole.count - 3, to: 0, by: -3) {
          whole.insert(contentsOf: groups, at: whole.index(whole.startIndex, offsetBy: place))
        }
        return unit.replacing("#", with: whole + mark + String(format: "%02d", cents % 100))
      }
      let layout = random.pick(["L: A\n", "L\nA\n", "L .... A | ", "<tr><td>L<td><b>A</b>"])
      let rows = zip(random.pick(languages), [goods, postage, goods + postage, goods / 6]).map {
        let label = random.int(0...1) == 0 ? $0 : $0.uppercased()
        return layout.replacing("A", with: written($1)).replacing("L", with: label)
      }
      let body = (layout.hasPrefix("<") ? "<table>" : "") + rows.joined()
      let found = try read(mail("Maple News", body)).payments.map(\.charge.cost)
      let total = Money(Amount(millionths: Int64(goods + postage) * 10_000), .euro)
      #expect(found == [total], "\(body)")
    }
  }

  @Test(arguments: [(499, ["499.00 GBP"]), (500, [])])
  func anItemIsNotTakenForATotalPastTheLimit(items: Int, expected: [String]) throws {
    let lines = String(repeating: "Tea, total £1.00\n", count: items)
    let statement = try read(mail("Receipt", lines + "Order total £\(items).00"))
    #expect(costs(statement) == expected)
    #expect(statement.skipped.count == 1 - expected.count)
  }

  @Test(arguments: [
    "--part\n\n", "A: b\n", "From : b\n", " \(String(repeating: "a,", count: 40))\n",
  ])
  func anEndlessStructureIsRefused(line: String) throws {
    let start = "From - today\nFrom: a@maple.example\nTo: b@maple.example,\n"
    #expect(throws: Problem.unreadable(.mailTooComplex)) {
      try read(start, String(repeating: line, count: 17_000))
    }
  }

  @Test func theLimitOnStructureIsForEachMailAndSparesAttachments() throws {
    let fields = String(repeating: "Received: by maple.example\n", count: 10_000)
    let encoded = String(repeating: String(repeating: "A", count: 76) + "\n", count: 20_000)
    let heavy = mail("Receipt\n\(fields)X-Last: yes", "Total £9.00\n\(encoded)")
    #expect(costs(try read(heavy, heavy.replacing("15 Jan", with: "15 Feb"))).count == 2)
  }

  @Test(arguments: ["To", "cc ", "Reply-To"], ["a:", "a,", "a:\n "])
  func endlessAddressesArePassedOver(field: String, address: String) throws {
    let addresses = String(repeating: address, count: 200_000)
    let statement = try read(mail("Receipt\n\(field): \(addresses)a", "Total £9.00"))
    #expect(charges(statement) == ["2027-01-15 9.00 GBP Maple News"])
  }

  @Test func hugeAmountsAreReported() throws {
    let huge = "£9999999999999999"
    let statement = try read(mail("Receipt", "Total " + String(repeating: "\(huge)\n", count: 9)))
    #expect(statement.payments.isEmpty && statement.skipped.count == 1)
  }
}
