@_exported import HTTPServer
import Runtime
import Synchronization

/// A loopback HTTP server that plays an outside service, and remembers what it was asked.
public final class StandIn: Sendable {
  public typealias Handler = @Sendable (ServedRequest) async throws -> ServedResponse

  private final class Script: HTTPResponder {
    let state: Mutex<(handler: Handler, requests: [ServedRequest])>

    init(_ handler: @escaping Handler) {
      state = Mutex((handler, []))
    }

    func bodyLimit(for request: ServedRequest) -> Int { 32 << 20 }
    func refuseBody(of request: ServedRequest, over limit: Int) -> ServedResponse {
      ServedResponse(status: 413)
    }

    func respond(to request: ServedRequest) async -> ServedResponse {
      let handler = state.withLock { state in
        state.requests.append(request)
        return state.handler
      }
      do { return try await handler(request) } catch { return .text("\(error)", status: 500) }
    }
  }

  private let script: Script
  private let server: HTTPServer

  /// The server stops when the stand-in is released.
  public init(_ handler: @escaping Handler) async throws {
    script = Script(handler)
    server = try await HTTPServer(on: .tcp(host: "127.0.0.1", port: 0), responder: script)
  }

  deinit {
    Task { [server] in await server.stop(grace: .zero) }
  }

  /// Such as `http://127.0.0.1:40123`.
  public var url: String { "http://\(server.address)" }
  public var requests: [ServedRequest] { script.state.withLock { $0.requests } }

  public func answer(with handler: @escaping Handler) {
    script.state.withLock { $0.handler = handler }
  }

  public func stop() async {
    await server.stop(grace: .zero)
  }
}

extension ServedResponse {
  public static func text(
    _ text: String,
    type: String = "text/plain",
    status: Int = 200,
    headers: [String: String] = [:]
  ) -> ServedResponse {
    ServedResponse(
      status: status,
      headers: [("Content-Type", type)] + headers.map { ($0.key, $0.value) },
      body: .bytes(Array(text.utf8))
    )
  }

  public static func html(
    _ text: String,
    status: Int = 200,
    headers: [String: String] = [:]
  ) -> ServedResponse {
    .text(text, type: "text/html; charset=utf-8", status: status, headers: headers)
  }

  public static func json(
    _ text: String,
    status: Int = 200,
    headers: [String: String] = [:]
  ) -> ServedResponse {
    .text(text, type: "application/json", status: status, headers: headers)
  }
}
