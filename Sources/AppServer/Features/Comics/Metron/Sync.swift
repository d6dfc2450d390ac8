import API
import Database
import Foundation
import Jobs
import Runtime
import Service

/// Works through the queue. A page and the note that it is done are one transaction, so a restart carries on.
struct Sync: Sendable {
  private static let mostFailures = 8
  private static let mostSearchPages = 2
  private static let mostPages = 200

  let context: Context
  let queue: SyncQueue
  let metron: Metron
  private var db: Database { context.db }

  func plan() async throws {
    let now = context.clock.now
    try await db.execute(
      "DELETE FROM metron_request WHERE done_at < \(now) - CASE kind WHEN 'search' THEN interval '1 day' ELSE interval '40 days' END"
    )
    // From a week before this month to about two months ahead. The ends move weekly, not at every run.
    let today = Day(now, in: .gmt)
    let weeks = "\(today.firstOfMonth.advanced(by: -7)) \(today.advanced(by: 63 - today.weekday))"
    try await db.execute("DELETE FROM metron_request WHERE kind = 'releases' AND subject <> \(weeks)")
    try await queue.want(.releases, [weeks], priority: .first, freshDays: 0.25, in: db)
    try await queue.wantSeries(where: "id IN (SELECT series_id FROM comic_follow)", priority: .upkeep, in: db)
    try await queue.wake(in: db)
  }

  /// Goes on for as long as it is Metron's turn, within the job's time limit.
  func work() async throws {
    let end = ContinuousClock.now + .seconds(120)
    while let request = try await nextRequest() {
      let wait = try await metron.secondsUntilTurn()
      guard wait <= 0, .now < end else { throw JobFailure.postponed(seconds: max(0, wait)) }
      try await fetch(request)
    }
  }

  /// A request that keeps failing goes to the back, so that it cannot hold up the rest.
  private func nextRequest() async throws -> SyncRequest? {
    try await db.first(
      """
      SELECT kind, subject, page, asked_at FROM metron_request WHERE done_at IS NULL
      ORDER BY failures / 2, priority, kind <> 'releases', asked_at, subject LIMIT 1
      """)
  }

  private func fetch(_ request: SyncRequest) async throws {
    switch try await metron.get(request.path) {
    case .later: return
    case .failed: try await noteFailure(of: request)
    case .gone: try await store(nil, for: request)
    case .body(let body):
      do { try await store(body, for: request) } catch
        where error is DecodingError || (error as? DatabaseError)?.isBadValue == true
      {
        _ = try await metron.fail("Its reply to \(request.kind) cannot be read: \(error)")
        try await noteFailure(of: request)
      }
    }
  }

  private func store(_ body: Data?, for request: SyncRequest) async throws {
    try await db.transaction { tx in
      let writer = CatalogueWriter(queue: queue, tx: tx)
      var hasMore = false
      if let body { hasMore = try await writer.store(body, for: request) }
      if hasMore, request.page < (request.kind == .search ? Self.mostSearchPages : Self.mostPages) {
        try await tx.execute("UPDATE metron_request SET page = page + 1, failures = 0 WHERE \(request.row)")
      } else {
        try await writer.finish(request, wasFound: body != nil)
        try await tx.execute(
          "UPDATE metron_request SET page = 1, failures = 0, done_at = \(context.clock.now) WHERE \(request.row)")
      }
      try await tx.execute("UPDATE metron_state SET failures = 0, last_reply_at = \(context.clock.now)")
    }
  }

  private func noteFailure(of request: SyncRequest) async throws {
    try await db.execute("UPDATE metron_request SET failures = failures + 1 WHERE \(request.row)")
    try await db.execute(
      "UPDATE metron_request SET page = 1, failures = 0, done_at = \(context.clock.now) WHERE \(request.row) AND failures >= \(Self.mostFailures)"
    )
  }
}
