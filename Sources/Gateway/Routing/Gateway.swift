import HTTPServer
import Runtime
import Wire

/// A running gateway.
public struct Gateway: Sendable {
  private let http: HTTPServer
  private let wire: WireClient
  private let connecting: Task<Void, Never>

  public init(_ settings: GatewaySettings, limits: HTTPLimits = HTTPLimits()) async throws {
    let wire = WireClient(settings.server, log: settings.log)
    self.wire = wire
    http = try await HTTPServer(on: settings.listen, limits: limits, responder: Responder(settings, wire: wire))
    connecting = Task { await wire.run() }
    settings.log.info("Listening", ["address": http.address, "version": Release.version])
  }

  public var address: SocketAddress { http.address }
  public var isConnected: Bool { wire.isConnected }

  /// Lets running requests finish first.
  public func stop() async {
    await http.stop()
    connecting.cancel()
    await connecting.value
  }
}
