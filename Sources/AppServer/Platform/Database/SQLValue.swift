import API
import Foundation
import Money

/// A value that can be bound to a statement. An enum with a raw value conforms with an empty
/// extension.
public protocol SQLValue: Sendable {
  static var sqlType: String { get }
  /// Nil is NULL.
  var sqlText: String? { get }
}

extension SQLValue where Self: LosslessStringConvertible {
  public var sqlText: String? { description }
}

extension SQLValue where Self: RawRepresentable, RawValue: SQLValue {
  public static var sqlType: String { RawValue.sqlType }
  public var sqlText: String? { rawValue.sqlText }
}

extension String: SQLValue {
  public static var sqlType: String { "text" }
}

extension Int: SQLValue {
  public static var sqlType: String { "bigint" }
}

extension Int64: SQLValue {
  public static var sqlType: String { "bigint" }
}

extension Double: SQLValue {
  public static var sqlType: String { "float8" }
}

extension Bool: SQLValue {
  public static var sqlType: String { "boolean" }
}

extension Amount: SQLValue {
  public static var sqlType: String { "numeric" }
}

extension Currency: SQLValue {
  public static var sqlType: String { "text" }
}

extension Day: SQLValue {
  public static var sqlType: String { "date" }
}

extension Identifier: SQLValue {
  public static var sqlType: String { "uuid" }
}

extension Language: SQLValue {}

extension Region: SQLValue {
  public static var sqlType: String { "text" }
  public var sqlText: String? { code }
}

extension UUID: SQLValue {
  public static var sqlType: String { "uuid" }
  public var sqlText: String? { uuidString }
}

extension Date: SQLValue {
  public static var sqlType: String { "timestamptz" }
  public var sqlText: String? { rfc3339(decimals: 6) }
}

extension Data: SQLValue {
  public static var sqlType: String { "bytea" }

  public var sqlText: String? {
    let digits = Array("0123456789abcdef".utf8)
    var text = Array(#"\x"#.utf8)
    text.reserveCapacity(count * 2 + 2)
    for byte in self {
      text.append(digits[Int(byte >> 4)])
      text.append(digits[Int(byte & 15)])
    }
    return String(decoding: text, as: UTF8.self)
  }
}

/// A value as `jsonb`.
public struct StoredJSON: SQLValue {
  public static var sqlType: String { "jsonb" }
  public let sqlText: String?

  public init(_ value: some Encodable) throws {
    sqlText = String(decoding: try JSON.encode(value), as: UTF8.self)
  }
}

extension Optional: SQLValue where Wrapped: SQLValue {
  public static var sqlType: String { Wrapped.sqlType }
  public var sqlText: String? { self?.sqlText }
}

extension Array: SQLValue where Element: SQLValue {
  public static var sqlType: String { Element.sqlType + "[]" }

  public var sqlText: String? {
    let quote = UInt8(ascii: "\"")
    let backslash = UInt8(ascii: "\\")
    var text: [UInt8] = []
    for element in self {
      if !text.isEmpty { text += ",".utf8 }
      guard let value = element.sqlText else {
        text += "NULL".utf8
        continue
      }
      text.append(quote)
      for byte in value.utf8 {
        if byte == quote || byte == backslash { text.append(backslash) }
        text.append(byte)
      }
      text.append(quote)
    }
    return "{\(String(decoding: text, as: UTF8.self))}"
  }
}
