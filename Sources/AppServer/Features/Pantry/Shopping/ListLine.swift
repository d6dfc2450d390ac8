import API

/// What someone types into the list: "2 l milk", "1,5 kg di farina", "eggs x6".
struct ListLine: Equatable {
  private struct Parts {
    let name: Substring
    let number: Substring
    let unit: Substring?
  }

  private static let fewestLetters = 3
  /// A larger number with no unit is part of the name.
  private static let mostPieces = 99.0

  let name: String
  let amount: PantryQuantity

  /// Nil when it names no quantity.
  init?(_ text: String) {
    guard let parts = Self.parts(of: text) else { return nil }
    guard parts.name.count(where: \.isLetter) >= Self.fewestLetters else { return nil }
    let unitSize = parts.unit.flatMap { Units.size(of: String($0)) }
    let isSmallUnit = unitSize.map { $0 <= 1 } ?? false
    guard let quantity = Self.value(of: parts.number, isSmallUnit: isSmallUnit),
      Limits.quantity.contains(quantity)
    else { return nil }
    let isPieces = unitSize == nil
    if isPieces, quantity > Self.mostPieces { return nil }
    name = String(parts.name)
    amount = PantryQuantity(quantity, isPieces ? nil : parts.unit?.lowercased())
  }

  /// A text that starts with a number is read as in "2 l milk", or not at all.
  private static func parts(of text: String) -> Parts? {
    let pattern =
      /(?i)(?<number>[0-9][0-9.,]{0,9})\s*(?:(?<word>[\p{L}×]+)\.?\s+)?(?:(?:of|di)\s+)?(?<rest>.+)/
    guard let match = text.wholeMatch(of: pattern) else { return partsWithQuantityLast(of: text) }
    if let word = match.word, isUnit(word) {
      return Parts(name: match.rest.drop(while: \.isWhitespace), number: match.number, unit: word)
    }
    // "7up" and "3M tape" have no space, and "2% milk" no word.
    let afterNumber = text[match.number.endIndex...]
    guard afterNumber.first == " " else { return nil }
    return Parts(name: afterNumber.drop(while: \.isWhitespace), number: match.number, unit: nil)
  }

  /// Such as "eggs x6" or "flour 500 g".
  private static func partsWithQuantityLast(of text: String) -> Parts? {
    let pattern =
      #/
      (?i)(?<name>.+?) ,? \s+
      (?: [x×] \s* (?<times>[0-9]{1,2}) | (?<number>[0-9][0-9.,]{0,9}) \s* (?<unit>\p{L}+) )
      /#
    guard let match = text.wholeMatch(of: pattern) else { return nil }
    if let times = match.times { return Parts(name: match.name, number: times, unit: nil) }
    guard let number = match.number, let unit = match.unit, isUnit(unit) else { return nil }
    return Parts(name: match.name, number: number, unit: unit)
  }

  private static func isUnit(_ word: Substring) -> Bool {
    let isMeasure = Units.size(of: String(word)) != nil
    let isTimesSign = ["x", "×"].contains(word.lowercased())
    let meansPieces = Units.ratio(from: String(word), to: nil) != nil
    return isMeasure || isTimesSign || meansPieces
  }

  /// Nobody buys 1.250 grams, nor 1,250 kilos, so the unit tells what three digits after a mark
  /// mean.
  private static func value(of number: Substring, isSmallUnit: Bool) -> Double? {
    let groups = number.split(omittingEmptySubsequences: false) { $0 == "." || $0 == "," }
    guard groups.count <= 2 else { return nil }
    let isGrouped = isSmallUnit && groups.last?.count == 3 && groups[0] != "0"
    return Double(groups.joined(separator: isGrouped ? "" : "."))
  }
}
