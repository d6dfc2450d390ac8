#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A URL's query as a value and back. A list is its items joined with commas, and an empty field is
/// a missing one.
package struct Query: TextFields {
  private let fields: [String: String]

  package static func decode<Value: Decodable>(_ fields: [String: String]) throws -> Value {
    try Value(from: TextFieldsDecoder(Query(fields: fields)))
  }

  package static func encode(_ value: some Encodable) throws -> [String: String] {
    try (JSON.decode(JSONValue.self, from: JSON.encode(value)).members ?? [:]).compactMapValues(
      text
    )
  }

  package var soleValue: (any SingleValueDecodingContainer)? { nil }

  package func has(_ name: String) -> Bool {
    fields[name]?.isEmpty == false
  }

  package func value<Value: Decodable>(_ type: Value.Type, for key: any CodingKey) throws -> Value {
    guard let text = fields[key.stringValue] else {
      throw DecodingError.keyNotFound(key, .init(codingPath: [], debugDescription: ""))
    }
    guard let list = type as? any TextList.Type else {
      return try TextValueDecoder(text, codingPath: [key]).decode(type)
    }
    return try required(
      list.init(pieces: text.split(separator: ",").map(String.init), codingPath: [key]) as? Value
    )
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
