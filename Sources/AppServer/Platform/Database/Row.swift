import API
import Foundation
import Money

/// Decodes properties from the columns of the same name. An optional one needs its column too, as
/// `NULL AS name` if need be, so that a misspelling cannot pass for nil. Beyond that:
/// - a `Money` named `price` is the column `price` with `price_currency`, or else with `currency`;
/// - a `json` or `jsonb` column decodes as JSON;
/// - a struct with no column of its name decodes from the same row.
final class Row: Decoder, SingleValueDecodingContainer {
  private let result: ResultSet
  private let start: Int
  /// The property that has no column, when this stands for a nested struct.
  private let nestedName: String?

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  init(of result: ResultSet, at start: Int, nestedName: String? = nil) {
    self.result = result
    self.start = start
    self.nestedName = nestedName
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Columns(row: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw nestingError }
  func singleValueContainer() -> any SingleValueDecodingContainer { self }
  func decodeNil() -> Bool { nestedName == nil && result.cells[start] == nil }

  /// A plain value that stands for a nested struct has a misspelt or missing column.
  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if let nestedName { throw Self.noColumn(for: nestedName) }
    return try value(type, inColumn: 0, named: "")
  }

  private struct Columns<Key: CodingKey>: FlatDecodingContainer {
    let row: Row

    /// True without its column too, so that decoding it says what is missing.
    func contains(_ key: Key) -> Bool {
      guard let column = row.result.columns[key.stringValue] else { return true }
      return row.isFilled(column)
    }
    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
      try row.value(type, named: key.stringValue)
    }

    // The standard library's own versions of these look each column up three times.
    func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
      try row.valueIfPresent(type, named: key.stringValue)
    }
    func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? {
      try row.valueIfPresent(type, named: key.stringValue)
    }
    func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? {
      try row.valueIfPresent(type, named: key.stringValue)
    }
  }

  private static func noColumn(for name: String) -> DatabaseError {
    DatabaseError("The result has no column for \(name).")
  }

  private func isFilled(_ column: Int) -> Bool { result.cells[start + column] != nil }

  private func text(inColumn name: String) -> String? {
    result.columns[name].flatMap { result.cells[start + $0] }
  }

  private func valueIfPresent<Value: Decodable>(
    _ type: Value.Type,
    named name: String
  ) throws -> Value? {
    guard let column = result.columns[name] else { throw Self.noColumn(for: name) }
    return isFilled(column) ? try value(type, inColumn: column, named: name) : nil
  }

  private func value<Value: Decodable>(_ type: Value.Type, named name: String) throws -> Value {
    if let column = result.columns[name] { return try value(type, inColumn: column, named: name) }
    guard name != nestedName else { throw Self.noColumn(for: name) }
    return try Value(from: Row(of: result, at: start, nestedName: name))
  }

  private func value<Value: Decodable>(
    _ type: Value.Type,
    inColumn column: Int,
    named name: String
  ) throws -> Value {
    guard let text = result.cells[start + column] else { return try Self.null(type, named: name) }
    let kind = result.kinds[column]
    guard kind == .plain else { return try Self.value(type, ofKind: kind, in: text) }
    // Comparing types is much cheaper than casting.
    if type == String.self { return unsafeBitCast(text, to: type) }
    if type == Amount.self, let amount = Amount(text) { return unsafeBitCast(amount, to: type) }
    if type == Money.self { return unsafeBitCast(try money(text, named: name), to: type) }
    do {
      if text.utf8.first == UInt8(ascii: "{"), let list = try Self.list(type, in: text) {
        return list
      }
      return try TextValueDecoder(text, codingPath: []).decode(type)
    } catch is DecodingError {
      throw DatabaseError("The column \(name) holds no \(type).")
    }
  }

  private func money(_ text: String, named name: String) throws -> Money {
    let code = self.text(inColumn: name + "Currency") ?? self.text(inColumn: "currency")
    guard let code, let currency = Currency(code) else {
      throw DatabaseError("The amount in \(name) has no currency beside it.")
    }
    guard let amount = Amount(text) else {
      throw DatabaseError("The column \(name) holds no amount.")
    }
    return Money(amount, currency)
  }

  private static func null<Value>(_ type: Value.Type, named name: String) throws -> Value {
    guard let none = (type as? any ExpressibleByNilLiteral.Type)?.init(nilLiteral: ()) as? Value
    else {
      throw DatabaseError("The column \(name) is null.")
    }
    return none
  }

  private static func value<Value: Decodable>(
    _ type: Value.Type,
    ofKind kind: ResultSet.ColumnKind,
    in text: String
  ) throws -> Value {
    if kind == .json { return try JSON.decode(type, from: Data(text.utf8)) }
    let bytes = bytes(hexadecimal: text)
    return try required(Data(bytes) as? Value ?? bytes as? Value)
  }

  private static func list<Value>(_ type: Value.Type, in text: String) throws -> Value? {
    try (type as? any TextList.Type)?.init(pieces: elements(ofArray: text), codingPath: [])
      as? Value
  }

  private static func bytes(hexadecimal text: String) -> [UInt8] {
    let digits = text.utf8.dropFirst(#"\x"#.count).map { character in
      let isLetter = character >= UInt8(ascii: "a")
      return isLetter ? character &- UInt8(ascii: "a") &+ 10 : character &- UInt8(ascii: "0")
    }
    return stride(from: 1, to: digits.count, by: 2).map { low in digits[low - 1] << 4 | digits[low]
    }
  }

  private static func elements(ofArray text: String) -> [String] {
    var rest = text.utf8.dropFirst().dropLast()
    var elements: [[UInt8]] = rest.isEmpty ? [] : [[]]
    var isQuoted = false
    while let byte = rest.popFirst() {
      switch byte {
      case UInt8(ascii: "\""): isQuoted.toggle()
      case UInt8(ascii: ",") where !isQuoted: elements.append([])
      case UInt8(ascii: "\\"): elements[elements.count - 1].append(rest.popFirst() ?? byte)
      default: elements[elements.count - 1].append(byte)
      }
    }
    return elements.map { String(decoding: $0, as: UTF8.self) }
  }
}
