import API
import Database
import Foundation
import Jobs
import Runtime
import Service

/// Works through the queue. A page and the note that it is done are one transaction, so a restart
/// carries on.
struct CatalogueSync: Sendable {
  private static let mostFailures = 8
  private static let mostSearchPages = 2
  private static let mostPages = 200

  let context: Context
  let queue: SyncQueue
  let client: CatalogueClient
  private var db: Database { context.db }
  private var source: ComicSource { client.source }

  func plan() async throws {
    guard try await queue.active(in: db).contains(source) else { return }
    let now = context.clock.now
    try await db.execute(
      """
      DELETE FROM catalogue_request
      WHERE done_at < \(now) - CASE kind
        WHEN 'search' THEN interval '1 day'
        ELSE interval '40 days' END
      """
    )
    // The Grand Comics Database lists a week's releases without their days, and on more pages than
    // its limit allows.
    if source == .metron { try await enqueueReleases(around: Day(now, in: .gmt)) }
    let followed: SQL = "id IN (SELECT series_id FROM comic_follow)"
    try await queue.enqueueSeries(where: followed, from: source, priority: .upkeep, in: db)
    try await queue.enqueueCoverPrices(
      where: "issue.id IN (\(Holdings.everyonesIssues))",
      from: source,
      in: db
    )
    try await queue.wake(source, in: db)
  }

  /// From a week before this month to about two months ahead. The ends move weekly, not at every
  /// run.
  private func enqueueReleases(around today: Day) async throws {
    let first = today.firstOfMonth.advanced(by: -7)
    let lastSunday = today.advanced(by: -today.weekday)
    let weeks = "\(first) \(lastSunday.advanced(by: 9 * 7))"
    try await db.execute(
      "DELETE FROM catalogue_request WHERE kind = 'releases' AND subject <> \(weeks)"
    )
    try await queue.enqueue(
      .releases,
      [weeks],
      from: source,
      priority: .first,
      freshDays: 0.25,
      in: db
    )
  }

  /// Goes on for as long as it is the catalogue's turn, within the job's time limit.
  func work() async throws {
    let end = ContinuousClock.now + .seconds(120)
    while let request = try await nextRequest() {
      let wait = try await client.secondsUntilTurn(for: request.priority)
      guard wait <= 0, .now < end else { throw JobFailure.postponed(seconds: max(0, wait)) }
      try await fetch(request)
    }
  }

  /// A request that keeps failing goes to the back, so that it cannot hold up the rest.
  private func nextRequest() async throws -> SyncRequest? {
    try await db.first(
      """
      SELECT source, kind, subject, priority, page, asked_at
      FROM catalogue_request
      WHERE source = \(source) AND source IN \(queue.activeSources) AND done_at IS NULL
      ORDER BY failures / 2, priority, kind <> 'releases', asked_at, subject LIMIT 1
      """
    )
  }

  private func fetch(_ request: SyncRequest) async throws {
    switch try await client.get(request.path) {
    case .later: return
    case .failed: try await noteFailure(of: request)
    case .gone: try await store(nil, for: request)
    case .body(let body):
      do {
        try await store(body, for: request)
      } catch  where error is DecodingError || error.isBadDatabaseValue {
        _ = try await client.fail("Its reply to \(request.kind) cannot be read: \(error)")
        try await noteFailure(of: request)
      }
    }
  }

  private func store(_ body: Data?, for request: SyncRequest) async throws {
    try await db.transaction { tx in
      let writer = CatalogueWriter(source: source, queue: queue, tx: tx)
      var hasMore = false
      if let body { hasMore = try await writer.store(body, for: request) }
      let lastPage = request.kind == .search ? Self.mostSearchPages : Self.mostPages
      if hasMore, request.page < lastPage {
        try await tx.execute(
          "UPDATE catalogue_request SET page = page + 1, failures = 0 WHERE \(request.row)"
        )
      } else {
        try await writer.finish(request, wasFound: body != nil)
        try await tx.execute(
          """
          UPDATE catalogue_request
          SET page = 1, failures = 0, done_at = \(context.clock.now)
          WHERE \(request.row)
          """
        )
      }
      try await tx.execute(
        """
        UPDATE catalogue_state
        SET failures = 0, last_reply_at = \(context.clock.now)
        WHERE \(client.stateRow)
        """
      )
    }
  }

  private func noteFailure(of request: SyncRequest) async throws {
    try await db.execute(
      "UPDATE catalogue_request SET failures = failures + 1 WHERE \(request.row)"
    )
    try await db.execute(
      """
      UPDATE catalogue_request
      SET page = 1, failures = 0, done_at = \(context.clock.now)
      WHERE \(request.row) AND failures >= \(Self.mostFailures)
      """
    )
  }
}

extension Error {
  /// PostgreSQL refused a value from outside, such as text with a NUL in it.
  var isBadDatabaseValue: Bool { (self as? DatabaseError)?.isBadValue ?? false }
}
