import Database
import Foundation
import Money

/// An address that is safe to put in a header and an SMTP command. Lower case, so that case never
/// tells two apart.
public struct EmailAddress: Sendable, Hashable, LosslessStringConvertible {
  public let description: String

  public init?(_ text: String) {
    let address = text.trimmingCharacters(in: .whitespaces)
    let halves = address.utf8.split(separator: UInt8(ascii: "@"), omittingEmptySubsequences: false)
    guard address.utf8.count <= 254, halves.count == 2, halves[0].count <= 64,
      Self.isDotted(halves[0], allowing: "!#$%&'*+-/=?^_`{|}~"),
      Self.isDotted(halves[1], allowing: "-")
    else { return nil }
    description = address.lowercased()
  }

  public var domain: String { String(description.drop { $0 != "@" }.dropFirst()) }

  private static func isDotted(_ bytes: Substring.UTF8View, allowing symbols: String) -> Bool {
    bytes.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false).allSatisfy { part in
      !part.isEmpty && part.allSatisfy { isLetterOrDigit($0) || symbols.utf8.contains($0) }
    }
  }

  private static func isLetterOrDigit(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "0"..."9", "a"..."z", "A"..."Z": true
    default: false
    }
  }
}

extension EmailAddress: Codable, SQLValue {
  public static var sqlType: String { "text" }

  public init(from decoder: any Decoder) throws {
    self = try decoder.decodeText(expecting: "an e-mail address")
  }

  public func encode(to encoder: any Encoder) throws {
    try description.encode(to: encoder)
  }
}
