import API
import HTTPServer
import Runtime
import Wire

/// A running gateway.
public struct Gateway: Sendable {
  private let settings: GatewaySettings
  private let http: HTTPServer
  private let metrics: HTTPServer?
  private let wire: WireClient
  private let connecting: Task<Void, Never>

  public init(_ settings: GatewaySettings, limits: HTTPLimits = HTTPLimits()) async throws {
    let wire = WireClient(settings.server, log: settings.log)
    let statistics = RequestStatistics()
    self.settings = settings
    self.wire = wire
    http = try await HTTPServer(
      on: settings.listen,
      limits: limits,
      identity: settings.loadIdentity(),
      responder: Responder(settings, wire: wire, statistics: statistics)
    )
    metrics =
      if let address = settings.metricsListen {
        try await HTTPServer(
          on: address,
          responder: MetricsResponder(statistics: statistics, wire: wire)
        )
      } else {
        nil
      }
    connecting = Task { await wire.run() }
    settings.log.info("Listening", ["address": http.address, "version": Release.version])
  }

  /// The address of the gateway that these settings describe, or nil unless it listens and its
  /// server works.
  public static func probe(_ settings: GatewaySettings) async -> String? {
    let wire = WireClient(settings.server, log: Log(process: "gateway", threshold: .error))
    let connecting = Task { await wire.run() }
    defer { connecting.cancel() }
    let status = try? await withDeadline(.seconds(2)) {
      _ = try await Descriptor(connectingTo: settings.listen)
      while !wire.isConnected { try await Task.sleep(for: .milliseconds(10)) }
      return try await wire.send(WireRequest(operation: SystemRoutes.status.info.name)).status
    }
    return status == 200
      ? "\(settings.tlsFiles == nil ? "http" : "https")://\(settings.listen)" : nil
  }

  public var address: SocketAddress { http.address }
  public var isConnected: Bool { wire.isConnected }

  /// Keeps the certificate that it has when the files cannot be used.
  public func reloadCertificate() {
    do {
      guard let identity = try settings.loadIdentity() else { return }
      identity.install()
      settings.log.info("Reloaded the certificate")
    } catch {
      settings.log.error("Kept the old certificate", ["error": error])
    }
  }

  /// Lets running requests finish first.
  public func stop() async {
    await http.stop()
    await metrics?.stop()
    connecting.cancel()
    await connecting.value
  }
}
