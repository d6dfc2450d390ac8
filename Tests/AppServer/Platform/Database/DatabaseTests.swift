import API
import Database
import Foundation
import Money
import Runtime
import TestStack
import TestSupport
import Testing

@Suite struct DatabaseTests {
  @Test(arguments: [
    "'; DROP TABLE job; --", #"back\slash "quoted" {a,b} NULL"#, "NULL", "", "€ 🐦\n",
  ])
  func textStaysText(text: String) async throws {
    try await TestDatabase.with { db async throws in
      #expect(try await db.one("SELECT \(text)") == text)
      #expect(try await db.one("SELECT \([text, "x"])") == [text, "x"])
    }
  }

  @Test func decodesColumnsByName() async throws {
    struct Shop: Decodable, Equatable { let shopName: String }
    struct Row: Decodable {
      let productID: Identifier<User>
      let price: Money
      let listPrice: Money?
      let paid: Money
      let seenAt: Date
      let day: Day
      let image: Data
      let rule: [String: Int]
      let shop: Shop
    }
    let (id, time) = (
      Identifier<User>(), try #require(Date(rfc3339: "2027-01-31T09:30:00.123456+01:00"))
    )
    try await TestDatabase.with { db in
      let row: Row = try await db.one(
        """
        SELECT \(id) AS product_id, 2879.20 AS price, NULL AS list_price, 'EUR' AS currency, 5 AS paid,
          'JPY' AS paid_currency, \(time) AS seen_at, \(Day("2028-02-29")) AS day, \(Data([0, 255, 16])) AS image,
          \(json: ["percent": 10]) AS rule, 'corner' AS shop_name
        """
      )
      #expect(row.productID == id && row.price == Money("2879.2 EUR") && row.listPrice == nil)
      #expect(row.paid == Money("5 JPY") && row.seenAt == time && row.day == Day("2028-02-29"))
      #expect(
        row.image == Data([0, 255, 16]) && row.rule == ["percent": 10]
          && row.shop == Shop(shopName: "corner")
      )
    }
  }

  @Test func refusesNUL() async throws {
    try await TestDatabase.with { db in
      let error = await #expect(throws: DatabaseError.self) {
        try await db.execute("SELECT \("a\0b")")
      }
      #expect(error?.isBadValue == true)
    }
  }

  @Test func aFailedTransactionLeavesNothing() async throws {
    try await TestDatabase.with { db in
      try await db.execute("CREATE TABLE note (id int PRIMARY KEY)")
      let error = await #expect(throws: DatabaseError.self) {
        try await db.transaction { tx in
          for _ in 1...2 { try await tx.execute("INSERT INTO note VALUES (1)") }
        }
      }
      #expect(error?.isUniqueViolation == true)
      #expect(try await db.one("SELECT count(*) FROM note") == 0)
    }
  }

  @Test func blockedStatementsHoldNoThread() async throws {
    try await TestDatabase.with(poolSize: 18) { db in
      try await withThrowingTaskGroup(of: Void.self) { group in
        try await db.transaction { holder in
          try await holder.lock("gate")
          for _ in 1...16 {
            group.addTask { try await db.transaction { try await $0.lock("gate") } }
          }
          // With more waiters than cores, this is reached only if none of them blocks a thread.
          try await waitUntil("all are waiting") {
            try await db.one(
              "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"
            )
              == 16
          }
        }
        try await group.waitForAll()
      }
    }
  }

  @Test func survivesCancellationAndLostConnections() async throws {
    try await TestDatabase.with(poolSize: 1) { db async throws in
      await #expect(throws: DeadlineExceeded.self) {
        try await withDeadline(.milliseconds(50)) { try await db.execute("SELECT pg_sleep(60)") }
      }
      let error = await #expect(throws: DatabaseError.self) {
        try await db.execute("SELECT pg_terminate_backend(pg_backend_pid())")
      }
      #expect(error?.isUnavailable == true)
      #expect(try await db.one("SELECT 7") == 7)
    }
  }

  @Test func migratesOnceAndRefusesANewerSchema() async throws {
    let steps = [
      Migration("notes", 1, "CREATE TABLE note (id int)"),
      Migration("notes", 2, "ALTER TABLE note ADD body text"),
    ]
    try await TestDatabase.with(copying: "template0") { db async throws in
      async let first = db.migrate(steps)
      async let second = db.migrate(steps)
      #expect(try await first + second == ["notes 1", "notes 2"])
      await #expect(throws: SchemaTooNew.self) { try await db.migrate([steps[0]]) }
    }
  }
}
