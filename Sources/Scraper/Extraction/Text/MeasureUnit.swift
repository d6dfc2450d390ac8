import Markup

/// Reads the measure that an amount is the price of: `€4.20 / 100 g`, `1 kg = €42` or `Price per
/// kg: €42`.
enum MeasureUnit {
  static func beside(_ amount: Range<Int>, in text: [UInt8]) -> String? {
    following(text[amount.upperBound...].prefix(32))
      ?? preceding(text[..<amount.lowerBound].suffix(24))
  }

  private static func following(_ text: Bytes) -> String? {
    let words = Bytes(text.plain.utf8).drop(while: "* ".utf8.contains)
    guard let link = links.first(where: words.begins) else { return nil }
    return measure(at: words.dropFirst(link.utf8CodeUnitCount).trimmed)
  }

  private static func preceding(_ text: Bytes) -> String? {
    guard let line = text.lines.last else { return nil }
    let words = Bytes(line.plain.utf8)
    var label = words.dropLast().trimmed
    if words.ends(with: ":") {
      return links.compactMap(label.after).map(\.trimmed).firstResult(of: measure)
    }
    guard words.ends(with: "=") else { return nil }
    if let border = label.lastIndex(where: "(:|".utf8.contains) { label = label[(border + 1)...] }
    return measure(at: label.drop { !$0.isDigit })
  }

  /// A known unit with the number before it, if the text starts with them.
  private static func measure(at text: Bytes) -> String? {

    let rest = text.drop { byte in byte.isDigit || byte == .space }
    for unit in units where rest.begins(unit) {
      let end = rest.startIndex + unit.utf8CodeUnitCount
      let wordGoesOn = rest[at: end].isLetter || rest[at: end].startsTwoByteLetter
      if !wordGoesOn { return text[..<end].string }
    }
    return nil
  }

  private static let links: [StaticString] = [
    "/", "per ", "pro ", "je ", "le ", "au ", "al ", "el ", "por ", "par ", "za ", "за ",
  ]

  private static let units: [StaticString] = [
    "kg", "g", "gr", "gram", "gramm", "kilo", "kilogram", "kilogramm", "l", "lt", "ltr", "litre",
    "liter", "litro",
    "ml",
    "cl", "fl oz", "fl. oz", "fluid ounce", "oz", "ounce", "lb", "pound", "count", "ct", "m²", "m2",
    "qm", "m", "meter",
    "metre", "sq ft", "sq. ft", "ft", "foot", "wash", "load", "sheet", "sheets", "serving", "item",
    "unit", "unità",
    "unité",
    "unidad", "unidade", "stück", "stk", "stuk", "adet", "piece", "pièce", "pezzo", "кг", "г", "л",
    "мл", "個", "本", "枚",
  ]
}
