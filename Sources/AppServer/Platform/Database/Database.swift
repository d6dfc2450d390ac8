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

  /// Each row as a struct whose properties match the columns, or as the value of its only column.
  public func rows<Value: Decodable>(_ sql: SQL, as type: Value.Type = Value.self) async throws -> [Value] {
    try await run(sql).decode(type)
  }

  /// The first row, if there is one. A lone NULL counts as none.
  public func first<Value: Decodable>(_ sql: SQL, as type: Value.Type = Value.self) async throws -> Value? {
    let result = try await run(sql)
    return result.cells == [nil] ? nil : try result.decode(type).first
  }

  /// For a statement that always gives a row.
  public func one<Value: Decodable>(_ sql: SQL, as type: Value.Type = Value.self) async throws -> Value {
    guard let row = try await rows(sql, as: type).first else { throw DatabaseError("The statement gave no row.") }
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
    try await pool.withConnection { try await $0.run(sql) }
  }

  /// Commits when `work` returns, and rolls back when it throws. After a deadlock `work` runs again, so it must have
  /// no effect outside the database. Inside it, use the transaction alone: asking the pool again can exhaust it.
  @discardableResult
  public func transaction<Value>(_ work: (Transaction) async throws -> Value) async throws -> Value {
    try await pool.withConnection { connection in
      var retriesLeft = 3
      while true {
        try await connection.script("BEGIN")
        do {
          let value = try await work(Transaction(connection: connection))
          try await connection.script("COMMIT")
          return value
        } catch {
          // If this fails too, the pool drops the connection, which rolls back as well.
          try? await connection.script("ROLLBACK")
          guard (error as? DatabaseError)?.isWorthRetrying == true, retriesLeft > 0 else { throw error }
          retriesLeft -= 1
        }
      }
    }
  }

  public func close() {
    pool.closeIdleConnections()
  }
}

/// Valid only inside `Database.transaction`, and for one task at a time.
public struct Transaction: SQLRunner {
  let connection: Connection

  public func run(_ sql: SQL) async throws -> ResultSet {
    try await connection.run(sql)
  }

  /// Makes every other transaction that locks the same name wait for the end of this one.
  public func lock(_ name: String) async throws {
    try await execute("SELECT pg_advisory_xact_lock(hashtextextended(\(name), 0))")
  }
}
