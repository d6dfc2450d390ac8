import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// An opaque id that cannot be mixed up with another kind's. It is random, so it tells nothing
/// about its owner.
public struct Identifier<Owner>: Sendable, Hashable, LosslessStringConvertible, Codable {
  public let uuid: UUID

  public init(_ uuid: UUID) {
    self.uuid = uuid
  }

  /// A UUID of version 4. Foundation opens a file for each one that it makes.
  public init() {
    let random = (UInt64.random(in: 0 ... .max), UInt64.random(in: 0 ... .max))
    var bytes = unsafeBitCast(random, to: uuid_t.self)
    bytes.6 = bytes.6 & 0x0f | 0x40
    bytes.8 = bytes.8 & 0x3f | 0x80
    uuid = UUID(uuid: bytes)
  }

  // Foundation's own conversions go through scanf and printf, which cost a twentieth of a whole
  // request.
  public init?(_ text: String) {
    guard text.utf8.count == 36 else { return nil }
    var bytes: uuid_t = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
    var nibble = 0
    for (place, character) in text.utf8.enumerated() {
      guard (character == UInt8(ascii: "-")) == isDash(at: place) else { return nil }
      if isDash(at: place) { continue }
      let value: UInt8
      switch Unicode.Scalar(character) {
      case "0"..."9": value = character - UInt8(ascii: "0")
      case "A"..."F": value = character - UInt8(ascii: "A") + 10
      case "a"..."f": value = character - UInt8(ascii: "a") + 10
      default: return nil
      }
      withUnsafeMutableBytes(of: &bytes) { $0[nibble / 2] = $0[nibble / 2] << 4 | value }
      nibble += 1
    }
    uuid = UUID(uuid: bytes)
  }

  public var description: String {
    String(unsafeUninitializedCapacity: 36) { text in
      withUnsafeBytes(of: uuid.uuid) { bytes in
        var nibble = 0
        for place in 0..<36 {
          guard !isDash(at: place) else {
            text[place] = UInt8(ascii: "-")
            continue
          }
          let byte = bytes[nibble / 2]
          let value = nibble.isMultiple(of: 2) ? byte / 16 : byte % 16
          text[place] = value < 10 ? UInt8(ascii: "0") + value : UInt8(ascii: "a") + value - 10
          nibble += 1
        }
      }
      return 36
    }
  }

  public init(from decoder: any Decoder) throws {
    self = try decoder.decodeText(expecting: "an id that the API gave out")
  }

  public func encode(to encoder: any Encoder) throws {
    try description.encode(to: encoder)
  }
}

private func isDash(at place: Int) -> Bool {
  place == 8 || place == 13 || place == 18 || place == 23
}
