import API
import Foundation
import Imports
import MailReader
import Markup
import Money

/// Finds who was paid, and how much, in the words of an e-mail.
struct Receipt {
  private static let currency =
    #"(?:[A-Z]{0,2}\$|[€£¥₹]|\b(?:EUR|USD|GBP|CHF|CAD|AUD|JPY|SEK|NOK|DKK|PLN|CZK|INR|BRL|kr|zł|Kč)(?![A-Za-z]))"#
  private static let number = #"\d{1,3}(?:[ \x{a0}\x{202f}]\d{3})+(?:[.,]\d\d)?|\d(?:[\d.,]{0,14}\d)?"#
  private static let price =
    #"(\#(currency)\s?(?:\#(number))(?:\s?[A-Z]{3}\b(?<=USD|CAD|AUD))?|(?:\#(number))\s?\#(currency))"#
  /// The surest first.
  private static let labels = [
    "amount paid|total paid|grand total|order total|amount charged|totale pagato|importo pagato|importo totale|gesamtbetrag",
    "total|totale|gesamt|summe|totaal",
    "charged|paid|payment of|billed|amount|price|importo|addebito di|addebitato|pagamento di|pagato|betrag|montant|importe",
  ]
  private static let patterns = labels.compactMap {
    try? NSRegularExpression(
      pattern: #"(?i:\b(?:\#($0))\b(?!\s+(?:before|excl|tax|vat|iva|saving|discount)))[^\d$€£¥₹]{0,40}?"# + price)
  }

  private let mail: ReceivedMail
  private let text: String

  init(_ mail: ReceivedMail) {
    self.mail = mail
    let body = mail.html.map {
      HTMLDocument(bytes: Array($0.utf8), contentType: "text/html; charset=utf-8").root.text.map {
        $0 == .seam ? 32 : $0
      }
    }
    text = [mail.text, body.map { String(decoding: $0, as: UTF8.self) }, mail.subject].compactMap { $0?.prefix(20_000) }
      .joined(separator: "\n")
  }

  func payment(options: ImportOptions, preferring currencies: [Currency]) throws -> Payment {
    guard !Self.mentions("refund|refunded|failed|declined|unsuccessful|rimborso|non riuscito", in: mail.subject) else {
      throw Problem.unreadable("It tells of a refund or a failed payment.")
    }
    guard let date = mail.day.flatMap({ Day(year: $0.year, month: $0.month, day: $0.day) }) else {
      throw Problem.unreadable("It has no date.")
    }
    let match = Self.patterns.lazy.compactMap { $0.firstMatch(in: text, range: NSRange(text.startIndex..., in: text)) }
      .first
    guard let range = match.flatMap({ Range($0.range(at: 1), in: text) }) else {
      throw Problem.unreadable("No total was found in it.")
    }
    var written = String(text[range])
    // In "$5.00 CAD" the code says it all.
    if written.last?.isLetter == true, written.first?.isNumber == false {
      written = String(written.drop { !$0.isNumber })
    }
    let format = WrittenPrice.format(of: [written], options: options)
    let cost = try WrittenPrice(written, column: "total", format: format).money(preferring: currencies).rounded
    guard cost.amount > .zero else { throw Problem.unreadable("Its total is zero.") }
    return Payment(
      charge: ScannedCharge(date: date, cost: cost, text: merchant), statedPeriod: period, isFromReceipt: true)
  }

  /// Stores and payment services send receipts for others.
  private var merchant: String {
    let host = mail.senderAddress.components(separatedBy: "@").last ?? ""
    let domain = host.components(separatedBy: ".").dropLast().last { $0.count > 3 }
    let sender = mail.senderName.isEmpty ? domain ?? host : mail.senderName
    if let service = KnownService.named(in: sender) ?? KnownService.named(in: mail.subject) { return service.name }
    guard Self.mentions("apple|google|paypal|amazon|stripe|paddle", in: sender) else {
      return String(sender.prefix(100))
    }
    let payee = mail.subject.range(
      of: #"(?i)(?<=payment to |receipt from |pagamento a ).+"#, options: .regularExpression)
    return payee.map { String(mail.subject[$0].prefix(100)) }
      ?? text.split(whereSeparator: \.isNewline).lazy.compactMap { KnownService.named(in: String($0))?.name }.first
      ?? String(sender.prefix(100))
  }

  private var period: SubscriptionPeriod? {
    let isYearly = Self.mentions("annual|annually|yearly|(per|a|1) year|12 months|annuale|all'anno|jährlich", in: text)
    let isMonthly = Self.mentions("monthly|(per|a|1) month|mensile|al mese|monatlich", in: text)
    return isYearly == isMonthly ? nil : isYearly ? .yearly : .monthly
  }

  private static func mentions(_ words: String, in text: String) -> Bool {
    text.range(of: #"(?i)\b(\#(words))\b"#, options: .regularExpression) != nil
  }
}
