import Foundation
import Markup

extension String {
  private static let padding = CharacterSet.whitespacesAndNewlines.union(["\u{feff}", "\u{200b}"])

  /// Without its padding, and without what keeps a spreadsheet from taking it for a number or a
  /// formula.
  var tidiedCell: String {
    // Trimming is slow, and most cells have nothing to trim.
    let isBare = [utf8.first, utf8.last].allSatisfy { $0?.isVisibleASCII ?? true }
    var text = isBare ? self : trimmingCharacters(in: Self.padding)
    if text.unicodeScalars.contains("\u{a0}") { text.replace("\u{a0}", with: " ") }
    if let value = text.valueInWideDigits { return value }
    let isQuotedFormula = text.hasPrefix("=\"") && text.hasSuffix("\"") && text.count > 2
    if isQuotedFormula { return String(text.dropFirst(2).dropLast()) }
    let isEscapedFormula = text.first == "'" && CSV.looksLikeFormula(text.dropFirst())
    return isEscapedFormula ? String(text.dropFirst()) : text
  }

  /// A number or a date as a Japanese keyboard types it, in ASCII.
  private var valueInWideDigits: String? {
    guard unicodeScalars.contains(where: { $0 >= "０" && $0 <= "９" }) else { return nil }
    let narrow = precomposedStringWithCompatibilityMapping
    return narrow.looksLikeValue ? narrow : nil
  }

  /// Without case, spaces, punctuation and accents.
  var headingKey: String {
    prefix(60).decomposedStringWithCanonicalMapping.lowercased().unicodeScalars
      .filter { $0.properties.isAlphabetic || $0.properties.numericType != nil }.map(String.init)
      .joined()
  }

  /// A link, a date or a number, as no heading is.
  var looksLikeValue: Bool {
    let cell = tidiedCell
    if cell.hasPrefix("http://") || cell.hasPrefix("https://") {
      return !cell.utf8.contains(where: ";\t|".utf8.contains)
    }
    guard cell.utf8.count <= 60, cell.utf8.contains(where: \.isDigit) else {
      return false
    }
    guard !cell.utf8.contains(where: ";\t|\"".utf8.contains) else { return false }
    // Letters that lead straight into a whole number make a heading, such as Ref1.
    let isNumbered = cell.first?.isLetter == true && cell.allSatisfy { $0.isLetter || $0.isNumber }
    let isNumber =
      AmountFormat.digits(in: cell) != nil && cell.count(where: \.isLetter) <= 3 && !isNumbered
    return isNumber || DateFormat.looksLikeDate(cell)
  }
}

extension UInt8 {
  public static let carriageReturn = UInt8(ascii: "\r")
  static let quote = UInt8(ascii: "\"")

  var isVisibleASCII: Bool { (UInt8(ascii: "!")...UInt8(ascii: "~")).contains(self) }
}
