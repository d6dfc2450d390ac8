/// Rewrites the character references that browsers know and libxml2 does not, as far as prices are
/// written with them.
enum CharacterReferences {
  private static let plain: [(name: StaticString, byte: UInt8)] = [
    ("&quot;", 34), ("&amp;", 38), ("&lt;", 60), ("&gt;", 62), ("&#34;", 34), ("&#39;", 39),
    ("&#039;", 39),
    ("&#x27;", 39), ("&#x2F;", 47),
  ]

  static func translate(in markup: inout [UInt8]) {
    var result: [UInt8] = []
    var copied = 0
    var position = 0
    while let start = markup[position...].find(byte: UInt8(ascii: "&")) {
      position = start + 1
      guard let (end, scalar) = reference(at: position, in: markup[...]) else { continue }
      result += markup[copied..<start]
      result += "&#\(scalar.value);".utf8
      copied = end
      position = end
    }
    if copied > 0 { markup = result + markup[copied...] }
  }

  /// Whether a value has no references but those of markup's own characters. Links, JSON and
  /// templates in attributes are full of these, and libxml2 is slow on them.
  static func areAllPlain(in value: UnsafeBufferPointer<UInt8>) -> Bool {
    var position = 0
    while let start = value.next("&", from: position) {
      guard let plain = plainReference(at: start, in: value) else { return false }
      position = start + plain.length
    }
    return true
  }

  static func appendPlain(_ value: Bytes, to result: inout [UInt8]) {
    value.withUnsafeBufferPointer { value in
      var position = 0
      while let start = value.next("&", from: position),
        let plain = plainReference(at: start, in: value)
      {
        result += UnsafeBufferPointer(rebasing: value[position..<start])
        result.append(plain.byte)
        position = start + plain.length
      }
      result += UnsafeBufferPointer(rebasing: value[position...])
    }
  }

  private static func plainReference(
    at start: Int,
    in value: UnsafeBufferPointer<UInt8>
  ) -> (byte: UInt8, length: Int)? {
    func stands(_ name: StaticString) -> Bool {
      let length = name.utf8CodeUnitCount
      return start + length <= value.count
        && (1..<length).allSatisfy { value[start + $0] == name.utf8Start[$0] }
    }
    if let (name, byte) = plain.first(where: { stands($0.name) }) {
      return (byte, name.utf8CodeUnitCount)
    }
    // In a link, `&size=2` is a parameter.
    let next = value[(start + 1)...].first { !$0.isLetter && !$0.isDigit && !$0.is("_") }
    guard let next, next.is("=") else { return nil }
    return (UInt8(ascii: "&"), 1)
  }

  private static func reference(
    at start: Int,
    in markup: Bytes
  ) -> (end: Int, scalar: Unicode.Scalar)? {
    if markup[at: start].is("#") { return windowsCharacter(at: start + 1, in: markup) }
    let name = markup[start...].prefix(20).prefix(while: \.isLetter)
    if markup[at: name.endIndex].is(";") {
      return named.first { $0.name.utf8CodeUnitCount == name.count && name.holds($0.name) }
        .map { (name.endIndex + 1, $0.scalar) }
    }
    // In a link, `&pound=1` is a parameter.
    guard !markup[at: name.endIndex].is("=") else { return nil }
    return withoutSemicolon.first { name.is($0.name) }.map { (name.endIndex, $0.scalar) }
  }

  /// The numbers from 128 to 159 are read as in Windows-1252.
  private static func windowsCharacter(
    at start: Int,
    in markup: Bytes
  ) -> (end: Int, scalar: Unicode.Scalar)? {
    let isHexadecimal = markup[at: start].lowercased.is("x")
    let first = isHexadecimal ? start + 1 : start
    let digits = markup[first...].prefix(8).prefix { byte in
      byte.isDigit || (isHexadecimal && "abcdef".utf8.contains(byte.lowercased))
    }
    let controls = 128..<160
    guard let number = Int(digits.string, radix: isHexadecimal ? 16 : 10) else { return nil }
    guard controls.contains(number) else { return nil }
    let end = markup[at: digits.endIndex].is(";") ? digits.endIndex + 1 : digits.endIndex
    return (end, windows[number - controls.lowerBound])
  }

  private static let windows = Array("€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ".unicodeScalars)

  private static let withoutSemicolon: [(name: StaticString, scalar: Unicode.Scalar)] = [
    ("nbsp", "\u{A0}"), ("pound", "£"), ("yen", "¥"), ("cent", "¢"),
  ]

  private static let named: [(name: StaticString, scalar: Unicode.Scalar)] = [
    ("dollar", "$"), ("comma", ","), ("period", "."), ("colon", ":"), ("semi", ";"),
    ("percnt", "%"), ("plus", "+"),
    ("sol", "/"), ("bsol", "\\"), ("lpar", "("), ("rpar", ")"), ("lsqb", "["), ("rsqb", "]"),
    ("lbrack", "["),
    ("rbrack", "]"), ("lcub", "{"), ("rcub", "}"), ("lbrace", "{"), ("rbrace", "}"), ("ast", "*"),
    ("num", "#"),
    ("equals", "="), ("excl", "!"), ("quest", "?"), ("commat", "@"), ("lowbar", "_"), ("vert", "|"),
    ("verbar", "|"),
    ("hyphen", "-"), ("dash", "-"), ("rsquor", "’"), ("Tab", "\t"), ("NewLine", "\n"),
    ("NonBreakingSpace", "\u{A0}"),
    ("ThinSpace", "\u{2009}"), ("hairsp", "\u{200A}"), ("numsp", "\u{2007}"),
    ("puncsp", "\u{2008}"),
    ("ZeroWidthSpace", "\u{200B}"), ("NoBreak", "\u{2060}"), ("QUOT", "\""), ("AMP", "&"),
  ]
}
