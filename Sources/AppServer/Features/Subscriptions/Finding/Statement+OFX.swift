import API
import Foundation
import Imports
import Markup
import Money

extension Statement {
  /// OFX 1 is SGML with unclosed tags, and many banks write OFX 2 so as well, so no XML parser takes them. In
  /// either kind, a value follows its opening tag.
  mutating func readOFX(_ text: String) throws {
    guard text.suffix(2000).uppercased().contains("</OFX>") else {
      throw Problem.unreadable("The OFX file is cut short.")
    }
    var currency: Currency?
    var transactions: [(fields: [String: String], currency: Currency?)] = []
    var isInTransaction = false
    for (tag, value) in Self.tags(in: text) {
      switch tag {
      case "CURDEF": currency = Currency(value)
      case "STMTTRN":
        try expect(rows: 1)
        transactions.append(([:], currency))
        isInTransaction = true
      case "/STMTTRN", "/BANKTRANLIST": isInTransaction = false
      default: if isInTransaction { transactions[transactions.count - 1].fields[tag] = value }
      }
    }
    let dates = DateFormat([], options: options)
    for (index, (fields, currency)) in transactions.enumerated() {
      let text = Merchant.text(payee: fields["NAME"], details: fields["MEMO"])
      do {
        let date = try dates.read(String((fields["DTPOSTED"] ?? "").prefix(8)), column: "DTPOSTED")
        // OFX has no thousands, so either mark is the decimal one.
        let written = fields["TRNAMT"] ?? ""
        let format = AmountFormat([], options: ImportOptions(decimalMark: written.contains(",") ? .comma : .point))
        let amount = try format.read(written, column: "TRNAMT").amount
        // Under ORIGCURRENCY the amount has been converted already, and under CURRENCY it has not.
        let own = fields["CURRENCY"] == nil ? nil : fields["CURSYM"].flatMap(Currency.init)
        add(fields["TRNTYPE"] == "DEBIT" ? amount.magnitude : .zero - amount, own ?? currency, on: date, to: text)
      } catch let problem as Problem {
        skip("transaction \(index + 1)", label: text, problem)
      }
    }
  }

  /// Each tag, with the text that follows it. Lazy, so that a file past the limit is not read to its end.
  private static func tags(in text: String) -> some Sequence<(String, String)> {
    let sections = text.utf8.contains(UInt8(ascii: "[")) ? text.components(separatedBy: "<![CDATA[") : [text]
    let plain = sections.dropFirst().reduce(into: sections[0]) { plain, section in
      let halves = section.components(separatedBy: "]]>")
      plain += halves[0].replacing("&", with: "&amp;").replacing("<", with: "&lt;") + halves.dropFirst().joined()
    }
    return plain.utf8.split(separator: UInt8(ascii: "<")).lazy.map { piece in
      let name = piece.prefix { $0 != UInt8(ascii: ">") }
      let value = String(decoding: piece[name.endIndex...].dropFirst(), as: UTF8.self).trimmingCharacters(
        in: .whitespacesAndNewlines)
      return (String(decoding: name, as: UTF8.self).uppercased(), value.unescaped)
    }
  }
}
