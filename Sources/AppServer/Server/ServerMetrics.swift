import Database
import Runtime
import Service
import Wire

/// What a server adds to a gateway's `/metrics`. All but its memory come from the database, so any
/// server can answer.
struct ServerMetrics: Sendable {
  private struct Queue: Decodable {
    let kind: String
    let due: Double
    let failing: Double
  }

  let context: Context
  let registry: Registry

  func response() async -> WireResponse {
    do {
      var metrics = try await platformMetrics()
      for measure in registry.metrics.all { metrics += try await measure() }
      return WireResponse(status: 200, body: .binary(Spool(metrics.flatMap(\.text.utf8))))
    } catch {
      return WireResponse(status: 503)
    }
  }

  private func platformMetrics() async throws -> [Metric] {
    let db = context.db
    let queues: [Queue] = try await db.rows(
      """
      SELECT kind, count(*) FILTER (WHERE failed_at IS NULL
        AND run_at <= \(context.clock.now)) AS due,
        count(last_error) AS failing
      FROM job GROUP BY kind
      """
    )
    var due = Metric("jobs_due", help: "Jobs that are running or waiting for a slot.")
    var failing = Metric("jobs_failing", help: "Jobs whose last attempt failed.")
    for queue in queues {
      due.add(queue.due, ["kind": queue.kind])
      failing.add(queue.failing, ["kind": queue.kind])
    }
    return try await [
      due, failing, .residentMemory(of: "server"),
      Metric("users", help: "Accounts.", value: db.first("SELECT count(*) FROM account")),
      Metric(
        "deliveries_waiting",
        help: "Notifications that a channel has yet to take.",
        value: db.first("SELECT count(*) FROM delivery")
      ),
      Metric(
        "database_bytes",
        help: "The database's size on disk.",
        value: db.first("SELECT pg_database_size(current_database())")
      ),
    ]
  }
}
