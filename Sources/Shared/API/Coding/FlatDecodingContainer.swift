/// A keyed container whose values are only ever asked for whole, which is all that synthesized
/// decoders do.
package protocol FlatDecodingContainer: KeyedDecodingContainerProtocol {}

extension FlatDecodingContainer {
  package var codingPath: [any CodingKey] { [] }
  package var allKeys: [Key] { [] }

  package func decodeNil(forKey key: Key) -> Bool { !contains(key) }
  package func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    throw nestingError
  }
  package func superDecoder() throws -> any Decoder { throw nestingError }
  package func superDecoder(forKey key: Key) throws -> any Decoder { throw nestingError }

  package func nestedContainer<Nested: CodingKey>(
    keyedBy type: Nested.Type,
    forKey key: Key
  ) throws -> KeyedDecodingContainer<Nested> {
    throw nestingError
  }
}

package var nestingError: DecodingError {
  .dataCorrupted(.init(codingPath: [], debugDescription: "has a shape that cannot be read here"))
}

/// For casts and look-ups that cannot fail unless a type describes itself wrongly.
package func required<Value>(_ value: Value?) throws -> Value {
  guard let value else { throw nestingError }
  return value
}
