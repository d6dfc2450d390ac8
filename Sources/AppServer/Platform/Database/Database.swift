import API

/// Where statements run: the `Database`, each in a transaction of its own, or one `Transaction`.
public protocol SQLRunner: Sendable {
  func run(_ sql: SQL) async throws -> ResultSet
}

extension SQLRunner {
  /// Returns how many rows were written.
  @discardableResult
  public func execute(_ sql: SQL) async throws -> Int {
    try await run(sql).affected
  }

  /// For a statement about one row: whether it found, wrote or deleted that row.
  public func affectsRow(_ sql: SQL) async throws -> Bool {
    try await execute(sql) > 0
  }

  /// The same, where a missing row is a 404.
  public func affectRow(_ sql: SQL, orNotFound reason: ProblemReason) async throws {
    guard try await affectsRow(sql) else { throw Problem.notFound(reason) }
  }

  /// Each row as a struct whose properties match the columns, or as the value of its only column.
  public func rows<Value: Decodable>(
    _ sql: SQL,
    as type: Value.Type = Value.self
  ) async throws -> [Value] {
    try await run(sql).decode(type)
  }

  /// The first row, if there is one. A lone NULL counts as none.
  public func first<Value: Decodable>(
    _ sql: SQL,
    as type: Value.Type = Value.self
  ) async throws -> Value? {
    let result = try await run(sql)
    return result.cells == [nil] ? nil : try result.decode(type).first
  }

  /// For a statement that always gives a row.
  public func one<Value: Decodable>(
    _ sql: SQL,
    as type: Value.Type = Value.self
  ) async throws -> Value {
    guard let row = try await rows(sql, as: type).first else {
      throw DatabaseError("The statement gave no row.")
    }
    return row
  }
}

public final class Database: SQLRunner {
  let url: String
  let pool: ConnectionPool

  public init(url: String, poolSize: Int) {
    self.url = url
    pool = ConnectionPool(url: url, size: poolSize)
  }

  public func run(_ sql: SQL) async throws -> ResultSet {
    let joined = try await JointTransaction.current?.step(isWrite: !sql.isQuery) {
      try await $0.run(sql)
    }
    if let joined { return joined }
    return try await pool.withConnection { try await $0.run(sql) }
  }

  /// Commits when `work` returns, and rolls back when it throws. After a deadlock `work` runs
  /// again, so it must have no effect outside the database. Inside it, use the transaction alone:
  /// asking the pool again can exhaust it.
  @discardableResult
  public func transaction<Value>(_ work: (Transaction) async throws -> Value) async throws -> Value
  {
    if let joined = try await JointTransaction.current?.step(isWrite: true, work) { return joined }
    return try await pool.withConnection {
      try await Transaction.run(on: $0, within: .transaction, work)
    }
  }

  /// Its commit waits for no disk, so it suits writes that a crash of the database may lose. Its
  /// statements are planned once, whatever their values. PostgreSQL would plan each six times on
  /// every connection, which is much of a short process's cost. It joins no other transaction.
  public func quickTransaction<Value>(
    _ work: (Transaction) async throws -> Value
  ) async throws -> Value {
    try await pool.withConnection { try await Transaction.run(on: $0, within: .quick, work) }
  }

  public func close() {
    pool.closeIdleConnections()
  }
}
