import API
import Foundation
import Money
import Runtime

/// Writes a reply's JSON straight to bytes. Unlike `JSONEncoder` it writes nil as `null`, so that
/// every field of a type is always there.
final class ReplyEncoder: Encoder, SingleValueEncodingContainer {
  @exclusivity(unchecked) private var bytes: [UInt8] = []
  /// The brackets that end the containers still open, innermost last.
  @exclusivity(unchecked) private var closers: [UInt8] = []
  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  static func encode(_ value: some Encodable) throws -> [UInt8] {
    let encoder = ReplyEncoder()
    encoder.bytes.reserveCapacity(2048)
    try encoder.encode(value)
    return encoder.bytes
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    KeyedEncodingContainer(Keyed(encoder: self, depth: open("{", "}")))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    Unkeyed(encoder: self, depth: open("[", "]"))
  }
  func singleValueContainer() -> any SingleValueEncodingContainer { self }
  func encodeNil() { bytes += "null".utf8 }

  func encode(_ text: String) { bytes.appendJSON(text) }
  func encode(_ flag: Bool) { bytes += flag.description.utf8 }
  func encode(_ number: Int) { bytes += number.description.utf8 }
  func encode(_ number: Int64) { bytes += number.description.utf8 }
  func encode(_ number: Double) { bytes += (number.isFinite ? number.description : "null").utf8 }

  func encode<Value: Encodable>(_ value: Value) throws {
    // Comparing types is much cheaper than casting.
    if Value.self == String.self {
      encode(unsafeBitCast(value, to: String.self))
    } else if Value.self == Money.self {
      let money = unsafeBitCast(value, to: Money.self)
      bytes += #"{"amount":""#.utf8
      bytes += money.amountText.utf8
      bytes += #"","currency":""#.utf8
      bytes += money.currency.code.utf8
      bytes += #""}"#.utf8
    } else if Value.self == Date.self {
      encode(unsafeBitCast(value, to: Date.self).rfc3339())
    } else {
      let depth = closers.count
      try value.encode(to: self)
      close(to: depth)
    }
  }

  private func encodeOrNull(_ value: (some Encodable)?) throws {
    if let value { try encode(value) } else { encodeNil() }
  }

  private func open(_ opener: Unicode.Scalar, _ closer: Unicode.Scalar) -> Int {
    bytes.append(UInt8(ascii: opener))
    closers.append(UInt8(ascii: closer))
    return closers.count
  }

  private func close(to depth: Int) {
    while closers.count > depth { bytes.append(closers.removeLast()) }
  }

  /// Starts the next member of the container at `depth`.
  private func next(in depth: Int, key: String? = nil) -> ReplyEncoder {
    close(to: depth)
    if bytes.last != UInt8(ascii: "{"), bytes.last != UInt8(ascii: "[") {
      bytes.append(UInt8(ascii: ","))
    }
    if let key {
      bytes.appendJSON(key)
      bytes.append(UInt8(ascii: ":"))
    }
    return self
  }

  private struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let encoder: ReplyEncoder
    let depth: Int
    var codingPath: [any CodingKey] { [] }

    func encodeNil(forKey key: Key) { at(key).encodeNil() }
    func encode(_ value: some Encodable, forKey key: Key) throws { try at(key).encode(value) }
    func encodeIfPresent(_ value: (some Encodable)?, forKey key: Key) throws {
      try at(key).encodeOrNull(value)
    }
    func encode(_ value: String, forKey key: Key) { at(key).encode(value) }
    func encode(_ value: Bool, forKey key: Key) { at(key).encode(value) }
    func encode(_ value: Int, forKey key: Key) { at(key).encode(value) }
    func encodeIfPresent(_ value: String?, forKey key: Key) throws {
      try at(key).encodeOrNull(value)
    }
    func encodeIfPresent(_ value: Bool?, forKey key: Key) throws { try at(key).encodeOrNull(value) }
    func encodeIfPresent(_ value: Int?, forKey key: Key) throws { try at(key).encodeOrNull(value) }
    func encodeIfPresent(_ value: Int64?, forKey key: Key) throws {
      try at(key).encodeOrNull(value)
    }
    func encodeIfPresent(_ value: Double?, forKey key: Key) throws {
      try at(key).encodeOrNull(value)
    }
    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
      at(key).unkeyedContainer()
    }
    func superEncoder() -> any Encoder { encoder.next(in: depth, key: "super") }
    func superEncoder(forKey key: Key) -> any Encoder { at(key) }

    func nestedContainer<Nested: CodingKey>(
      keyedBy type: Nested.Type,
      forKey key: Key
    ) -> KeyedEncodingContainer<
      Nested
    > {
      at(key).container(keyedBy: type)
    }

    private func at(_ key: Key) -> ReplyEncoder { encoder.next(in: depth, key: key.stringValue) }
  }

  private struct Unkeyed: UnkeyedEncodingContainer {
    let encoder: ReplyEncoder
    let depth: Int
    var count = 0
    var codingPath: [any CodingKey] { [] }

    mutating func encodeNil() { next().encodeNil() }
    mutating func encode(_ value: some Encodable) throws { try next().encode(value) }
    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
      next().unkeyedContainer()
    }
    mutating func superEncoder() -> any Encoder { next() }

    mutating func nestedContainer<Nested: CodingKey>(
      keyedBy type: Nested.Type
    ) -> KeyedEncodingContainer<Nested> {
      next().container(keyedBy: type)
    }

    private mutating func next() -> ReplyEncoder {
      count += 1
      return encoder.next(in: depth)
    }
  }
}
