import CLinux
import Glibc

/// A socket that accepts connections.
public struct Listener: Sendable {
  /// With port 0, the port that the system picked.
  public let address: SocketAddress
  private let socket: Descriptor

  public init(_ address: SocketAddress) async throws {
    if case .unix(let path) = address {
      // A killed process leaves its socket file behind; a live one must keep it.
      guard (try? await Descriptor(connectingTo: address)) == nil else {
        throw SystemError("listen on \(address)", code: EADDRINUSE)
      }
      var file = stat()
      if lstat(path, &file) == 0, file.st_mode & S_IFMT == S_IFSOCK { unlink(path) }
    }
    let (family, bytes) = try await offloaded { try address.resolve() }
    let socket = try Descriptor(family: family)
    socket.set(SOL_SOCKET, SO_REUSEADDR, to: 1)
    guard withSocketAddress(bytes, { bind(socket.number, $0, $1) }) == 0,
      listen(socket.number, 4096) == 0
    else {
      throw SystemError("listen on \(address)")
    }
    if case .unix(let path) = address { chmod(path, 0o660) }
    self.socket = socket
    self.address = family == AF_UNIX ? address : socket.localAddress ?? address
  }

  public func accept() async throws -> Descriptor {
    while true {
      let number = accept4(socket.number, nil, nil, Int32(SOCK_CLOEXEC.rawValue))
      if number >= 0 { return Descriptor(owning: number).tuned() }
      guard [EAGAIN, EINTR, ECONNABORTED].contains(errno) else {
        throw SystemError("accept a connection")
      }
      try await Poller.wait(for: socket.number, until: .readable)
    }
  }

  /// A copy of the socket for a C library to own and close.
  public func handOver() -> Int32 {
    fcntl(socket.number, F_DUPFD_CLOEXEC, 0)
  }

  /// Refuses further connections.
  public func close() {
    socket.shutDown()
    if case .unix(let path) = address { unlink(path) }
  }
}

extension Descriptor {
  public convenience init(connectingTo address: SocketAddress) async throws {
    let (family, bytes) = try await offloaded { try address.resolve() }
    try self.init(family: family)
    var failure = withSocketAddress(bytes, { connect(number, $0, $1) }) == 0 ? 0 : errno
    if failure == EINPROGRESS {
      try await Poller.wait(for: number, until: .writable)
      var size = socklen_t(MemoryLayout<Int32>.size)
      getsockopt(number, SOL_SOCKET, SO_ERROR, &failure, &size)
    }
    guard failure == 0 else { throw SystemError("connect to \(address)", code: failure) }
    tuned()
  }

  fileprivate convenience init(family: Int32) throws {
    let number = socket(family, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    guard number >= 0 else { throw SystemError("open a socket") }
    self.init(owning: number)
  }

  public var localAddress: SocketAddress? {
    var storage = sockaddr_storage()
    var size = socklen_t(MemoryLayout<sockaddr_storage>.size)
    return withUnsafeMutablePointer(to: &storage) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        getsockname(number, address, &size) == 0 ? SocketAddress(address) : nil
      }
    }
  }

  /// Sends small frames at once, and notices a vanished machine in 25 seconds. Unix sockets ignore
  /// these.
  @discardableResult
  fileprivate func tuned() -> Descriptor {
    set(SOL_SOCKET, SO_KEEPALIVE, to: 1)
    for (option, value) in [
      TCP_NODELAY: 1, TCP_KEEPIDLE: 10, TCP_KEEPINTVL: 5, TCP_USER_TIMEOUT: 25_000,
    ] {
      set(Int32(IPPROTO_TCP), option, to: Int32(value))
    }
    return self
  }

  fileprivate func set(_ level: Int32, _ option: Int32, to value: Int32) {
    var value = value
    setsockopt(number, level, option, &value, socklen_t(MemoryLayout<Int32>.size))
  }
}

private func withSocketAddress(
  _ bytes: [UInt8],
  _ call: (UnsafePointer<sockaddr>?, socklen_t) -> Int32
) -> Int32 {
  bytes.withUnsafeBytes { buffer in
    call(buffer.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t(buffer.count))
  }
}
