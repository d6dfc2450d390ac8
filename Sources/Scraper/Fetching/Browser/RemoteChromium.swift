import FoundationEssentials
import HTTPClient
import ShopLink

/// A browser that the operator runs, reached at its DevTools address.
actor RemoteChromium: BrowserConnection {
  private struct Version: Decodable {
    let webSocketDebuggerUrl: String
  }

  private static let patience = Duration.seconds(10)

  let guardHost: String
  private let tunnel: Tunnel
  private let frames = WebSocketFrames(messageLimit: DevTools.messageLimit)
  private var lastWrite: Task<Void, Never>?

  init(address: String, guardHost: String?, client: HTTPClient) async throws {
    do {
      let socket = try await Self.socketAddress(of: address, client: client)
      tunnel = try await client.connect(to: socket.origin, trust: .trusted, timeout: Self.patience)
      try await Self.upgrade(tunnel, to: socket)
    } catch is HTTPError {
      // libcurl's words would show the address, which may hold a token.
      throw WayError("The remote browser does not answer.")
    }
    self.guardHost = guardHost ?? tunnel.localHost ?? "127.0.0.1"
  }

  func send(_ message: [UInt8]) {
    frames.queue(message)
    flush()
  }

  func receive() async -> [[UInt8]]? {
    guard let bytes = try? await tunnel.read() else { return nil }
    defer { flush() }
    return frames.receive(bytes)
  }

  /// The browser goes on running, and drops Magpie's pages when the connection is released.
  func close() -> String { "The remote browser closed the connection." }

  private func flush() {
    let bytes = frames.bytesToSend()
    guard !bytes.isEmpty else { return }
    lastWrite = Task { [lastWrite, tunnel] in
      await lastWrite?.value
      try? await tunnel.write(bytes)
    }
  }

  /// The WebSocket's address, with `http` in place of `ws`.
  private static func socketAddress(of address: String, client: HTTPClient) async throws -> URLParts
  {
    let isSocket = address.hasPrefix("ws")
    guard var given = URLParts(isSocket ? "http" + address.dropFirst(2) : address) else {
      throw WayError("The remote browser's address is not valid.")
    }
    if isSocket { return given }
    given.path = "/json/version"
    let response = try await client.send(
      HTTPRequest(
        url: given.text,
        trust: .trusted,
        headers: ["Host": hostHeader(for: given)],
        timeout: patience
      )
    )
    guard let version = try? JSONDecoder().decode(Version.self, from: Data(response.body)),
      let socket = URLParts("http" + version.webSocketDebuggerUrl.dropFirst(2))
    else {
      throw WayError(
        "The remote browser's address answers with HTTP status \(response.status), not as DevTools."
      )
    }
    // The browser knows only the address that it has inside its container.
    given.path = socket.path
    return given
  }

  /// Chromium refuses a host name other than `localhost`. Behind TLS there is a gateway, which
  /// needs the real one.
  private static func hostHeader(for address: URLParts) -> String {
    (address.scheme == "https" ? address.host : "localhost") + (address.port.map { ":\($0)" } ?? "")
  }

  /// Debian's libcurl is built without WebSockets. Nothing of the answer matters but its status and
  /// its end.
  private static func upgrade(_ tunnel: Tunnel, to address: URLParts) async throws {
    let key = Data((0..<16).map { _ in UInt8.random(in: 0...255) }).base64EncodedString()
    let lines = [
      "GET \(address.text.dropFirst(address.origin.count)) HTTP/1.1",
      "Host: \(hostHeader(for: address))",
      "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13",
      "Sec-WebSocket-Key: \(key)", "", "",
    ]
    try await tunnel.write(Array(lines.joined(separator: "\r\n").utf8))
    var answer: [UInt8] = []
    while answer.count < 1 << 14, !answer.contains("\r\n\r\n".utf8),
      let more = try await tunnel.read()
    {
      answer += more
    }
    guard answer.starts(with: "HTTP/1.1 101".utf8) else {
      throw WayError("The remote browser refuses the connection.")
    }
  }
}
