/// A statement or a fragment of one. Only literals become SQL text: every interpolated value is a
/// bound parameter.
public struct SQL: Sendable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
  private enum Part {
    case text(StaticString)
    case parameter(String?, type: String)
  }

  private var parts: [Part] = []

  public init(stringLiteral text: StaticString) { parts = [.text(text)] }
  public init(stringInterpolation: SQL) { self = stringInterpolation }
  public init(literalCapacity: Int, interpolationCount: Int) {
    parts.reserveCapacity(interpolationCount * 2 + 1)
  }

  public mutating func appendLiteral(_ text: StaticString) { parts.append(.text(text)) }
  public mutating func appendInterpolation(_ fragment: SQL) { parts += fragment.parts }

  public mutating func appendInterpolation<Value: SQLValue>(_ value: Value?) {
    parts.append(.parameter(value?.sqlText, type: Value.sqlType))
  }

  /// Binds a value as `jsonb`; nil is NULL.
  public mutating func appendInterpolation(json value: (some Encodable)?) throws {
    guard let value else { return appendInterpolation(StoredJSON?.none) }
    appendInterpolation(try StoredJSON(value))
  }

  /// Binds an array whose length the planner does not see. Otherwise a statement about a few rows
  /// is planned anew each time, which costs more than running it.
  public mutating func appendInterpolation(few values: [some SQLValue]) {
    appendInterpolation("(SELECT \(values))" as SQL)
  }

  var isQuery: Bool {
    guard case .text(let literal) = parts.first else { return false }
    return literal.withUTF8Buffer { $0.starts(with: "SELECT".utf8) }
  }

  var statement: (text: String, parameters: [String?]) {
    var text = [UInt8]()
    var parameters = [String?]()
    text.reserveCapacity(2048)
    for part in parts {
      switch part {
      case .text(let literal):
        literal.withUTF8Buffer { text += $0 }
      case .parameter(let value, let type):
        parameters.append(value)
        text += "$\(parameters.count)::\(type)".utf8
      }
    }
    return (String(decoding: text, as: UTF8.self), parameters)
  }
}

extension Sequence<SQL> {
  public func joined(separator: SQL) -> SQL {
    let fragments = Array(self)
    guard let first = fragments.first else { return "" }
    return fragments.dropFirst().reduce(first) { joined, next in "\(joined)\(separator)\(next)" }
  }
}
