import Foundation
import Markup
import Runtime

/// An e-mail's body as tidy lines: one for each cell or paragraph, without links and quote marks.
enum MailText {
  private static let mostCharacters = 100_000
  private static let mostMarkupBytes = 4 << 20
  private static let link = TextPattern(#"https?://[^\s>)\]]+"#)
  /// A line that was only wrapped goes on in lower case.
  private static let wrap = TextPattern(#"(?<=[\p{L},])\n(?=\p{Ll})"#)
  private static let seam = String(UnicodeScalar(UInt8.seam))
  /// As in `12<sup>99</sup>`.
  private static let raisedCents = TextPattern(#"(?<=\d)\#(seam)(?=\d\d(?![.,]?\d))"#)
  private static let seamInNumber = TextPattern(
    #"(?<=\d)\#(seam)(?=[.,])|(?<=\d[.,]|\d\#(seam)[.,])\#(seam)(?=\d)"#
  )

  static func of(plain text: String) -> String {
    let lines = link.replaced(in: text.clipped(to: mostCharacters), with: "")
      .split(whereSeparator: \.isNewline)
      .map { line in
        let unquoted = line.drop { $0 == ">" || $0.isWhitespace }
        return unquoted.split(whereSeparator: \.isWhitespace).joined(separator: " ")
      }
    return wrap.replaced(in: lines.filter { !$0.isEmpty }.joined(separator: "\n"), with: " ")
  }

  static func of(html: String) -> String {
    let document = HTMLDocument(utf8: html.utf8.prefix(mostMarkupBytes))
    var bytes = document.text
    var erasedUpTo = 0
    for element in document.root.descendants where [.s, .del, .strike].contains(element.tag) {
      let struck = element.textRange
      for index in struck.clamped(to: erasedUpTo..<bytes.count) { bytes[index] = .space }
      erasedUpTo = max(erasedUpTo, struck.upperBound)
    }
    let text = String(decoding: bytes, as: UTF8.self).clipped(to: mostCharacters)
    let joined = raisedCents.replaced(in: seamInNumber.replaced(in: text, with: ""), with: ".")
    return of(plain: joined.replacingOccurrences(of: seam, with: " "))
  }
}
