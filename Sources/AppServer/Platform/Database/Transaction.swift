import Runtime
import Synchronization

/// Valid only inside `Database.transaction`. Tasks that share one take turns.
public final class Transaction: SQLRunner {
  struct Brackets {
    static let transaction = Brackets(begin: "BEGIN", keep: "COMMIT", undo: "ROLLBACK")
    static let quick = Brackets(
      begin: """
        BEGIN; SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL synchronous_commit = off
        """,
      keep: "COMMIT",
      undo: "ROLLBACK"
    )
    static let savepoint = Brackets(
      begin: "SAVEPOINT step",
      keep: "RELEASE step",
      undo: "ROLLBACK TO step; RELEASE step"
    )

    let begin: StaticString
    let keep: StaticString
    let undo: StaticString
  }

  private let connection: DatabaseConnection
  private let turns = FairSemaphore(1)
  private let isOver = Atomic(false)

  private init(connection: DatabaseConnection) {
    self.connection = connection
  }

  static func run<Value>(
    on connection: DatabaseConnection,
    within brackets: Brackets,
    _ work: (Transaction) async throws -> Value
  ) async throws -> Value {
    var retriesLeft = 3
    while true {
      try await connection.script(brackets.begin)
      let tx = Transaction(connection: connection)
      do {
        let value = try await work(tx)
        await tx.end()
        try await connection.commit(with: brackets.keep)
        return value
      } catch {
        await tx.end()
        // If this fails too, the pool drops the connection, which rolls back as well.
        try? await connection.script(brackets.undo)
        guard (error as? DatabaseError)?.isWorthRetrying == true, retriesLeft > 0 else {
          throw error
        }
        retriesLeft -= 1
      }
    }
  }

  public func run(_ sql: SQL) async throws -> ResultSet {
    try await inTurn { try await connection.run(sql) }
  }

  /// Runs `work` so that a failure undoes its changes alone, and the transaction can go on. With
  /// `keeping` false they are undone in any case, as for a dry run.
  public func savepoint<Value>(
    keeping: Bool = true,
    _ work: () async throws -> Value
  ) async throws -> Value {
    let brackets = Brackets.savepoint
    try await script(brackets.begin)
    do {
      let value = try await work()
      try await script(keeping ? brackets.keep : brackets.undo)
      return value
    } catch {
      try await script(brackets.undo)
      throw error
    }
  }

  /// Makes every other transaction that locks the same name wait for the end of this one.
  public func lock(_ name: String) async throws {
    try await execute("SELECT pg_advisory_xact_lock(hashtextextended(\(name), 0))")
  }

  /// For an upgrade, which takes as long as the data is large, and which other servers wait for.
  public func liftTimeLimits() async throws {
    try await script("SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0")
  }

  func script(_ text: StaticString) async throws {
    try await inTurn { try await connection.script(text) }
  }

  private func inTurn<Value>(_ work: () async throws -> Value) async throws -> Value {
    try await turns.holdingOne {
      guard !isOver.load(ordering: .acquiring) else {
        throw DatabaseError("The transaction has ended.")
      }
      return try await work()
    }
  }

  /// Returns once no statement is under way, even if this task is cancelled.
  private func end() async {
    isOver.store(true, ordering: .releasing)
    guard (try? await turns.take()) == nil else { return }
    _ = await Task { try await turns.take() }.result
  }
}
