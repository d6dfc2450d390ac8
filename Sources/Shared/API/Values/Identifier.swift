import Foundation
import Money

/// An opaque id that cannot be mixed up with another kind's. It is random, so it tells nothing about its owner.
public struct Identifier<Owner>: Sendable, Hashable, LosslessStringConvertible, Codable {
  public let uuid: UUID

  public init(_ uuid: UUID = UUID()) {
    self.uuid = uuid
  }

  public init?(_ text: String) {
    guard let uuid = UUID(uuidString: text) else { return nil }
    self.uuid = uuid
  }

  public var description: String { uuid.uuidString.lowercased() }

  public init(from decoder: any Decoder) throws {
    self = try decoder.decodeText(expecting: "an id that the API gave out")
  }

  public func encode(to encoder: any Encoder) throws {
    try description.encode(to: encoder)
  }
}
