import API
import Foundation
import Imports
import Money

/// An amount in an e-mail, with the words round it.
struct MailPrice {
  private static let mostInOneMail = 500
  private static let code = "(?:\(Currency.all.map(\.code).joined(separator: "|")))"
  private static let symbol =
    #"(?:(?:US|CA|AU|NZ|HK|NT|MX|Mex|[ACRS])?\$|[€£¥₹₪₩₺₽₴₱₫฿]"#
    + #"|\b(?:S/|Rs\b\.?|kr\b\.?|zł|Kč|(?i:euros?)\b))"#
  private static let unit = #"(?:\#(symbol)|(?<![A-Za-z])(?=[A-Z]{3}(?![A-Za-z]))\#(code))"#
  private static let digits =
    #"\d{1,3}(?:[ '’]\d{3}){1,4}(?:[.,]\d\d)?(?!\d)|\d(?:[\d.,]{0,14}\d)?"#
  private static let unitFirst = #"\#(unit)(?: ?\#(unit))?\)?\s?(?:\#(digits))(?: ?\(?\#(code)\b)?"#
  /// In "2 € 5,00" the first number is a quantity.
  private static let unitLast =
    #"(?<![\d.,])(?!\d{1,3} \#(unit) ?\d)(?:\#(digits))(?:,-)? ?\#(unit)(?!\d)(?: ?\#(code)\b)?"#
  /// No part of a date, a time or a measure.
  private static let withoutUnit =
    #"(?<![\d.,/:-])\d[\d.,]{0,11}[.,]\d\d(?![.,/:-]?\d| ?%| ?\p{Ll})"#
  private static let price = TextPattern("\(unitFirst)|\(unitLast)|\(withoutUnit)")
  private static let number = TextPattern(digits)
  private static let anyCode = TextPattern(#"(?<![A-Za-z])\#(code)(?![A-Za-z])"#)
  private static let statedCode = TextPattern(
    #"(?i:\b(?:currency|währung|valuta|devise|moneda|moeda|(?:prices|amounts?|total)(?: are)?(?: in)?))"#
      + #":?\s\(?(\#(code))\b"#
  )
  private static let sentenceEnd = TextPattern(#"(?<=\p{L}{5})[.!?] |[!?] "#)

  let range: Range<String.Index>
  let number: String
  /// A code, a symbol or nothing.
  let unit: String
  /// What it is called, or the start of its sentence.
  let label: PlainWords
  /// The rest of its line.
  let ending: String

  /// None where there are too many, as the first ones may lack the total.
  static func all(in text: String) -> [MailPrice] {
    let found = price.matches(in: text)
    guard found.count <= mostInOneMail else { return [] }
    return found.indices.map { index in
      let start = index == 0 ? text.startIndex : found[index - 1].range.upperBound
      let range = found[index].range
      return MailPrice(found[index], after: text[start..<range.lowerBound], in: text)
    }
  }

  /// As in "All prices are in CAD" or "Total (CAD)".
  static func currency(statedIn text: String) -> Currency? {
    statedCode.first(in: text).flatMap { Currency($0.capture) }
  }

  private init(_ match: TextPattern.Match, after before: Substring, in text: String) {
    range = match.range
    number = Self.number.first(in: match.capture)?.capture ?? ""
    let symbol = match.capture.filter {
      !$0.isNumber && !$0.isWhitespace && !".,'’-()".contains($0)
    }
    let isEuro = symbol.lowercased().hasPrefix("euro")
    unit = Self.anyCode.first(in: match.capture)?.capture ?? (isEuro ? "EUR" : symbol)
    label = Self.label(in: before)
    ending = String(text[range.upperBound...].prefix(100).prefix { $0 != "\n" })
  }

  /// The last line with words. A remark in brackets belongs to the line above it.
  private static func label(in before: Substring) -> PlainWords {
    let lines = before.suffix(200).split(separator: "\n").suffix(3)
    let worded = lines.filter { $0.contains(where: \.isLetter) }
    let isRemark = worded.last?.first == "("
    let line = worded.suffix(isRemark ? 2 : 1).joined(separator: " ")
    let start = sentenceEnd.matches(in: line).last?.range.upperBound ?? line.startIndex
    return PlainWords(String(line[start...]))
  }

  /// For comparing and adding, whatever the marks are.
  var hundredths: Int {
    let decimals = number.reversed().prefix(while: \.isNumber).count
    let digits = Int(number.filter(\.isNumber).prefix(15)) ?? 0
    guard decimals < number.count, decimals < 3 else { return digits * 100 }
    return decimals == 1 ? digits * 10 : digits
  }

  var isZero: Bool { hundredths == 0 }

  /// `country` is the sender's, and tells whose dollars or crowns are meant.
  func money(stated: [Currency], country: String?, home: Currency) throws -> Money {
    let local = Currency.all.filter { currency in
      !unit.isEmpty && currency.code.prefix(2).lowercased() == country
    }
    // A total has no thousandths, so three digits after a mark are thousands.
    var options = ImportOptions()
    let hasThousandths = Currency(unit)?.decimals == 3
    options.decimalMark = number.contains(",") == hasThousandths ? .comma : .point
    let format = AmountFormat([number], options: options)
    let price = try WrittenPrice("\(unit) \(number)", column: "total", format: format)
    return try price.money(preferring: stated + local + [home]).rounded
  }
}
