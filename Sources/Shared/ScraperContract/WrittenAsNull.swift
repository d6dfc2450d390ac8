/// An optional that is written as `null`, where others are left out.
@propertyWrapper
public struct WrittenAsNull<Value: Codable & Sendable & Equatable>: Codable, Sendable, Equatable {
  public var wrappedValue: Value?

  public init(wrappedValue: Value?) {
    self.wrappedValue = wrappedValue
  }

  public init(from decoder: any Decoder) throws {
    wrappedValue = try Value?(from: decoder)
  }

  public func encode(to encoder: any Encoder) throws {
    try wrappedValue.encode(to: encoder)
  }
}

extension KeyedDecodingContainer {
  func decode<Value>(
    _ type: WrittenAsNull<Value>.Type,
    forKey key: Key
  ) throws -> WrittenAsNull<Value> {
    WrittenAsNull(wrappedValue: try decodeIfPresent(Value.self, forKey: key))
  }
}
