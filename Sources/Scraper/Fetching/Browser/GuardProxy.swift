import HTTPClient
import Runtime
import Synchronization

/// A SOCKS5 proxy (RFC 1928) for one visit, and the browser's only road to the network. The browser
/// resolves no name: it hands each over, and speaks its own TLS and HTTP through the connection
/// that comes back.
final class GuardProxy: Sendable {
  /// Connects to `host:port`, if the guard permits.
  typealias Dial = @Sendable (SocketAddress) async throws -> any ByteStream

  private static let maximumConnections = 300

  private let listener: Listener
  private let dial: Dial
  private let failures = Mutex<[String: any Error]>([:])

  init(on host: String, dial: @escaping Dial) async throws {
    listener = try await Listener(.tcp(host: host, port: 0))
    self.dial = dial
  }

  var url: String { "socks5://\(listener.address)" }

  /// Why a host could not be reached. The browser itself learns only that it could not.
  func failure(at host: String) -> (any Error)? {
    failures.withLock { $0[host.filter { $0 != "[" && $0 != "]" }] }
  }

  /// Serves until it is cancelled.
  func run() async {
    defer { listener.close() }
    for _ in 0..<Self.maximumConnections {
      guard let browser = try? await listener.accept() else { return }
      // Connecting cannot be interrupted, and must not hold up the end of the visit. The browser
      // closes its end then.
      Task { try? await serve(browser) }
    }
  }

  private func serve(_ browser: Descriptor) async throws {
    let target = try await withDeadline(.seconds(10)) { try await Self.target(askedBy: browser) }
    guard let target, let host = target.host else { return }
    let shop: any ByteStream
    do {
      shop = try await dial(target)
    } catch {
      failures.withLock { $0[host] = error }
      return try await browser.write(Self.reply(isConnected: false))
    }
    try await browser.write(Self.reply(isConnected: true))
    let toBrowser = try browser.duplicate()
    await withTaskGroup { group in
      group.addTask { await Self.copy(from: browser, to: shop) }
      group.addTask { await Self.copy(from: shop, to: toBrowser) }
      await group.next()
      group.cancelAll()
    }
  }

  /// Chromium asks for no authentication, and sends every host as a name, an IP address too.
  private static func target(askedBy browser: Descriptor) async throws -> SocketAddress? {
    var pending: [UInt8] = []
    func take(_ count: Int) async throws -> [UInt8] {
      while pending.count < count {
        guard let more = try await browser.read() else { throw CancellationError() }
        pending += more
      }
      defer { pending.removeFirst(count) }
      return Array(pending.prefix(count))
    }
    let greeting = try await take(2)
    guard greeting[0] == 5, try await take(Int(greeting[1])).contains(0) else { return nil }
    try await browser.write([5, 0])
    let connectByName: [UInt8] = [5, 1, 0, 3]
    guard try await take(4) == connectByName else { return nil }
    let host = try await take(Int(take(1)[0]))
    let port = try await take(2)
    return .tcp(
      host: String(decoding: host, as: UTF8.self),
      port: UInt16(port[0]) << 8 | UInt16(port[1])
    )
  }

  private static func reply(isConnected: Bool) -> [UInt8] {
    [5, isConnected ? 0 : 1, 0, 1, 0, 0, 0, 0, 0, 0]
  }

  private static func copy(from source: any ByteStream, to sink: any ByteStream) async {
    while !Task.isCancelled, let bytes = try? await source.read() {
      guard (try? await sink.write(bytes)) != nil else { return }
    }
  }
}
