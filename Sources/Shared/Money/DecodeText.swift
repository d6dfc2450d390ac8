extension Decoder {
  /// Decodes a value that travels as a string, with an error that says what was expected.
  public func decodeText<Value: LosslessStringConvertible>(
    expecting expectation: String
  ) throws -> Value {
    guard let text = try? singleValueContainer().decode(String.self), let value = Value(text) else {
      throw DecodingError.dataCorrupted(
        .init(codingPath: codingPath, debugDescription: "must be \(expectation)")
      )
    }
    return value
  }
}
