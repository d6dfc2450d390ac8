import Database
import Foundation
import Runtime
import TestStack
import TestSupport
import Testing

@Suite struct TransactionTests {
  private struct Stop: Error {}

  private func withNumbers(poolSize: Int = 4, _ test: (Database) async throws -> Void) async throws
  {
    try await TestDatabase.with(copying: "template0", poolSize: poolSize) { db in
      try await db.execute("CREATE TABLE number (value int PRIMARY KEY)")
      try await test(db)
    }
  }

  private func numbers(in db: Database) async throws -> [Int] {
    try await db.rows("SELECT value FROM number ORDER BY 1")
  }

  @Test func aSwallowedFailureDoesNotPassForACommit() async throws {
    try await withNumbers { db in
      await #expect(throws: DatabaseError.self) {
        try await db.transaction { tx in
          try await tx.execute("INSERT INTO number (value) VALUES (1)")
          _ = try? await tx.execute("SELECT 1 / 0")
        }
      }
    }
  }

  @Test func tasksThatShareATransactionTakeTurnsUntilItEnds() async throws {
    try await withNumbers { db in
      let escaped = try await db.transaction { tx in
        try await withThrowingDiscardingTaskGroup { group in
          for value in 1...20 {
            group.addTask { try await tx.execute("INSERT INTO number (value) VALUES (\(value))") }
          }
        }
        return tx
      }
      await #expect(throws: DatabaseError.self) { try await escaped.execute("DELETE FROM number") }
      #expect(try await numbers(in: db) == Array(1...20))
    }
  }

  @Test(arguments: [true, false])
  func allOrNothingJoinsStatementsAndTransactions(fails: Bool) async throws {
    try await withNumbers { db throws in
      try? await db.allOrNothing {
        _ = try await db.bookkeeping {
          try await db.execute("INSERT INTO number (value) VALUES (1)")
        }
        try await db.execute("INSERT INTO number (value) VALUES (2)")
        _ = try? await db.execute("INSERT INTO number (value) VALUES (2)")
        try await db.transaction { try await $0.execute("INSERT INTO number (value) VALUES (3)") }
        if fails { throw Stop() }
      }
      #expect(try await numbers(in: db) == (fails ? [1] : [1, 2, 3]))
    }
  }

  @Test func workThatWaitsForALockLeavesConnectionsForRequests() async throws {
    try await withNumbers(poolSize: 6) { db in
      let waiting = try await db.transaction { holder in
        try await holder.lock("busy")
        let tasks = Requester.$current.withValue(Requester.background) {
          (1...10).map { _ in Task { try await db.transaction { try await $0.lock("busy") } } }
        }
        let blocked: SQL = """
          SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database
          WHERE NOT granted AND datname = current_database()
          """
        try await waitUntil("the background has its share") { try await db.one(blocked) == 4 }
        return tasks
      }
      for task in waiting { try await task.value }
      let limits: [String] = try await db.rows(
        "SELECT setting FROM pg_settings WHERE name IN ('lock_timeout', 'statement_timeout')"
      )
      #expect(limits.count == 2 && !limits.contains("0"))
    }
  }

  @Test func aMisspeltOptionalColumnIsNoNil() async throws {
    struct Row: Decodable {
      let count: Int?
      let name: String?
      let day: Date?
    }
    try await withNumbers { db throws in
      let blank: Row = try await db.one("SELECT NULL AS count, NULL AS name, NULL AS day, 1 AS id")
      #expect(blank.count == nil && blank.name == nil && blank.day == nil)
      let statements: [String: SQL] = [
        "count": "SELECT 2 AS how_many, NULL AS name, NULL AS day",
        "name": "SELECT NULL AS count, 'Ash' AS nmae, NULL AS day",
        "day": "SELECT NULL AS count, NULL AS name",
      ]
      for (missing, statement) in statements {
        let error = await #expect(throws: DatabaseError.self) {
          try await db.one(statement, as: Row.self)
        }
        #expect(error?.description.contains("no column for \(missing)") == true)
      }
    }
  }
}
