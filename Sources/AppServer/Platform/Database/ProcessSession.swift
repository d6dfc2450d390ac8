import Runtime
import Synchronization

/// This process's standing connection. It receives events, and holds the lock that tells other
/// processes that this one is alive: work claimed under `claimant` is free again the moment the
/// connection ends.
public final class ProcessSession: Sendable {
  public static let migrations = [
    Migration(
      "presence",
      1,
      """
      -- A live process holds the advisory lock (7301, claimant) exclusively. The lease covers one that hangs.
      CREATE FUNCTION claim_is_free(claimant int, lease_until timestamptz) RETURNS boolean LANGUAGE sql VOLATILE
      RETURN CASE WHEN claimant IS NULL OR lease_until < clock_timestamp() THEN true
                  ELSE pg_try_advisory_xact_lock_shared(7301, claimant) END;
      """
    )
  ]

  private let id = Int.random(in: 1...Int(Int32.max))
  private let url: String
  private let log: Log
  private let current = Mutex<DatabaseConnection?>(nil)
  public let events = EventHub()

  public init(_ database: Database, log: Log) {
    url = database.url
    self.log = log
  }

  /// What to write into a row's `claimant` column. Throws while the lock is not held.
  public func claimant() throws -> Int {
    guard current.withLock({ $0 != nil }) else {
      throw DatabaseError.unreachable("Not connected yet.")
    }
    return id
  }

  /// Connects, runs `work`, and reconnects in the background for as long as that takes.
  public func maintained<Value>(during work: () async throws -> Value) async throws -> Value {
    try await connect()
    let listening = Task { await listen() }
    return try await ensuring(work) {
      listening.cancel()
      await listening.value
      current.withLock { $0 = nil }
    }
  }

  private func listen() async {
    await repeating(every: .milliseconds(250)) {
      if current.withLock({ $0 == nil }) { try? await connect() }
      guard let connection = current.withLock({ $0 }) else { return }
      do {
        while true { events.deliver(try await connection.notification()) }
      } catch {
        current.withLock { $0 = nil }
        // Subscribers may miss events now, so they are told to start over.
        events.finishAll()
        if !Task.isCancelled {
          log.warning("Lost the database; reconnecting", ["error": "\(error)"])
        }
      }
    }
  }

  private func connect() async throws {
    let connection = try await DatabaseConnection(url: url)
    _ = try await connection.run("SELECT pg_advisory_lock(7301, \(id)::int)")
    try await connection.script("LISTEN magpie")
    current.withLock { $0 = connection }
  }
}
