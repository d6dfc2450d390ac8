import API
import Foundation
import Money

/// The text of a statement's result.
public struct ResultSet: Sendable {
  enum ColumnKind {
    case plain, json, bytes
  }

  /// By property name: the column `list_price` is `listPrice`, and `product_id` is `productId` or
  /// `productID`.
  private(set) var columns: [String: Int] = [:]
  private(set) var kinds: [ColumnKind] = []
  var cells: [String?] = []
  var affected = 0

  var withoutRows: ResultSet { ResultSet(columns: columns, kinds: kinds) }

  mutating func addColumn(named name: String, kind: ColumnKind) {
    let words = name.utf8.split(separator: UInt8(ascii: "_")).map {
      String(decoding: $0, as: UTF8.self)
    }
    let capitalized =
      words.prefix(1) + words.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }
    columns[capitalized.joined()] = kinds.count
    if words.count > 1, let last = words.last, last == "id" || last == "url" {
      columns[capitalized.dropLast().joined() + last.uppercased()] = kinds.count
    }
    kinds.append(kind)
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> [Value] {
    let isOneValue = kinds.count == 1 && (kinds[0] != .plain || Self.isOneCell(type))
    return try stride(from: 0, to: cells.count, by: max(1, kinds.count)).map { start in
      // The rows of a result are alike, so the first one is checked for all.
      let spelling = start == 0 && !isOneValue ? SpellingCheck.inDebugBuilds() : nil
      let row = Row(result: self, start: start, spelling: spelling)
      let value = try isOneValue ? row.decode(type) : Value(from: TextFieldsDecoder(row))
      try spelling?.compare(with: columns)
      return value
    }
  }

  private static func isOneCell(_ type: Any.Type) -> Bool {
    type == Date.self || type == UUID.self || type is any TextList.Type
  }
}

/// Decodes properties from the columns of the same name. Beyond that:
/// - a `Money` named `price` is the column `price` with `price_currency`, or else with `currency`;
/// - a `json` or `jsonb` column decodes as JSON;
/// - a struct with no column of its name decodes from the same row.
struct Row: TextFields, SingleValueDecodingContainer {
  let result: ResultSet
  let start: Int
  let spelling: SpellingCheck?

  var codingPath: [any CodingKey] { [] }
  var soleValue: (any SingleValueDecodingContainer)? { self }

  func has(_ name: String) -> Bool { text(name) != nil }
  func decodeNil() -> Bool { result.cells[start] == nil }
  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try value(type, inColumn: 0, path: [])
  }

  func value<Value: Decodable>(_ type: Value.Type, for key: any CodingKey) throws -> Value {
    spelling?.note(key.stringValue)
    guard let column = result.columns[key.stringValue] else {
      return try Value(from: TextFieldsDecoder(Remainder(row: self, key: key)))
    }
    guard type == Money.self, result.kinds[column] == .plain else {
      return try value(type, inColumn: column, path: [key])
    }
    let code = text(key.stringValue + "Currency") ?? text("currency")
    guard let currency = code.flatMap(Currency.init) else {
      throw DatabaseError("The amount in \(key.stringValue) has no currency beside it.")
    }
    return try required(
      Money(value(Amount.self, inColumn: column, path: [key]), currency) as? Value
    )
  }

  private func text(_ name: String) -> String? {
    spelling?.note(name)
    return result.columns[name].flatMap { result.cells[start + $0] }
  }

  private func value<Value: Decodable>(
    _ type: Value.Type,
    inColumn column: Int,
    path: [any CodingKey]
  ) throws -> Value {
    guard let text = result.cells[start + column] else {
      if let none = (type as? any ExpressibleByNilLiteral.Type)?.init(nilLiteral: ()) as? Value {
        return none
      }
      throw DatabaseError("The column \(path.first?.stringValue ?? "") is null.")
    }
    switch result.kinds[column] {
    case .json:
      return try JSON.decode(type, from: Data(text.utf8))
    case .bytes:
      let bytes = Self.bytes(hexadecimal: text)
      return try required(Data(bytes) as? Value ?? bytes as? Value)
    case .plain where type == String.self:
      return try required(text as? Value)
    case .plain:
      guard text.utf8.first == UInt8(ascii: "{"), let list = type as? any TextList.Type else {
        return try TextValueDecoder(text, codingPath: path).decode(type)
      }
      return try required(
        list.init(pieces: Self.elements(ofArray: text), codingPath: path) as? Value
      )
    }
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

/// The same row, for a nested struct. A plain value that asks for it has a misspelt or missing
/// column.
private struct Remainder: TextFields, SingleValueDecodingContainer {
  let row: Row
  let key: any CodingKey

  var codingPath: [any CodingKey] { [key] }
  var soleValue: (any SingleValueDecodingContainer)? { self }

  func has(_ name: String) -> Bool { row.has(name) }
  func decodeNil() -> Bool { false }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    throw DatabaseError("The result has no column for \(key.stringValue).")
  }

  func value<Value: Decodable>(_ type: Value.Type, for inner: any CodingKey) throws -> Value {
    try inner.stringValue == key.stringValue ? decode(type) : row.value(type, for: inner)
  }
}
