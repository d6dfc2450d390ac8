import Markup

/// JSON as pages write it, and JavaScript's object literals: comments, single quotes, bare keys,
/// stray commas and raw line breaks are all taken. What cannot be read is left out, and what came
/// before it is kept.
enum LooseJSON {
  case object([(key: Bytes, value: LooseJSON)])
  case array([LooseJSON])
  /// Still escaped, since most strings are never looked at.
  case string(Bytes)
  /// A number, `true`, or any other expression.
  case bare(Bytes)

  /// Reads the value at the start of the text, and ignores what follows it.
  init?(_ text: Bytes) {
    var parser = LooseJSONParser(text)
    guard let value = parser.value() else { return nil }
    self = value
  }

  subscript(key: StaticString) -> LooseJSON? {
    guard case .object(let members) = self else { return nil }
    return members.first { $0.key.is(key) && !$0.value.isNull }?.value
  }

  /// The value of the first of these keys that is there.
  func first(of keys: StaticString...) -> LooseJSON? { keys.lazy.compactMap { self[$0] }.first }

  var members: [(key: Bytes, value: LooseJSON)] {
    if case .object(let members) = self { members } else { [] }
  }

  /// An array's items; anything else is its own only item.
  var items: [LooseJSON] { if case .array(let items) = self { items } else { [self] } }

  /// A string's or a number's text; of an array, the first item's.
  var text: Bytes? {
    switch self {
    case .string(let raw): raw.isEmpty ? nil : Self.unescaped(raw)
    case .bare(let raw): raw.first?.isDigit == true ? raw : nil
    case .array(let items): items.first?.text
    case .object: self["@value"]?.text
    }
  }

  var flag: Bool? {
    guard case .bare(let raw) = self, raw.is("true") || raw.is("false") else { return nil }
    return raw.is("true")
  }

  private var isNull: Bool { if case .bare(let raw) = self { raw.is("null") } else { false } }

  private static func unescaped(_ raw: Bytes) -> Bytes {
    guard raw.find(byte: UInt8(ascii: "\\")) != nil else { return raw }
    var result = Bytes()
    var rest = raw
    while let byte = rest.popFirst() {
      guard byte.is("\\"), let code = rest.popFirst() else {
        result.append(byte)
        continue
      }
      switch code {
      case "n", "r", "t", "b", "f": result.append(.space)
      case "u", "x":
        let length = code.is("u") ? 4 : 2
        var units = [UInt16(rest.prefix(length).string, radix: 16) ?? 0xFFFD]
        rest = rest.dropFirst(length)
        if UTF16.isLeadSurrogate(units[0]), rest.begins("\\u") {
          units.append(UInt16(rest.dropFirst(2).prefix(4).string, radix: 16) ?? 0xFFFD)
          rest = rest.dropFirst(6)
        }
        result += String(decoding: units, as: UTF16.self).utf8
      default: result.append(code)
      }
    }
    return result
  }
}
