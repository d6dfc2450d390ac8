#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// JSON as the API writes it: times in RFC 3339.
public enum JSON {
  /// Leaves out nil fields, as requests do, and sorts keys, so that equal values give equal bytes.
  public static func encode(_ value: some Encodable) throws -> Data {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.dateEncodingStrategy = .custom { date, encoder in
      try date.rfc3339(decimals: 6).encode(to: encoder)
    }
    return try encoder.encode(value)
  }

  public static func decode<Value: Decodable>(
    _ type: Value.Type = Value.self,
    from data: Data,
    toleratingNewValues: Bool = false
  ) throws -> Value {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .custom { try Date(rfc3339From: $0) }
    if toleratingNewValues { decoder.userInfo[.toleratesNewValues] = true }
    return try decoder.decode(type, from: data)
  }
}

extension Date {
  init(rfc3339From decoder: any Decoder) throws {
    guard let text = try? decoder.singleValueContainer().decode(String.self),
      let date = Date(rfc3339: text)
    else {
      let complaint = "must be an RFC 3339 time, such as \"2027-01-31T09:30:00Z\""
      throw DecodingError.dataCorrupted(
        .init(codingPath: decoder.codingPath, debugDescription: complaint)
      )
    }
    self = date
  }
}

extension CodingUserInfoKey {
  // swift-format-ignore: NeverForceUnwrap
  static let toleratesNewValues = CodingUserInfoKey(rawValue: "toleratesNewValues")!
}
