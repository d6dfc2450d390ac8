/// A statement or a fragment of one. Only literals become SQL text: every interpolated value is a
/// bound parameter.
public struct SQL: Sendable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
  private enum Part {
    case text(StaticString)
    case parameter(String?, type: String)

    var value: String? { if case .parameter(let value, _) = self { value } else { nil } }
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

  /// Whether `merging` can join the two: they differ only in their values, and none is a list.
  func isMergeable(with other: SQL) -> Bool {
    parts.elementsEqual(other.parts) { own, others in
      switch (own, others) {
      case (.text(let one), .text(let another)):
        one.withUTF8Buffer { bytes in another.withUTF8Buffer { bytes.isSameText(as: $0) } }
      case (.parameter(_, let type), .parameter(_, let otherType)):
        type == otherType && type.utf8.last != UInt8(ascii: "]")
      default: false
      }
    }
  }

  /// One query that gives the rows of all. A last column has the place of each row's query, from 1.
  init(merging queries: [SQL]) {
    var query: SQL = ""
    for (index, part) in queries[0].parts.enumerated() {
      guard case .parameter(_, let type) = part else {
        query.parts.append(part)
        continue
      }
      let values = queries.map { $0.parts[index].value }
      query.parts += [.text("("), .parameter(values.sqlText, type: "\(type)[]")]
      query.parts.append(.text(")[merged.place]"))
    }
    // `OFFSET 0` keeps the plan that the query has alone.
    self = """
      SELECT found.*, merged.place AS merged_place
      FROM unnest(\(few: Array(1...queries.count))) AS merged (place),
        LATERAL (SELECT * FROM (\(query)) AS alone OFFSET 0) AS found
      """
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

extension UnsafeBufferPointer<UInt8> {
  /// One literal in the source has one address, which spares reading it.
  fileprivate func isSameText(as other: Self) -> Bool {
    count == other.count && (baseAddress == other.baseAddress || elementsEqual(other))
  }
}

extension Sequence<SQL> {
  public func joined(separator: SQL) -> SQL {
    let fragments = Array(self)
    guard let first = fragments.first else { return "" }
    return fragments.dropFirst().reduce(first) { joined, next in "\(joined)\(separator)\(next)" }
  }
}
