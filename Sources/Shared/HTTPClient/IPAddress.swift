import Glibc

/// An IPv6 address, or an IPv4 address in its mapped form (`::ffff:a.b.c.d`).
public struct IPAddress: Sendable, Hashable {
  let bytes: [UInt8]

  public init?(_ text: String) {
    var buffer = [UInt8](repeating: 0, count: 16)
    let bare = String(text.drop { $0 == "[" }.prefix { $0 != "]" && $0 != "%" })
    if inet_pton(AF_INET, text, &buffer) == 1 {
      self.init(v4: buffer.prefix(4))
    } else if inet_pton(AF_INET6, bare, &buffer) == 1 {
      self.init(v6: buffer)
    } else {
      return nil
    }
  }

  init(v4 bytes: some Collection<UInt8>) {
    self.bytes = [UInt8](repeating: 0, count: 10) + [255, 255] + bytes
  }

  init(v6 bytes: some Collection<UInt8>) {
    self.bytes = Array(bytes)
  }
}

/// A range in CIDR notation, or a single address.
public struct NetworkRange: Sendable, Hashable {
  private let base: IPAddress
  private let prefixLength: Int

  public init?(_ text: String) {
    let parts = text.split(separator: "/", omittingEmptySubsequences: false)
    let width = text.contains(":") ? 128 : 32
    guard parts.count <= 2, let base = IPAddress(String(parts[0])),
      let length = parts.count == 2 ? Int(parts[1]) : width, (0...width).contains(length)
    else { return nil }
    self.base = base
    prefixLength = length + 128 - width
  }

  public func contains(_ address: IPAddress) -> Bool {
    (0..<16).allSatisfy { index in
      let bits = min(max(prefixLength - index * 8, 0), 8)
      return (base.bytes[index] ^ address.bytes[index]) >> (8 - bits) == 0
    }
  }
}
