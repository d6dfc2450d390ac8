#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Named pieces of text that a `Decodable` can be read from: a URL's query, or a row from the
/// database.
package protocol TextFields {
  func has(_ name: String) -> Bool
  func value<Value: Decodable>(_ type: Value.Type, for key: any CodingKey) throws -> Value
  /// For types that decode from one value rather than from fields.
  var soleValue: (any SingleValueDecodingContainer)? { get }
}

package struct TextFieldsDecoder<Fields: TextFields>: Decoder {
  private let fields: Fields
  package var codingPath: [any CodingKey] { [] }
  package var userInfo: [CodingUserInfoKey: Any] { [:] }

  package init(_ fields: Fields) {
    self.fields = fields
  }

  package func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Container(fields: fields))
  }

  package func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw nestingError }

  package func singleValueContainer() throws -> any SingleValueDecodingContainer {
    guard let value = fields.soleValue else { throw nestingError }
    return value
  }

  private struct Container<Key: CodingKey>: FlatDecodingContainer {
    let fields: Fields

    func contains(_ key: Key) -> Bool { fields.has(key.stringValue) }
    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
      try fields.value(type, for: key)
    }
  }
}

/// One piece of text as a value: a number, a truth value, or anything that decodes from a string.
package struct TextValueDecoder: Decoder, SingleValueDecodingContainer {
  private let text: String
  package let codingPath: [any CodingKey]
  package var userInfo: [CodingUserInfoKey: Any] { [:] }

  package init(_ text: String, codingPath: [any CodingKey]) {
    self.text = text
    self.codingPath = codingPath
  }

  package func container<Key: CodingKey>(
    keyedBy type: Key.Type
  ) throws -> KeyedDecodingContainer<Key> {
    throw nestingError
  }

  package func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw nestingError }
  package func singleValueContainer() -> any SingleValueDecodingContainer { self }
  package func decodeNil() -> Bool { false }

  package func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let parsed: Any?
    switch ObjectIdentifier(type) {
    case ObjectIdentifier(String.self): parsed = text
    case ObjectIdentifier(Bool.self): parsed = Self.truthValues[text]
    case ObjectIdentifier(Int.self): parsed = Int(text)
    case ObjectIdentifier(Int64.self): parsed = Int64(text)
    case ObjectIdentifier(Double.self): parsed = Double(text).flatMap { $0.isFinite ? $0 : nil }
    case ObjectIdentifier(Date.self): return try required(Date(rfc3339From: self) as? Value)
    default: return try Value(from: self)
    }
    guard let value = parsed as? Value else {
      throw DecodingError.typeMismatch(type, .init(codingPath: codingPath, debugDescription: ""))
    }
    return value
  }

  private static let truthValues = [
    "true": true, "t": true, "1": true, "false": false, "f": false, "0": false,
  ]
}

/// An array, which flat text holds as a list of pieces.
package protocol TextList {
  init(pieces: [String], codingPath: [any CodingKey]) throws
}

extension Array: TextList where Element: Decodable {
  package init(pieces: [String], codingPath: [any CodingKey]) throws {
    self = try pieces.map { try TextValueDecoder($0, codingPath: codingPath).decode(Element.self) }
  }
}
