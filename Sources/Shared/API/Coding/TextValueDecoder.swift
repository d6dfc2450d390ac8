#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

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
  package func decode(_ type: String.Type) -> String { text }

  package func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    // Comparing types is much cheaper than casting.
    func parsed<Parsed>(_ value: Parsed?) throws -> Value {
      guard let value else {
        throw DecodingError.typeMismatch(type, .init(codingPath: codingPath, debugDescription: ""))
      }
      return unsafeBitCast(value, to: type)
    }
    switch ObjectIdentifier(type) {
    case ObjectIdentifier(String.self): return try parsed(text)
    case ObjectIdentifier(Bool.self): return try parsed(truthValue)
    case ObjectIdentifier(Int.self): return try parsed(Int(text))
    case ObjectIdentifier(Int64.self): return try parsed(Int64(text))
    case ObjectIdentifier(Double.self):
      return try parsed(Double(text).flatMap { $0.isFinite ? $0 : nil })
    case ObjectIdentifier(Date.self):
      return try parsed(Date(rfc3339: text) ?? Date(rfc3339From: self))
    default: return try Value(from: self)
    }
  }

  private var truthValue: Bool? {
    switch text {
    case "t", "true", "1": true
    case "f", "false", "0": false
    default: nil
    }
  }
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
