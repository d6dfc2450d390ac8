import Money

/// A country by its two letters in ISO 3166, such as `US`. It decides how numbers and days look.
public struct Region: Payload, Hashable, LosslessStringConvertible, SchemaDescribing {
  public static var schema: JSONValue {
    ["type": "string", "pattern": "^[A-Z]{2}$", "description": "ISO 3166"]
  }

  public let code: String

  public init?(_ code: String) {
    guard code.count == 2, code.allSatisfy({ $0.isASCII && $0.isUppercase }) else { return nil }
    self.code = code
  }

  public init(from decoder: any Decoder) throws {
    self = try decoder.decodeText(expecting: "an ISO 3166 country code, such as \"US\"")
  }

  public static func sample() throws -> Region { try required(Region("US")) }

  public var description: String { code }

  public func encode(to encoder: any Encoder) throws {
    try code.encode(to: encoder)
  }
}
