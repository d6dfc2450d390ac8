import API
import Foundation
import Imports
import MailFormat
import Markup
import Money
import Runtime

/// Finds who was paid, and how much, in the words of an e-mail.
struct Receipt {
  private static let currencyNames =
    "EUR|USD|GBP|CHF|CAD|AUD|JPY|SEK|NOK|DKK|PLN|CZK|INR|BRL|kr|zł|Kč"
  private static let currency = #"(?:[A-Z]{0,2}\$|[€£¥₹]|\b(?:\#(currencyNames))(?![A-Za-z]))"#
  private static let number =
    #"\d{1,3}(?:[ \x{a0}\x{202f}]\d{3})+(?:[.,]\d\d)?|\d(?:[\d.,]{0,14}\d)?"#
  private static let currencyFirst =
    #"\#(currency)\s?(?:\#(number))(?:\s?[A-Z]{3}\b(?<=USD|CAD|AUD))?"#
  private static let numberFirst = #"(?:\#(number))\s?\#(currency)(?!\d)"#
  private static let price = "(\(currencyFirst)|\(numberFirst))"
  /// The surest first.
  private static let labels = [
    "amount paid|total paid|total charged|grand total|amount charged|totale pagato|importo pagato",
    "order total|total for this order|totale (?:dell')?ordine|importo totale"
      + "|gesamtbetrag|gesamtsumme",
    "total|totale|gesamt|summe|totaal",
    "charged|paid|payment of|billed|amount|price|importo|addebito di|addebitato"
      + "|pagamento di|pagato|betrag|montant|importe",
  ]
  private static let otherLabels =
    "price|sub-?total|items?|postage|shipping|prezzo|subtotale|preis|zwischensumme"
  /// Between a label and its amount there may be a card's last digits. The label of another line
  /// shows that the first was a heading.
  private static let gap =
    #"(?:(?!\b(?i:\#(otherLabels))\b)[^\d$€£¥₹]"#
    + #"|(?<=[x*•-]|ending |ending in )\d{4}\b){0,40}?"#
  private static let patterns = labels.compactMap {
    try? NSRegularExpression(
      pattern: #"(?i:\b(?:\#($0))\b(?!\s+(?:before|excl|tax|vat|iva|saving|discount)))"# + gap
        + price
    )
  }
  private static let orderNumber = try? NSRegularExpression(
    pattern:
      #"(?i)\b(?:order|ordine|bestellung|bestellnummer|commande|pedido)"#
      + #"\s*(?:#|n[or°º]?\.?|number|id)?[\s:#]*"#
      + #"([a-z]{0,3}\d[\d-]*)(?![.,/]\d)"#
  )
  private static let moneyReceived = [
    "you(?:'ve| have)? (?:received|got) (?:a payment|an? (?:\\w+ )?transfer|money|[$€£]?\\d+)",
    "(?:sent|paid) you(?= [$€£]?\\d| money| a payment)|your payout",
    "hai ricevuto (?:un pagamento|denaro|un bonifico)",
    "ti ha inviato|sie haben (?:eine zahlung|geld) erhalten",
    "vous avez reçu un paiement|has recibido un pago",
  ].joined(separator: "|")

  private let mail: ReceivedMail
  /// The plain text, the HTML and the subject, which often say the same.
  private let parts: [String]
  private var text: String { parts.joined(separator: "\n") }

  init(_ mail: ReceivedMail) {
    self.mail = mail
    let all = [mail.text, mail.html.map(Self.text(ofHTML:)), mail.subject]
    parts = all.compactMap { $0?.clipped(to: 20_000) }
  }

  private static func text(ofHTML html: String) -> String {
    let document = HTMLDocument(bytes: Array(html.utf8), contentType: "text/html; charset=utf-8")
    let spaced = document.root.text.map { byte in byte == .seam ? UInt8(ascii: " ") : byte }
    return String(decoding: spaced, as: UTF8.self)
  }

  /// One for each order.
  func payments(options: ImportOptions, preferring currencies: [Currency]) throws -> [Payment] {
    guard !Self.mentions(Self.moneyReceived, in: text) else {
      throw Problem.unreadable(.receiptOfIncome)
    }
    let notPaid = "refund|refunded|failed|declined|unsuccessful|rimborso|non riuscito"
    guard !Self.mentions(notPaid, in: mail.subject) else {
      throw Problem.unreadable(.receiptOfRefund)
    }
    guard let sent = mail.day, let date = Day(year: sent.year, month: sent.month, day: sent.day)
    else {
      throw Problem.unreadable(.receiptWithoutDate)
    }
    let totals = findTotals()
    guard !totals.isEmpty else { throw Problem.unreadable(.receiptWithoutTotal) }
    let format = AmountFormat(totals, options: options)
    let all = try totals.map { written -> Money in
      let price = try WrittenPrice(
        Self.withoutNeedlessSymbol(written),
        column: "total",
        format: format
      )
      return try price.money(preferring: currencies).rounded
    }
    let costs = all.filter { $0.amount > .zero }
    guard !costs.isEmpty else { throw Problem.unreadable(.receiptOfZero) }
    let merchant = merchant
    let period = period
    return costs.map { cost in
      Payment(
        charge: ScannedCharge(date: date, cost: cost, text: merchant),
        statedPeriod: period,
        isFromReceipt: true
      )
    }
  }

  /// In "$5.00 CAD" the code says it all.
  private static func withoutNeedlessSymbol(_ price: String) -> String {
    guard let first = price.first, let last = price.last, !first.isNumber, last.isLetter else {
      return price
    }
    return String(price.drop { !$0.isNumber })
  }

  /// Those under the surest label. One order's total is often repeated, so there are no more than
  /// orders are named.
  private func findTotals() -> [String] {
    for pattern in Self.patterns {
      for part in parts {
        let found = Self.captures(of: pattern, in: part)
        guard !found.isEmpty else { continue }
        let orders = max(1, Set(Self.captures(of: Self.orderNumber, in: part)).count)
        if found.count == orders { return found }
        var seen: Set<String> = []
        let distinct = found.filter { seen.insert($0).inserted }
        return Array(distinct.prefix(orders))
      }
    }
    return []
  }

  private static func captures(of pattern: NSRegularExpression?, in text: String) -> [String] {
    let matches = pattern?.matches(in: text, range: NSRange(text.startIndex..., in: text)) ?? []
    return matches.compactMap { Range($0.range(at: 1), in: text) }.map { String(text[$0]) }
  }

  /// Stores and payment services send receipts for others.
  private var merchant: String {
    let sender = sender
    if let service = KnownService.named(in: sender) ?? KnownService.named(in: mail.subject) {
      return service.name
    }
    let isForOthers = Self.mentions("apple|google|paypal|amazon|stripe|paddle", in: sender)
    if isForOthers, let payee { return payee.clipped(to: 100) }
    return sender.clipped(to: 100)
  }

  /// Its name, or else the telling part of its domain.
  private var sender: String {
    guard mail.senderName.isEmpty else { return mail.senderName }
    let host = mail.senderAddress.components(separatedBy: "@").last ?? ""
    let labels = host.components(separatedBy: ".").dropLast()
    return labels.last { $0.count > 3 } ?? host
  }

  /// Whom a store or a payment service says that it has paid.
  private var payee: String? {
    let afterIntroduction = #"(?i)(?<=payment to |receipt from |pagamento a ).+"#
    if let range = mail.subject.range(of: afterIntroduction, options: .regularExpression) {
      return String(mail.subject[range])
    }
    for line in text.split(whereSeparator: \.isNewline) {
      if let service = KnownService.named(in: String(line)) { return service.name }
    }
    return nil
  }

  private var period: SubscriptionPeriod? {
    let isYearly = Self.mentions(
      "annual|annually|yearly|(per|a|1) year|12 months|annuale|all'anno|jährlich",
      in: text
    )
    let isMonthly = Self.mentions("monthly|(per|a|1) month|mensile|al mese|monatlich", in: text)
    guard isYearly != isMonthly else { return nil }
    return isYearly ? .yearly : .monthly
  }

  private static func mentions(_ words: String, in text: String) -> Bool {
    text.range(of: #"(?i)\b(\#(words))\b"#, options: .regularExpression) != nil
  }
}
