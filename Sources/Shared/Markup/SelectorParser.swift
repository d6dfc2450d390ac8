public struct SelectorError: Error, CustomStringConvertible {
  public let description: String
}

extension Selector {
  public init(_ text: String) throws(SelectorError) {
    guard text.utf8.count <= 1000 else {
      throw SelectorError(description: "The selector is longer than 1000 bytes.")
    }
    var parser = SelectorParser(rest: Bytes(text.utf8))
    self = try parser.list()
    guard parser.rest.isEmpty else { throw parser.expected("its end") }
  }
}

private struct SelectorParser {
  var rest: Bytes
  var stepCount = 0

  mutating func list() throws(SelectorError) -> Selector {
    var alternatives: [[Selector.Step]] = []
    repeat {
      var steps: [Selector.Step] = [(.descendant, try compound())]
      while let combinator = combinator() { steps.append((combinator, try compound())) }
      alternatives.append(steps)
    } while take(",")
    return Selector(alternatives: alternatives)
  }

  func expected(_ what: String) -> SelectorError {
    let place = rest.isEmpty ? "at its end" : "at \"\(rest.prefix(20).string)\""
    return SelectorError(description: "The selector is not valid: expected \(what) \(place).")
  }

  private mutating func combinator() -> Selector.Combinator? {
    let hadSpace = rest.first?.isBlank == true
    skipSpace()
    guard let next = rest.first, !next.is(","), !next.is(")") else { return nil }
    if take(">") { return .child }
    if take("+") { return .next }
    if take("~") { return .later }
    return hadSpace ? .descendant : nil
  }

  private mutating func compound() throws(SelectorError) -> [Selector.Test] {
    stepCount += 1
    guard stepCount <= 32 else {
      throw SelectorError(description: "The selector has more than 32 steps.")
    }
    skipSpace()
    var tests: [Selector.Test] = []
    let isUniversal = take("*")
    if !isUniversal, let name = try? identifier() { tests.append(.name(name.string.lowercased())) }
    while true {
      if take("#") {
        tests.append(
          .attribute(name: Bytes("id".utf8), comparison: UInt8(ascii: "="), value: try identifier())
        )
      } else if take(".") {
        tests.append(
          .attribute(
            name: Bytes("class".utf8),
            comparison: UInt8(ascii: "~"),
            value: try identifier()
          )
        )
      } else if take("[") {
        tests.append(try attribute())
      } else if take(":") {
        tests.append(try pseudoClass())
      } else if tests.isEmpty, !isUniversal {
        throw expected("a tag, #id, .class or [attribute]")
      } else {
        return tests
      }
    }
  }

  private mutating func attribute() throws(SelectorError) -> Selector.Test {
    skipSpace()
    let name = Bytes(try identifier().map(\.lowercased))
    skipSpace()
    if take("]") { return .attribute(name: name, comparison: nil, value: []) }
    let comparison = rest.first
    guard take("=") || ["~", "^", "$", "*", "|"].contains(where: { take($0) }) && take("=") else {
      throw expected("=")
    }
    skipSpace()
    let value: Bytes
    if let quote = rest.first, quote.is("\"") || quote.is("'") {
      value = rest.dropFirst().prefix { $0 != quote }
      rest = rest.dropFirst(value.count + 2)
    } else {
      value = try identifier()
    }
    skipSpace()
    guard take("]") else { throw expected("]") }
    return .attribute(name: name, comparison: comparison, value: value)
  }

  private mutating func pseudoClass() throws(SelectorError) -> Selector.Test {
    let name = try identifier().string.lowercased()
    var step = 0
    var offset = 1
    switch name {
    case "first-child", "last-child", "first-of-type", "last-of-type": break
    case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
      (step, offset) = try formula()
    case "not":
      guard take("(") else { throw expected("(") }
      let inner = try list()
      guard take(")") else { throw expected(")") }
      return .not(inner)
    default: throw SelectorError(description: "The selector uses :\(name), which is not supported.")
    }
    return .position(
      step: step,
      offset: offset,
      ofType: name.hasSuffix("type"),
      fromEnd: name.contains("last")
    )
  }

  private mutating func formula() throws(SelectorError) -> (step: Int, offset: Int) {
    guard take("("), let end = rest.firstIndex(of: UInt8(ascii: ")")) else {
      throw expected("a position in brackets")
    }
    let text = rest[..<end].filter { !$0.isBlank }[...].string
    guard let formula = Self.formula(text) else { throw expected("a position such as 2 or 2n+1") }
    rest = rest[(end + 1)...]
    return (Int(formula.step), Int(formula.offset))
  }

  private static func formula(_ text: String) -> (step: Int16, offset: Int16)? {
    if text == "odd" { return (2, 1) }
    if text == "even" { return (2, 0) }
    let parts = text.split(separator: "n", omittingEmptySubsequences: false)
    if parts.count == 1 { return Int16(text).map { (0, $0) } }

    let impliedSteps: [Substring: Int16] = ["": 1, "+": 1, "-": -1]
    guard parts.count == 2, let step = impliedSteps[parts[0]] ?? Int16(parts[0]) else { return nil }
    guard let offset = parts[1].isEmpty ? 0 : Int16(parts[1]) else { return nil }
    return (step, offset)
  }

  private mutating func identifier() throws(SelectorError) -> Bytes {
    var name: Bytes = []
    while let byte = rest.first,
      byte.isLetter || byte.isDigit || !byte.isASCII || "-_\\".utf8.contains(byte)
    {
      if byte.is("\\") { rest.removeFirst() }
      if let next = rest.popFirst() { name.append(next) }
    }
    guard !name.isEmpty else { throw expected("a name") }
    return name
  }

  private mutating func skipSpace() { rest = rest.drop(while: \.isBlank) }

  private mutating func take(_ character: Unicode.Scalar) -> Bool {
    guard rest.first?.is(character) == true else { return false }
    rest.removeFirst()
    return true
  }
}
