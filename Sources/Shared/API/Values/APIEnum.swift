/// A fixed set of words. Anything else is refused, with the list of what is allowed.
public protocol APIEnum: Payload, Hashable, CaseIterable, RawRepresentable, SchemaDescribing
where RawValue == String {
  /// What a client reads a word from a later release as.
  static var fallback: Self? { get }
}

/// A set of words that later releases may add to. Clients read a new one as `unknown`; the server
/// refuses it.
public protocol OpenEnum: APIEnum {
  static var unknown: Self { get }
}

extension APIEnum {
  public static var fallback: Self? { nil }

  public static var knownCases: [Self] { allCases.filter { $0 != fallback } }

  public static var schema: JSONValue {
    ["type": "string", "enum": .array(knownCases.map { .string($0.rawValue) })]
  }

  public static func sample() throws -> Self { try required(allCases.first) }

  public init(from decoder: any Decoder) throws {
    let word = try? decoder.singleValueContainer().decode(String.self)
    if let known = word.flatMap(Self.init(rawValue:)), known != Self.fallback {
      self = known
    } else if let fallback = Self.fallback, decoder.userInfo[.toleratesNewValues] != nil {
      self = fallback
    } else {
      let words = Self.knownCases.map(\.rawValue).joined(separator: ", ")
      throw DecodingError.dataCorrupted(
        .init(codingPath: decoder.codingPath, debugDescription: "must be one of \(words)")
      )
    }
  }
}

extension OpenEnum {
  public static var fallback: Self? { unknown }
}
