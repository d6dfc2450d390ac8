import Glibc

/// Decides which addresses a URL from a user may reach: public ones, and the ranges that the
/// operator allows.
public struct AddressGuard: Sendable {
  public var allowed: [NetworkRange]

  public init(allowed: [NetworkRange] = []) {
    self.allowed = allowed
  }

  public func permits(_ address: IPAddress) -> Bool {
    if allowed.contains(where: { $0.contains(address) }) { return true }
    // Translators and tunnels deliver to the IPv4 address that these carry.
    if Self.nat64.covers(address) { return permits(IPAddress(v4: address.bytes[12...])) }
    if Self.sixToFour.covers(address) { return permits(IPAddress(v4: address.bytes[2..<6])) }
    return Self.routable.covers(address) && !Self.reserved.covers(address)
  }

  /// Judges a host without resolving it, which is all that can be done in front of a relay or a
  /// proxy.
  public func permitsLiteral(host: String) -> Bool {
    let name = host.hasSuffix(".") ? host.dropLast().lowercased() : host.lowercased()
    if name == "localhost" || name.hasSuffix(".localhost") {
      return permits(IPAddress(v4: [127, 0, 0, 1]))
    }
    // Resolvers also take `0x7f.1` and `2130706433`.
    var legacy = in_addr()
    if inet_aton(name, &legacy) != 0 {
      return permits(withUnsafeBytes(of: legacy) { IPAddress(v4: $0) })
    }
    return IPAddress(name).map(permits) ?? true
  }

  private static let nat64 = ranges("64:ff9b::/96")
  private static let sixToFour = ranges("2002::/16")
  private static let routable = ranges("0.0.0.0/0 2000::/3")
  private static let reserved = ranges(
    """
    0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
    192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 \
    224.0.0.0/3 2001::/23 2001:db8::/32
    """
  )

  private static func ranges(_ text: String) -> [NetworkRange] {
    text.split(separator: " ").compactMap { NetworkRange(String($0)) }
  }
}

extension [NetworkRange] {
  fileprivate func covers(_ address: IPAddress) -> Bool { contains { $0.contains(address) } }
}
