import API
import Foundation
import Money

/// Reads a column of amounts. Whether `1.234` is about one or about a thousand is told by the
/// column's other values, or by the user; it is never guessed.
public struct AmountFormat: Sendable {
  private struct Parts {
    var digits: String
    var isNegative: Bool
    var currency: Currency?
  }

  private static let symbols = [
    "€": "EUR", "£": "GBP", "₹": "INR", "US$": "USD", "R$": "BRL", "CA$": "CAD", "A$": "AUD",
    "zł": "PLN", "Kč": "CZK",
    "₺": "TRY", "₩": "KRW", "₽": "RUB", "₴": "UAH", "₪": "ILS", "円": "JPY",
  ]
  /// Several currencies are written so.
  private static let vagueSymbols: Set = ["", "$", "¥", "￥", "kr", "kr.", "Fr.", "R"]

  /// Nil where neither the numbers nor the user say.
  public let mark: ImportOptions.DecimalMark?
  /// Some of the numbers cannot be read without a `mark`.
  public let isInDoubt: Bool
  private let isInCents: Bool
  private var decimalMark: Character? { mark.map { $0 == .point ? "." : "," } }

  public init(_ values: [String], options: ImportOptions) {
    let numbers = values.compactMap { Self.digits(in: $0)?.text }
    let marked = numbers.filter { $0.contains(where: \.isNumberMark) }
    // A nil stands for the numbers that do not show their mark, such as 1,299.
    let evidence = Set(marked.map(Self.evidentMark))
    let shown = evidence.compactMap(\.self)
    if let chosen = options.decimalMark {
      mark = chosen
    } else if shown.count == 1 {
      mark = shown[0] == "." ? .point : .comma
    } else {
      mark = nil
    }
    isInDoubt = mark == nil && evidence.contains(nil)
    isInCents = options.scale == .cents
  }

  /// The cell with its number written plainly, and whatever stands round it as it is.
  func rewritten(_ cell: String) -> String? {
    guard let digits = Self.digits(in: cell), let amount = try? read(digits.text, column: "").amount
    else { return nil }
    let text = amount.description
    let hasDecimals = text.contains(".")
    return cell.replacingCharacters(
      in: digits.range,
      with: hasDecimals ? amount.text(minimumDecimals: 2) : text
    )
  }

  /// `column` names the cell in a complaint. The currency is nil unless the cell names one beyond
  /// doubt.
  public func read(_ text: String, column: String) throws -> (amount: Amount, currency: Currency?) {
    let (amount, currency) = try readAsWritten(text, column: column)
    return (isInCents ? Amount(millionths: amount.millionths / 100) : amount, currency)
  }

  private func readAsWritten(_ text: String, column: String) throws -> (Amount, Currency?) {
    let unreadable = Problem.unreadable(
      .notAnAmount(text: text),
      detail: "The \(column) \"\(text)\" is not an amount."
    )
    if let amount = Self.scientific(text) { return (amount, nil) }
    guard let parts = Self.parts(of: text) else { throw unreadable }
    let hasMark = parts.digits.contains(where: \.isNumberMark)
    let assumedMark = hasMark ? decimalMark : "."
    guard let mark = Self.evidentMark(in: parts.digits) ?? assumedMark else {
      let doubt = "The \(column) \"\(text)\" could have three decimals or be in the thousands."
      throw Problem.asking(
        .decimalMark,
        .unclearDecimalMark(text: text),
        detail: "\(doubt) Say which mark the file uses for decimals"
      )
    }
    let halves = parts.digits.split(separator: mark, omittingEmptySubsequences: false)
    let groups = halves[0].split(omittingEmptySubsequences: false) { !$0.isNumber }
    let sign = parts.isNegative ? "-" : ""
    let whole = "0" + groups.joined()
    let plain = ([whole] + halves.dropFirst().map(String.init)).joined(separator: ".")
    guard Self.areThousands(groups), let amount = Amount(sign + plain) else { throw unreadable }
    return (amount, parts.currency)
  }

  /// Indian grouping has twos before the last three.
  private static func areThousands(_ groups: [Substring]) -> Bool {
    if groups.count == 1 { return true }
    guard (1...3).contains(groups[0].count), groups.last?.count == 3 else { return false }
    return groups.dropFirst().allSatisfy { (2...3).contains($0.count) }
  }

  /// Such as a spreadsheet's `1.2995E+03`.
  private static func scientific(_ text: String) -> Amount? {
    guard text.contains(where: "eE".contains),
      let match = text.wholeMatch(of: /(-?[0-9])[.,]?([0-9]*)[eE]([-+]?[0-9]{1,2})/)
    else { return nil }
    let (_, leadingDigit, decimals, exponent) = match.output
    guard let number = Decimal(string: "\(leadingDigit).\(decimals)0e\(exponent)") else {
      return nil
    }
    return Amount(number.description)
  }

  /// The decimal mark, where this number alone shows it.
  private static func evidentMark(in digits: String) -> Character? {
    let marks = digits.filter(\.isNumberMark)
    guard let last = marks.last, let place = digits.lastIndex(of: last) else { return nil }
    let hasBothMarks = Set(marks).count == 2
    if hasBothMarks { return last }
    // A mark that repeats groups the thousands, so the other one is for decimals.
    if marks.count > 1 { return last == "." ? "," : "." }

    let whole = digits[..<place]
    let decimals = digits[place...].dropFirst()
    let couldGroupThousands =
      decimals.count == 3 && (1...3).contains(whole.count) && whole.first != "0"
    return couldGroupThousands ? nil : last
  }

  /// The one number in a text, with a space for whatever else than a mark groups its digits.
  static func digits(in text: String) -> (text: String, range: ClosedRange<String.Index>)? {
    guard var first = text.firstIndex(where: \.isASCIIDigit),
      let last = text.lastIndex(where: \.isASCIIDigit)
    else {
      return nil
    }
    let before = text[..<first]
    // The point of ".50" belongs to the number, and that of "Fr.50" does not.
    let endsAbbreviation = before.dropLast().last?.isLetter ?? false
    if let mark = before.last, mark.isNumberMark, !endsAbbreviation {
      first = text.index(before: first)
    }
    // A file that was once saved in the wrong encoding has U+FFFD for its ’ or its no-break space.
    let digits = text[first...last].map { character in
      character.isWhitespace || "'’\u{fffd}".contains(character) ? " " : character
    }
    guard digits.allSatisfy({ $0.isASCIIDigit || "., ".contains($0) }) else { return nil }
    return (String(digits), first...last)
  }

  private static func parts(of text: String) -> Parts? {
    guard let (digits, range) = digits(in: text) else { return nil }
    let first = range.lowerBound
    let last = range.upperBound
    // "80,-" is a whole amount in much of Europe, and no minus.
    var after = text[last...].dropFirst()
    for noCents in [",-", ".-", ".–"] where !after.isEmpty { after.replace(noCents, with: "") }
    let around = (text[..<first] + after).filter { !$0.isWhitespace }
    let symbol = String(around.filter { !"-−–+()".contains($0) })
    let currency = Currency(symbols[symbol] ?? symbol)
    guard currency != nil || vagueSymbols.contains(symbol) else { return nil }
    // Some banks write the reversal of a charge with a second minus.
    let minuses = around.count(where: "-−–".contains)
    let isBracketed = minuses == 0 && around.contains("(")
    return Parts(digits: digits, isNegative: minuses == 1 || isBracketed, currency: currency)
  }
}

extension Character {
  var isASCIIDigit: Bool { isASCII && isNumber }
  /// Either may stand before the decimals or between the thousands.
  fileprivate var isNumberMark: Bool { self == "." || self == "," }
}

extension Bool {
  /// Nil for a cell that says neither.
  public init?(yesOrNo text: String) {
    switch text.lowercased() {
    case "1", "1.0", "true", "yes", "y", "t", "x", "on", "enabled": self = true
    case "sì", "sí", "si", "vero", "ja", "oui": self = true
    case "0", "0.0", "false", "no", "n", "f", "off", "disabled": self = false
    case "falso", "nein", "non", "nee": self = false
    default: return nil
    }
  }

  public init(cell text: String, column: String) throws {
    guard let answer = Bool(yesOrNo: text) else {
      throw Problem.unreadable(
        .notYesOrNo(text: text),
        detail: "The \(column) \"\(text)\" is neither yes nor no."
      )
    }
    self = answer
  }
}
