import API
import Foundation
import Imports
import Localization
import MailFormat
import Markup
import Money

extension Statement {
  /// It starts with a header field or a mailbox's separator, and names a sender.
  static func isMail(_ bytes: [UInt8]) -> Bool {
    let byteOrderMark: Character = "\u{feff}"
    let start = String(decoding: bytes.prefix(64 << 10), as: UTF8.self).lowercased()
    let head = start.drop { $0 == byteOrderMark || $0.isWhitespace }
    let afterFieldName = head.drop { $0.isLetter || $0.isNumber || $0 == "-" }
    guard head.hasPrefix("from ") || afterFieldName.first == ":" else { return false }
    let lines = head.split(whereSeparator: \.isNewline)
    return lines.contains { line in line.hasPrefix("from:") && line.contains("@") }
  }

  /// One e-mail, or a mailbox of them.
  mutating func readMail(_ bytes: [UInt8]) throws {
    // GMime knows no line end without a line feed.
    let hasLineFeed = bytes.contains(.lineFeed)
    let lines = hasLineFeed ? bytes : bytes.replacing([.carriageReturn], with: [.lineFeed])
    guard let mails = ReceivedMail.all(in: lines, limit: Self.mostRows + 1) else {
      throw Problem.unreadable(.mailTooComplex)
    }
    guard !mails.isEmpty else { throw Problem.unreadable(.notMail) }
    try expect(rows: mails.count)
    for (index, mail) in mails.enumerated() {
      try Task.checkCancellation()
      do {
        let found = try Receipt.all(in: mail, options: options, home: homeCurrency)
        if found.contains(where: \.assumesCurrency) { assumptions.insert(.homeCurrency) }
        receipts += found
      } catch let problem as Problem {
        skip(LocalizedText("e-mail {number}", ["number": index + 1]), label: mail.subject, problem)
      }
    }
  }
}
