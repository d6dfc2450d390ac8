import Database
import Runtime
import TestStack
import TestSupport
import Testing

@Suite struct LookupTests {
  private struct Answer: Decodable {
    let number: Int
    let transactionStart: String
  }

  private static let waitingForLock: SQL = """
    SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE NOT granted AND datname = current_database()
    """

  private func withLookups(_ test: (Lookups, Database) async throws -> Void) async throws {
    try await TestDatabase.with(copying: "template0") { db in try await test(Lookups(in: db), db) }
  }

  /// Holds up one lookup, so that those which `meanwhile` starts have to wait together.
  private func behindASlowOne<Value>(
    in lookups: Lookups,
    of db: Database,
    _ meanwhile: () async throws -> Value
  ) async throws -> (slow: Task<Int, any Error>, value: Value) {
    try await db.transaction { holder in
      try await holder.execute("SELECT pg_advisory_xact_lock(1)")
      let slow = Task { try await lookups.execute("SELECT pg_advisory_xact_lock(1)") }
      try await waitUntil("it waits") { try await db.affectsRow(Self.waitingForLock) }
      return (slow, try await meanwhile())
    }
  }

  /// Each has joined the queue when this returns.
  private func ask(_ texts: [String], in lookups: Lookups) -> [Task<Answer, any Error>] {
    texts.map { text in
      Task.immediate {
        try await lookups.one("SELECT \(text)::int AS number, now()::text AS transaction_start")
      }
    }
  }

  @Test func thoseThatWaitGoTogetherAndEachGetsItsOwnAnswer() async throws {
    try await withLookups { lookups, db in
      let numbers = Array(1...200)
      let asked = try await behindASlowOne(in: lookups, of: db) {
        ask(numbers.map(String.init), in: lookups)
      }
      var answers: [Answer] = []
      for task in asked.value { answers.append(try await task.value) }
      #expect(answers.map(\.number) == numbers)
      #expect(Set(answers.map(\.transactionStart)).count <= numbers.count / 4)
    }
  }

  @Test func eachOfSeveralKindsGetsAllItsRowsInOrder() async throws {
    let texts = [nil, "", "NULL", #"a"b\c"#, "{1,2}", " 🍕 "]
    let queries: [SQL] =
      texts.map { "SELECT coalesce(\($0), 'none')" }
      + (0...3).map { "SELECT n::text FROM generate_series(1, \($0)) AS n ORDER BY n DESC" }
      + [["a", "b"], ["c"]].map { (list: [String]) in "SELECT unnest(\(list))" }
      + Array(repeating: "SELECT 'same'::text", count: 2)
    let mixed = queries + queries.reversed()
    try await withLookups { lookups, db in
      let asked = try await behindASlowOne(in: lookups, of: db) {
        mixed.map { query in Task.immediate { try await lookups.rows(query, as: String.self) } }
      }
      for (query, task) in zip(mixed, asked.value) {
        #expect(try await task.value == db.rows(query, as: String.self))
      }
    }
  }

  @Test(arguments: ["one", "99999999999", "nul\0"])
  func aBadValueFailsNoOtherCaller(bad: String) async throws {
    try await withLookups { lookups, db in
      let asked = try await behindASlowOne(in: lookups, of: db) {
        ask(["1", bad, "3"], in: lookups)
      }
      #expect(try await asked.value[0].value.number == 1)
      await #expect(throws: DatabaseError.self) { try await asked.value[1].value }
      #expect(try await asked.value[2].value.number == 3)
    }
  }

  @Test func aCallerWhoLeavesDoesNotWaitAndTakesNobodyAlong() async throws {
    try await withLookups { lookups, db in
      let asked = try await behindASlowOne(in: lookups, of: db) {
        let tasks = ask(["1", "2"], in: lookups)
        tasks[0].cancel()
        await #expect(throws: CancellationError.self) { try await tasks[0].value }
        return tasks[1]
      }
      #expect(try await asked.value.value.number == 2)
    }
  }

  @Test func aStuckConnectionIsLeftOnceItsCallersHaveGone() async throws {
    try await withLookups { lookups, db in
      try await db.transaction { holder in
        try await holder.execute("SELECT pg_advisory_xact_lock(1)")
        let stuck = Task { try await lookups.execute("SELECT pg_advisory_xact_lock(1)") }
        try await waitUntil("it waits") { try await db.affectsRow(Self.waitingForLock) }
        stuck.cancel()
        // Well before the lock's own time-out would free it.
        let number: Int = try await withDeadline(.seconds(15)) { try await lookups.one("SELECT 7") }
        #expect(number == 7)
      }
    }
  }

  @Test func aLostConnectionFailsOnlyWhatWasOnIt() async throws {
    try await withLookups { lookups, db in
      let asked = try await behindASlowOne(in: lookups, of: db) {
        let tasks = ask(["7"], in: lookups)
        try await db.execute("SELECT pg_terminate_backend((\(Self.waitingForLock)), 10000)")
        return tasks[0]
      }
      let failure = await #expect(throws: DatabaseError.self) { try await asked.slow.value }
      #expect(failure?.isUnavailable == true)
      #expect(try await asked.value.value.number == 7)
    }
  }

  @Test func aRequestSeesWhatItHasWritten() async throws {
    try await withLookups { lookups, db in
      try await db.execute("CREATE TABLE number (value int)")
      let count: Int = try await db.allOrNothing {
        try await db.execute("INSERT INTO number (value) VALUES (1)")
        return try await lookups.one("SELECT count(*) FROM number")
      }
      #expect(count == 1)
    }
  }

  @Test func statementsRunBeyondThoseThatAConnectionKeepsPrepared() async throws {
    try await withLookups { lookups, db throws in
      var sum: SQL = "SELECT \(0)"
      for count in 1...600 {
        sum = "\(sum) + 1"
        #expect(try await lookups.one(sum) == count)
      }
      #expect(try await db.one(sum) == 600)
      #expect(try await db.one("SELECT count(*) FROM pg_prepared_statements") == 512)
    }
  }
}
