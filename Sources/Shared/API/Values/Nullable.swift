/// A field of an update that can be cleared. As `Nullable<T>?`, nil leaves it alone and `.null`
/// clears it.
public enum Nullable<Value: Payload>: Payload {
  case null
  case value(Value)

  public init(_ value: Value?) {
    self = value.map(Self.value) ?? .null
  }

  public var value: Value? {
    if case .value(let value) = self { value } else { nil }
  }

  public init(from decoder: any Decoder) throws {
    self.init(try decoder.singleValueContainer().decode(Value?.self))
  }

  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(value)
  }
}

extension KeyedDecodingContainer {
  /// Synthesized decoders pick this overload, which keeps an explicit null apart from a missing
  /// field.
  public func decodeIfPresent<Value>(
    _ type: Nullable<Value>.Type,
    forKey key: Key
  ) throws -> Nullable<Value>? {
    contains(key) ? Nullable(try decodeIfPresent(Value.self, forKey: key)) : nil
  }
}
