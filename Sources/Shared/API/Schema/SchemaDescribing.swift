import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A type whose JSON cannot be told from its stored properties, and so states its own schema.
public protocol SchemaDescribing {
  static var schema: JSONValue { get }
  /// Any value of the type. It stands in while the type that holds it is being described.
  static func sample() throws -> Self
}

extension String: SchemaDescribing {
  public static var schema: JSONValue { ["type": "string"] }
  public static func sample() -> String { "" }
}

extension Bool: SchemaDescribing {
  public static var schema: JSONValue { ["type": "boolean"] }
  public static func sample() -> Bool { false }
}

extension Int: SchemaDescribing {
  public static var schema: JSONValue { ["type": "integer"] }
  public static func sample() -> Int { 0 }
}

extension Int64: SchemaDescribing {
  public static var schema: JSONValue { Int.schema }
  public static func sample() -> Int64 { 0 }
}

extension Double: SchemaDescribing {
  public static var schema: JSONValue { ["type": "number"] }
  public static func sample() -> Double { 0 }
}

extension Date: SchemaDescribing {
  public static var schema: JSONValue { ["type": "string", "format": "date-time"] }
  public static func sample() -> Date { .distantPast }
}

extension Day: SchemaDescribing {
  public static var schema: JSONValue { ["type": "string", "format": "date"] }
  public static func sample() -> Day { Day(daysSince1970: 0) }
}

extension Identifier: SchemaDescribing {
  public static var schema: JSONValue { ["type": "string", "format": "uuid"] }
  public static func sample() -> Identifier { Identifier() }
}

extension Amount: SchemaDescribing {
  public static var schema: JSONValue {
    ["type": "string", "pattern": #"^-?[0-9]{1,12}(\.[0-9]{1,6})?$"#]
  }
  public static func sample() -> Amount { .zero }
}

extension Currency: SchemaDescribing {
  public static var schema: JSONValue {
    ["type": "string", "pattern": "^[A-Z]{3}$", "description": "ISO 4217"]
  }
  public static func sample() -> Currency { .euro }
}

extension JSONValue: SchemaDescribing {
  public static var schema: JSONValue { [:] }
  public static func sample() -> JSONValue { .null }
}

/// A type that travels as another one, such as an enum with payloads that is a flat object in JSON.
public protocol CodedAs {
  associatedtype Coded: Codable
  static func sample() throws -> Self
}
