import Markup

struct LooseJSONParser {
  private static let maximumDepth = 48

  private let text: Bytes
  private(set) var position: Int
  private var depth = 0
  /// Bounds the memory that one script can take.
  private var valuesLeft = 150_000

  init(_ text: Bytes) {
    self.text = text
    position = text.startIndex
  }

  mutating func value() -> LooseJSON? {
    skipBlanks()
    valuesLeft -= 1
    guard position < text.endIndex, valuesLeft > 0, depth < Self.maximumDepth else {
      position = text.endIndex
      return nil
    }
    switch text[position] {
    case "{": return object()
    case "[": return array()
    case "\"", "'": return string().map(LooseJSON.string)
    default: return expression().map(LooseJSON.bare)
    }
  }

  private mutating func object() -> LooseJSON {
    var members: [(key: Bytes, value: LooseJSON)] = []
    position += 1
    depth += 1
    while hasMore() {
      let key =
        text[position].is("\"") || text[position].is("'") ? string() : expression(isKey: true)
      skipBlanks()
      guard text[at: position].is(":") else { continue }
      position += 1
      if let value = value(), let key { members.append((key, value)) }
    }
    depth -= 1
    return .object(members)
  }

  private mutating func array() -> LooseJSON {
    var items: [LooseJSON] = []
    position += 1
    depth += 1
    while hasMore() {
      if let item = value() { items.append(item) }
    }
    depth -= 1
    return .array(items)
  }

  /// Steps over commas, and over the closing bracket when there is nothing more.
  private mutating func hasMore() -> Bool {
    while true {
      skipBlanks()
      guard position < text.endIndex else { return false }
      switch text[position] {
      case ",", ";": position += 1
      case "}", "]", ")":
        position += 1
        return false
      default: return true
      }
    }
  }

  /// Nil when the text ends first, since half a number is a wrong number.
  private mutating func string() -> Bytes? {
    let quote = text[position]
    let start = position + 1
    position = start
    while let end = text[position...].find(byte: quote) {
      position = end + 1
      var slashes = 0
      while text[end - slashes - 1].is("\\") { slashes += 1 }
      guard slashes.isMultiple(of: 2) else { continue }
      // A quote that nothing structural follows is part of the string, as in `"a 24" screen"`.
      var next = position
      while next < text.endIndex, text[next].isBlank { next += 1 }
      switch text[at: next] {
      case ",", ":", "}", "]", ")", ";", "+", "/", 0: return text[start..<end]
      case quote where next > position: return text[start..<end]
      default: continue
      }
    }
    position = text.endIndex
    return nil
  }

  private mutating func expression(isKey: Bool = false) -> Bytes? {
    let start = position
    var nesting = 0
    while position < text.endIndex {
      switch text[position] {
      case "(", "[", "{": nesting += 1
      case ")", "]", "}":
        if nesting == 0 { return text[start..<position].trimmed }
        nesting -= 1
      case ",", ";", "\n": if nesting == 0 { return text[start..<position].trimmed }
      case ":": if nesting == 0, isKey { return text[start..<position].trimmed }
      default: break
      }
      position += 1
    }
    return nil
  }

  private mutating func skipBlanks() {
    while position < text.endIndex {
      if text[position].isBlank {
        position += 1
      } else if text[position].is("/"), text[at: position + 1].is("/") {
        position = text[position...].find(byte: .lineFeed) ?? text.endIndex
      } else if text[position].is("/"), text[at: position + 1].is("*") {
        position = text[position...].after("*/")?.startIndex ?? text.endIndex
      } else {
        return
      }
    }
  }
}
