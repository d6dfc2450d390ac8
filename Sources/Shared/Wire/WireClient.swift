import Runtime
import Synchronization

/// Spreads requests over a few long-lived connections to each server, and reconnects by itself.
public final class WireClient: Sendable {
  public enum Failure: Error {
    /// No server is connected, or the connection ended before the answer.
    case unavailable
    case timedOut
  }

  private static let connectionsPerServer = 2

  private let endpoint: WireEndpoint
  private let log: Log
  private let connections = Mutex<[ClientConnection]>([])
  private let lastID = Atomic(0)

  public init(_ endpoint: WireEndpoint, log: Log) {
    self.endpoint = endpoint
    self.log = log
  }

  public var isConnected: Bool { connections.withLock { !$0.isEmpty } }

  /// Keeps the connections up until the task is cancelled.
  public func run() async {
    await withDiscardingTaskGroup { group in
      for address in endpoint.addresses {
        for index in 0..<Self.connectionsPerServer {
          group.addTask(executorPreference: EventLoop.shared) {
            await self.stayConnected(to: address, reports: index == 0)
          }
        }
      }
      await repeating(every: .milliseconds(500)) {
        for connection in connections.withLock({ $0 }) { connection.failOverdueRequests() }
      }
    }
  }

  /// A request that is safe to repeat goes to another server when its own is lost.
  public func send(
    _ request: WireRequest,
    isSafeToRepeat: Bool = false
  ) async throws -> WireResponse {
    var lost: [SocketAddress] = []
    while true {
      let id = lastID.add(1, ordering: .relaxed).newValue
      guard let connection = leastBusy(startingAt: id, except: lost) else {
        throw Failure.unavailable
      }
      do {
        return try await connection.send(request, id: id)
      } catch Failure.unavailable where isSafeToRepeat && !Task.isCancelled {
        lost.append(connection.address)
      }
    }
  }

  /// Equals take turns. Requests pile up on a server that hangs, so it gets no more.
  private func leastBusy(startingAt turn: Int, except lost: [SocketAddress]) -> ClientConnection? {
    let all = connections.withLock { $0 }
    return all.indices.lazy.map { all[($0 + turn) % all.count] }
      .filter { !lost.contains($0.address) }
      .min { $0.waitingCount < $1.waitingCount }
  }

  private func stayConnected(to address: SocketAddress, reports: Bool) async {
    var lastComplaint: String?
    await repeating(every: .milliseconds(100)) {
      do {
        let connection = try await withDeadline(.seconds(5)) { [endpoint] in
          try await ClientConnection(to: address, secret: endpoint.secret)
        }
        if reports { log.info("Connected to the server", ["address": address]) }
        lastComplaint = nil
        connections.withLock { $0.append(connection) }
        defer { connections.withLock { $0.removeAll { $0 === connection } } }
        try await connection.readResponses()
      } catch {
        if reports, !Task.isCancelled, lastComplaint != "\(error)" {
          log.warning(
            "No connection to the server; trying again",
            ["address": address, "error": "\(error)"]
          )
        }
        lastComplaint = "\(error)"
        // A server that turned us away will do so again.
        if error is WireError { try? await Task.sleep(for: .seconds(2)) }
      }
    }
  }
}
