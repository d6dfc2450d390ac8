import Runtime
import Synchronization

/// Joins the statements and transactions of one task into one, so that they commit together. It
/// begins with the first write, so that what is read or fetched before that holds no connection.
final class JointTransaction: Sendable {
  @TaskLocal static var current: JointTransaction?
  @TaskLocal fileprivate static var isBookkeeping = false

  private let pool: ConnectionPool
  private let turns = FairSemaphore(1)
  private let state = Mutex<(loan: ConnectionPool.Loan?, isOver: Bool)>((nil, false))

  fileprivate init(pool: ConnectionPool) {
    self.pool = pool
  }

  /// Runs `work` in a savepoint. Nil when it has to run on its own.
  func step<Value>(
    isWrite: Bool,
    _ work: (Transaction) async throws -> Value
  ) async throws -> Value? {
    let begins = isWrite && !Self.isBookkeeping
    return try await turns.holdingOne { () async throws -> Value? in
      guard let loan = try await loan(beginning: begins) else { return nil }
      defer { withExtendedLifetime(loan) {} }
      return try await Self.$current.withValue(nil) {
        .some(try await Transaction.run(on: loan.connection, within: .savepoint, work))
      }
    }
  }

  private func loan(beginning begins: Bool) async throws -> ConnectionPool.Loan? {
    let (held, isOver) = state.withLock { $0 }
    guard held == nil, begins, !isOver else { return held }
    let loan = try await pool.borrow()
    try await loan.connection.script("BEGIN")
    state.withLock { if !$0.isOver { $0.loan = loan } }
    return loan
  }

  fileprivate func end(with finish: (DatabaseConnection) async throws -> Void) async throws {
    let loan = state.withLock { state in
      state.isOver = true
      return state.loan.take()
    }
    guard let loan else { return }
    defer { withExtendedLifetime(loan) {} }
    try await turns.holdingOne { try await finish(loan.connection) }
  }
}

extension Database {
  /// Whatever `work` writes through this database is committed when it returns, and rolled back
  /// when it throws.
  public func allOrNothing<Value>(_ work: () async throws -> Value) async throws -> Value {
    let joint = JointTransaction(pool: pool)
    do {
      let value = try await JointTransaction.$current.withValue(joint) { try await work() }
      try await joint.end { try await $0.commit(with: "COMMIT") }
      return value
    } catch {
      try? await joint.end { try await $0.script("ROLLBACK") }
      throw error
    }
  }

  /// For counters and the like, which a request writes before its real work. They begin no
  /// `allOrNothing`.
  public func bookkeeping<Value>(_ work: () async throws -> Value) async rethrows -> Value {
    try await JointTransaction.$isBookkeeping.withValue(true) { try await work() }
  }
}
