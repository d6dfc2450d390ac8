import Glibc

/// Where a service listens: `unix:PATH`, `HOST:PORT` or `[IPv6]:PORT`.
public enum SocketAddress: Sendable, Equatable, LosslessStringConvertible {
  case unix(String)
  case tcp(host: String, port: UInt16)

  public init?(_ text: String) {
    if text.hasPrefix("unix:"), text.count > 5 {
      self = .unix(String(text.dropFirst(5)))
    } else if let colon = text.lastIndex(of: ":"), let port = UInt16(text[colon...].dropFirst()) {
      let host = text[..<colon].filter { $0 != "[" && $0 != "]" }
      self = .tcp(host: host.isEmpty ? "0.0.0.0" : String(host), port: port)
    } else {
      return nil
    }
  }

  /// The numeric form of an IPv4 or IPv6 socket address. An IPv4 peer of an IPv6 socket reads as
  /// IPv4.
  public init?(_ address: UnsafePointer<sockaddr>) {
    let length =
      address.pointee.sa_family == AF_INET6
      ? MemoryLayout<sockaddr_in6>.size : MemoryLayout<sockaddr_in>.size
    var host = [CChar](repeating: 0, count: 64)
    var service = [CChar](repeating: 0, count: 8)
    guard
      getnameinfo(
        address,
        socklen_t(length),
        &host,
        64,
        &service,
        8,
        NI_NUMERICHOST | NI_NUMERICSERV
      ) == 0
    else {
      return nil
    }
    let texts = [host, service].map {
      String(decoding: $0.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self)
    }
    let isMapped = texts[0].hasPrefix("::ffff:") && texts[0].contains(".")
    self = .tcp(host: String(texts[0].dropFirst(isMapped ? 7 : 0)), port: UInt16(texts[1]) ?? 0)
  }

  public var description: String {
    switch self {
    case .unix(let path): "unix:\(path)"
    case .tcp(let host, let port): host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)"
    }
  }

  public var host: String? {
    if case .tcp(let host, _) = self { host } else { nil }
  }

  /// True when only this machine can connect.
  public var isLoopback: Bool {
    host.map { $0 == "localhost" || $0 == "::1" || $0.hasPrefix("127.") } ?? true
  }

  /// The bytes of the `sockaddr`. It may ask DNS, so it blocks.
  func resolve() throws -> (family: Int32, bytes: [UInt8]) {
    switch self {
    case .unix(let path):
      let bytes = withUnsafeBytes(of: sa_family_t(AF_UNIX), Array.init) + path.utf8 + [0]
      guard bytes.count <= MemoryLayout<sockaddr_un>.size else {
        throw SystemError(
          "use \(self), since a socket's path may have 107 bytes at most",
          code: ENAMETOOLONG
        )
      }
      return (AF_UNIX, bytes)
    case .tcp(let host, let port):
      var hints = addrinfo()
      hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
      var list: UnsafeMutablePointer<addrinfo>?
      guard getaddrinfo(host, String(port), &hints, &list) == 0, let first = list?.pointee else {
        throw SystemError("resolve \(host)", code: EADDRNOTAVAIL)
      }
      defer { freeaddrinfo(list) }
      return (
        first.ai_family,
        Array(UnsafeRawBufferPointer(start: first.ai_addr, count: Int(first.ai_addrlen)))
      )
    }
  }
}
