import Synchronization

/// Lends out up to `size` connections, opening them as they are needed. Waiting is first come, first served.
final class ConnectionPool: Sendable {
  private struct State {
    var idle: [Connection] = []
    var lent = 0
    var lastTicket = 0
    var queue: [(ticket: Int, continuation: CheckedContinuation<Void, any Error>)] = []
  }

  private let url: String
  private let size: Int
  private let state = Mutex(State())

  init(url: String, size: Int) {
    self.url = url
    self.size = size
  }

  func withConnection<Value>(_ work: (Connection) async throws -> Value) async throws -> Value {
    try await takeTurn()
    var connection: Connection?
    defer { endTurn(keeping: connection?.isReusable == true ? connection : nil) }
    while let idle = state.withLock({ $0.idle.popLast() }) {
      if idle.wasClosedByServer { continue }
      connection = idle
      return try await work(idle)
    }
    let opened = try await Connection(url: url)
    connection = opened
    return try await work(opened)
  }

  func closeIdleConnections() {
    state.withLock { $0.idle = [] }
  }

  private func takeTurn() async throws {
    try Task.checkCancellation()
    let ticket: Int? = state.withLock { state in
      guard state.lent == size else {
        state.lent += 1
        return nil
      }
      state.lastTicket += 1
      return state.lastTicket
    }
    guard let ticket else { return }
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
        state.withLock { state in
          if Task.isCancelled { return continuation.resume(throwing: CancellationError()) }
          guard state.lent < size else { return state.queue.append((ticket, continuation)) }
          state.lent += 1
          continuation.resume()
        }
      }
    } onCancel: {
      state.withLock { state in
        state.queue.firstIndex { $0.ticket == ticket }.map { state.queue.remove(at: $0).continuation }
      }?.resume(throwing: CancellationError())
    }
  }

  private func endTurn(keeping connection: Connection?) {
    state.withLock { state -> CheckedContinuation<Void, any Error>? in
      if let connection { state.idle.append(connection) }
      guard state.queue.isEmpty else { return state.queue.removeFirst().continuation }
      state.lent -= 1
      return nil
    }?.resume()
  }
}
