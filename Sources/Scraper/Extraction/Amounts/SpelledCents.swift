import Markup

/// Cents as they are written for screen readers: `19 dollars and 99 cents`, `$19 and 99 cents`.
struct SpelledCents {
  private static let links: [StaticString] = ["and", "con", "com", "und", "et", "en", "e", "y"]
  private static let names: [StaticString] = ["cent", "pence", "céntimo"]

  let hundredths: Int64
  let end: Int

  /// `start` is the end of the whole amount and its currency.
  init?(at start: Int, in text: Bytes) {
    var rest = text[start...].prefix(32).drop(while: \.isBlank)
    let link = rest.prefix(while: \.isLetter)
    if Self.links.contains(where: link.is) { rest = rest[link.endIndex...].drop(while: \.isBlank) }
    let digits = DigitRun(in: rest, at: rest.startIndex)
    guard (1...2).contains(digits.count) else { return nil }
    let name = rest[digits.end...].drop(while: \.isBlank).prefix { byte in
      byte.isLetter || !byte.isASCII
    }
    guard Self.names.contains(where: name.begins), name.count <= 9 else { return nil }
    hundredths = digits.value
    end = name.endIndex
  }
}
