/// Checks JSON strictly and finds its parts without building them, so that a body passes through as
/// bytes.
public struct JSONScanner {
  public struct Malformed: Error, CustomStringConvertible, Equatable {
    public let description: String
  }

  private let bytes: UnsafeBufferPointer<UInt8>
  private let maximumDepth: Int
  private var position = 0

  /// Throws unless `json` is one value in UTF-8, nested at most `maximumDepth` deep and free of NUL
  /// characters.
  public static func check(_ json: [UInt8], maximumDepth: Int) throws {
    _ = try parts(of: json, maximumDepth: maximumDepth)
  }

  /// Where the parts of the outermost value lie: an array's elements, or an object's keys and
  /// values in turn.
  static func parts(of json: [UInt8], maximumDepth: Int) throws -> [Range<Int>] {
    try json.withUnsafeBufferPointer { bytes in
      var scanner = JSONScanner(bytes: bytes, maximumDepth: maximumDepth)
      var parts: [Range<Int>] = []
      try scanner.value(depth: 0, parts: &parts)
      guard scanner.peekPastSpace() == nil else { throw scanner.unexpected }
      return parts
    }
  }

  private var unexpected: Malformed {
    Malformed(
      description: position < bytes.count
        ? "it is not JSON from byte \(position) on" : "the JSON ends too early"
    )
  }

  private mutating func value(depth: Int, parts: inout [Range<Int>]) throws {
    let first = peekPastSpace()
    let start = position
    switch first {
    case UInt8(ascii: "{"): try container(closing: "}", depth: depth + 1, parts: &parts)
    case UInt8(ascii: "["): try container(closing: "]", depth: depth + 1, parts: &parts)
    case UInt8(ascii: "\""): try string()
    case UInt8(ascii: "t"): try word("true")
    case UInt8(ascii: "f"): try word("false")
    case UInt8(ascii: "n"): try word("null")
    default: try number()
    }
    if depth == 1 { parts.append(start..<position) }
  }

  private mutating func container(
    closing: Unicode.Scalar,
    depth: Int,
    parts: inout [Range<Int>]
  ) throws {
    guard depth <= maximumDepth else {
      throw Malformed(description: "it is nested more than \(maximumDepth) levels deep")
    }
    position += 1
    if takeAfterSpace(closing) { return }
    repeat {
      if closing == "}" {
        guard peekPastSpace() == UInt8(ascii: "\"") else { throw unexpected }
        try value(depth: depth, parts: &parts)
        guard takeAfterSpace(":") else { throw unexpected }
      }
      try value(depth: depth, parts: &parts)
    } while takeAfterSpace(",")
    guard takeAfterSpace(closing) else { throw unexpected }
  }

  private mutating func string() throws {
    position += 1
    let start = position
    var seenBits: UInt8 = 0
    while true {
      seenBits |= skipPlainText()
      if take("\"") { break }
      guard take("\\") else { throw unexpected }
      try escape()
    }
    let isASCII = UTF8.isASCII(seenBits)
    guard isASCII || String(validating: bytes[start..<position], as: UTF8.self) != nil else {
      throw Malformed(description: "the text at byte \(start) is not UTF-8")
    }
  }

  /// Goes on to the next quote, backslash or control character. Gives all bits that it met.
  private mutating func skipPlainText() -> UInt8 {
    var seenBits: UInt8 = 0
    var end = position
    while end < bytes.count {
      let byte = bytes[end]
      if byte < UInt8(ascii: " ") || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") {
        break
      }
      seenBits |= byte
      end += 1
    }
    position = end
    return seenBits
  }

  private mutating func escape() throws {
    guard take("u") else {
      guard position < bytes.count, #""\/bfnrt"#.utf8.contains(bytes[position]) else {
        throw unexpected
      }
      position += 1
      return
    }
    let unit = try codeUnit()
    guard unit != 0 else { throw Malformed(description: "it holds a NUL character") }
    guard UTF16.isSurrogate(unit) else { return }
    guard UTF16.isLeadSurrogate(unit), take("\\"), take("u"), try UTF16.isTrailSurrogate(codeUnit())
    else {
      throw Malformed(description: "it holds half a character before byte \(position)")
    }
  }

  private mutating func codeUnit() throws -> UInt16 {
    let digits = bytes[position...].prefix(4).compactMap {
      Character(Unicode.Scalar($0)).hexDigitValue
    }
    guard digits.count == 4 else { throw unexpected }
    position += 4
    return digits.reduce(0) { $0 * 16 + UInt16($1) }
  }

  private mutating func number() throws {
    _ = take("-")
    if !take("0") { try digits() }
    if take(".") { try digits() }
    if take("e") || take("E") {
      _ = take("+") || take("-")
      try digits()
    }
  }

  private mutating func digits() throws {
    let start = position
    while position < bytes.count, ("0"..."9").contains(Unicode.Scalar(bytes[position])) {
      position += 1
    }
    guard position > start else { throw unexpected }
  }

  private mutating func word(_ word: String) throws {
    guard word.unicodeScalars.allSatisfy({ take($0) }) else { throw unexpected }
  }

  private mutating func peekPastSpace() -> UInt8? {
    while take(" ") || take("\n") || take("\r") || take("\t") {}
    return position < bytes.count ? bytes[position] : nil
  }

  private mutating func takeAfterSpace(_ character: Unicode.Scalar) -> Bool {
    peekPastSpace() != nil && take(character)
  }

  private mutating func take(_ character: Unicode.Scalar) -> Bool {
    guard position < bytes.count, bytes[position] == UInt8(ascii: character) else { return false }
    position += 1
    return true
  }
}
