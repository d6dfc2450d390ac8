import Foundation
import Money

/// An opaque id that cannot be mixed up with another kind's. It is random, so it tells nothing about its owner.
public struct Identifier<Owner>: Sendable, Hashable, LosslessStringConvertible, Codable {
  public let uuid: UUID

  public init(_ uuid: UUID = UUID()) {
    self.uuid = uuid
  }

  // Foundation's own conversions go through scanf and printf, which cost a twentieth of a whole request.
  public init?(_ text: String) {
    guard text.utf8.count == 36 else { return nil }
    var bytes: uuid_t = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
    var nibble = 0
    for (place, character) in text.utf8.enumerated() {
      guard (character == UInt8(ascii: "-")) == isDash(at: place) else { return nil }
      if isDash(at: place) { continue }
      let value: UInt8
      switch character {
      case 48...57: value = character - 48
      case 65...70, 97...102: value = character & 7 + 9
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
          let value = bytes[nibble / 2] >> (nibble % 2 == 0 ? 4 : 0) & 15
          text[place] = isDash(at: place) ? UInt8(ascii: "-") : value + (value < 10 ? 48 : 87)
          if !isDash(at: place) { nibble += 1 }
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

private func isDash(at place: Int) -> Bool { place == 8 || place == 13 || place == 18 || place == 23 }
