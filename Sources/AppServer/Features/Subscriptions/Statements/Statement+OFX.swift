import API
import Foundation
import Imports
import Localization
import Markup
import Money

extension Statement {
  /// OFX 1 is SGML with unclosed tags, and many banks write OFX 2 so as well, so no XML parser
  /// takes them. In either kind, a value follows its opening tag.
  mutating func readOFX(_ text: String) throws {
    guard text.suffix(2000).uppercased().contains("</OFX>") else {
      throw Problem.unreadable(.ofxCutShort)
    }
    for (index, transaction) in try transactions(in: text).enumerated() {
      do {
        try read(transaction)
      } catch let problem as Problem {
        let place = LocalizedText("transaction {number}", ["number": index + 1])
        skip(place, label: transaction.payee, problem)
      }
    }
  }

  private mutating func transactions(in text: String) throws -> [OFXTransaction] {
    var currency: Currency?
    var transactions: [OFXTransaction] = []
    var isInTransaction = false
    for (tag, value) in Self.tags(in: text) {
      try Task.checkCancellation()
      switch tag {
      case "CURDEF": currency = Currency(value)
      case "STMTTRN":
        try expect(rows: 1)
        transactions.append(OFXTransaction(accountCurrency: currency))
        isInTransaction = true
      case "/STMTTRN", "/BANKTRANLIST": isInTransaction = false
      case _ where isInTransaction && OFXTransaction.usedTags.contains(tag):
        transactions[transactions.count - 1].fields[tag] = value
      default: break
      }
    }
    return transactions
  }

  private mutating func read(_ transaction: OFXTransaction) throws {
    let fields = transaction.fields
    let posted = String(fields["DTPOSTED", default: ""].prefix(8))
    let date = try DateFormat([], options: options).read(posted, column: "DTPOSTED")
    // OFX has no thousands, so either mark is the decimal one.
    let written = fields["TRNAMT", default: ""]
    let mark: ImportOptions.DecimalMark = written.contains(",") ? .comma : .point
    let format = AmountFormat([], options: ImportOptions(decimalMark: mark))
    let amount = try format.read(written, column: "TRNAMT").amount
    let paid = fields["TRNTYPE"] == "DEBIT" ? amount.magnitude : .zero - amount
    add(paid, transaction.currency, on: date, to: transaction.payee)
  }

  /// Each tag, with the text that follows it. Lazy, so that a file past the limit is not read to
  /// its end.
  private static func tags(in text: String) -> some Sequence<(String, String)> {
    sequence(state: escapingCDATA(in: text).utf8[...]) { unread in
      unread = unread.drop { $0 == UInt8(ascii: "<") }
      let piece = unread.prefix { $0 != UInt8(ascii: "<") }
      guard !piece.isEmpty else { return nil }
      unread = unread[piece.endIndex...]
      let name = piece.prefix { $0 != UInt8(ascii: ">") }
      let rest = String(decoding: piece[name.endIndex...].dropFirst(), as: UTF8.self)
      let value = rest.trimmingCharacters(in: .whitespacesAndNewlines)
      return (String(decoding: name, as: UTF8.self).uppercased(), value.unescaped)
    }
  }

  /// Turns CDATA sections into ordinary text, so that every `<` starts a tag.
  private static func escapingCDATA(in text: String) -> String {
    guard text.utf8.contains(UInt8(ascii: "[")) else { return text }
    let sections = text.components(separatedBy: "<![CDATA[")
    var plain = sections[0]
    for section in sections.dropFirst() {
      let parts = section.components(separatedBy: "]]>")
      plain += parts[0].replacing("&", with: "&amp;").replacing("<", with: "&lt;")
      plain += parts.dropFirst().joined()
    }
    return plain
  }
}

private struct OFXTransaction {
  static let usedTags: Set = [
    "DTPOSTED", "TRNAMT", "TRNTYPE", "NAME", "MEMO", "CURRENCY", "CURSYM",
  ]

  let accountCurrency: Currency?
  var fields: [String: String] = [:]

  var payee: String { Merchant.text(payee: fields["NAME"], details: fields["MEMO"]) }

  /// Under ORIGCURRENCY the amount has been converted already, and under CURRENCY it has not.
  var currency: Currency? {
    guard fields["CURRENCY"] != nil, let code = fields["CURSYM"] else { return accountCurrency }
    return Currency(code) ?? accountCurrency
  }
}
