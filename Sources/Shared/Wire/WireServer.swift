import Runtime

/// Answers requests on every connection to a listening socket.
public struct WireServer: Sendable {
  public typealias Handler = @Sendable (WireRequest) async -> WireResponse

  private let listener: Listener
  private let secret: String?
  private let log: Log

  public init(_ endpoint: WireEndpoint, log: Log) async throws {
    guard endpoint.addresses.count == 1 else {
      throw WireError("A server listens on one address; check MAGPIE_SERVER.")
    }
    listener = try await Listener(endpoint.addresses[0])
    secret = listener.address.host == nil ? nil : endpoint.secret
    self.log = log
  }

  public var address: SocketAddress { listener.address }

  /// Serves until the task is cancelled, then lets running requests finish.
  public func run(_ handler: @escaping Handler) async {
    await withDiscardingTaskGroup { group in
      await repeating(every: .milliseconds(100)) {
        do {
          while true {
            let connection = try ServerConnection(
              await listener.accept(),
              secret: secret,
              handler: handler
            )
            group.addTask(executorPreference: EventLoop.shared) {
              if let refusal = await connection.serve() {
                log.warning("Closed a connection", ["reason": refusal])
              }
            }
          }
        } catch {
          if !Task.isCancelled { log.error("Cannot accept connections", ["error": "\(error)"]) }
        }
      }
      listener.close()
    }
  }
}
