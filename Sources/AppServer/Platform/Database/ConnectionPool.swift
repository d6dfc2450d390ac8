import Runtime
import Synchronization

/// Lends out up to `size` connections, opening them as they are needed. A third of them is kept
/// from any one requester, the background work included.
final class ConnectionPool: Sendable {
  /// The connection goes back when this is released.
  final class Loan: Sendable {
    let connection: DatabaseConnection
    private let pool: ConnectionPool
    private let place: FairSemaphore.Place

    fileprivate init(
      _ connection: DatabaseConnection,
      from pool: ConnectionPool,
      place: FairSemaphore.Place
    ) {
      self.connection = connection
      self.pool = pool
      self.place = place
    }

    deinit {
      if connection.isReusable { pool.idle.withLock { [connection] in $0.append(connection) } }
    }
  }

  private let url: String
  private let places: FairSemaphore
  private let idle = Mutex<[DatabaseConnection]>([])

  init(url: String, size: Int) {
    self.url = url
    places = FairSemaphore(size, share: max(1, size - max(1, size / 3)))
  }

  func borrow() async throws -> Loan {
    try Task.checkCancellation()
    let place = try await places.take()
    while let connection = takeIdle() {
      if !connection.wasClosedByServer { return Loan(connection, from: self, place: place) }
    }
    return Loan(try await DatabaseConnection(url: url), from: self, place: place)
  }

  /// The one that has prepared the most, since each connection plans a statement for itself.
  private func takeIdle() -> DatabaseConnection? {
    idle.withLock { idle in
      let readiest = idle.indices.max { idle[$0].preparedCount < idle[$1].preparedCount }
      return readiest.map { idle.remove(at: $0) }
    }
  }

  func withConnection<Value>(
    _ work: (DatabaseConnection) async throws -> Value
  ) async throws -> Value {
    let loan = try await borrow()
    defer { withExtendedLifetime(loan) {} }
    return try await work(loan.connection)
  }

  func closeIdleConnections() {
    idle.withLock { $0 = [] }
  }
}
