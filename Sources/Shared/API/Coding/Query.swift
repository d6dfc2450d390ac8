#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A URL's query as a value and back. A list is its items joined with commas, and an empty field is
/// a missing one.
package struct Query: Decoder {
  private let fields: [String: String]

  package var codingPath: [any CodingKey] { [] }
  package var userInfo: [CodingUserInfoKey: Any] { [:] }

  package static func decode<Value: Decodable>(_ fields: [String: String]) throws -> Value {
    try Value(from: Query(fields: fields))
  }

  package static func encode(_ value: some Encodable) throws -> [String: String] {
    try (JSON.decode(JSONValue.self, from: JSON.encode(value)).members ?? [:]).compactMapValues(
      text
    )
  }

  package func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Fields(fields: fields))
  }

  package func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw nestingError }
  package func singleValueContainer() throws -> any SingleValueDecodingContainer {
    throw nestingError
  }

  private struct Fields<Key: CodingKey>: FlatDecodingContainer {
    let fields: [String: String]

    func contains(_ key: Key) -> Bool {
      fields[key.stringValue]?.isEmpty == false
    }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
      guard let text = fields[key.stringValue] else {
        throw DecodingError.keyNotFound(key, .init(codingPath: [], debugDescription: ""))
      }
      guard let list = type as? any TextList.Type else {
        return try TextValueDecoder(text, codingPath: [key]).decode(type)
      }
      let pieces = text.split(separator: ",").map(String.init)
      return try required(list.init(pieces: pieces, codingPath: [key]) as? Value)
    }
  }

  private static func text(of value: JSONValue) -> String? {
    switch value {
    case .string(let text): text
    case .bool(let value): String(value)
    case .integer(let value): String(value)
    case .number(let value): String(value)
    case .array(let items): items.compactMap(text).joined(separator: ",")
    case .null, .object: nil
    }
  }
}
