import API
import Database
import Foundation
import Runtime
import Service

/// Checks the products that are due, several at once, until none is left. Any number of runs can
/// share the work.
public struct UpdateRun: Sendable {
  private enum Event: Sendable {
    case checked(shop: String, CheckOutcome?)
    case tick
  }

  private enum Queue {
    case sound
    /// Those whose last check never ended.
    case suspects
  }

  /// A run of everything ignores Magpie's own pauses, until this many checks in a row have failed
  /// at the shop.
  private static let failuresTolerated = 3

  let checker: Checker

  private var db: Database { checker.context.db }
  private var now: Date { checker.context.clock.now }

  /// With `all`, everything is made due first, unless such a run is already going, which this one
  /// then helps.
  public func run(
    all: Bool,
    progress: (UpdateSummary) -> Void = { _ in }
  ) async throws -> UpdateSummary {
    let id = try await begin(all: all)
    var summary = UpdateSummary(due: try await dueCount())
    let batch = checker.visitor.scraper.openBatch()
    var failure: (any Error)?
    do { try await work(all: all, batch: batch, summary: &summary, progress: progress) } catch {
      failure = error
    }
    await batch.close()
    summary.wasInterrupted = Task.isCancelled
    if let failure, !Task.isCancelled { throw failure }
    return try await Task { [summary] in
      var summary = summary
      summary.left = try await dueCount()
      try await db.execute(
        "UPDATE update_run SET finished_at = \(now), summary = \(json: summary) WHERE id = \(id)"
      )
      return summary
    }.value
  }

  private func work(
    all: Bool,
    batch: any ScraperBatch,
    summary: inout UpdateSummary,
    progress: (UpdateSummary) -> Void
  ) async throws {
    try await withThrowingTaskGroup(of: Event.self) { group in
      var running = 0
      var isTicking = false
      var failures: [String: Int] = [:]
      while true {
        try Task.checkCancellation()
        let free = checker.settings.concurrency - running
        let givenUp = failures.filter { $0.value >= Self.failuresTolerated }.map(\.key)
        let open = openShops(ignoringPauses: all, except: givenUp)
        // Claiming several at a time saves round trips.
        if free * 2 >= checker.settings.concurrency {
          let claims = try await claim(free, among: open, from: .sound)
          running += claims.count
          for claim in claims {
            group.addTask { .checked(shop: claim.budget, try await check(claim, with: batch)) }
          }
          if claims.count < free, !isTicking,
            let wait = try await secondsUntilNextTurn(among: open, from: .sound)
          {
            isTicking = true
            group.addTask {
              try await Self.pause(wait)
              return .tick
            }
          }
        }
        var event = try await group.next()
        if event == nil { event = try await checkSuspect(among: open, with: batch) }
        switch event {
        case nil:
          return
        case .tick:
          isTicking = false
        case .checked(let shop, let outcome):
          running = max(0, running - 1)
          // A shop that lets requests hang gives errors.
          let hasFailed = outcome?.status == .blocked || outcome?.status == .error
          failures[shop] = hasFailed ? failures[shop, default: 0] + 1 : nil
          if let outcome { summary.add(outcome) }
          progress(summary)
        }
      }
    }
  }

  /// Checks one product whose last check never ended. It comes last and alone, so that it can take
  /// no other with it.
  private func checkSuspect(among open: SQL, with batch: any ScraperBatch) async throws -> Event? {
    if let claim = try await claim(1, among: open, from: .suspects).first {
      return .checked(shop: claim.budget, try await check(claim, with: batch))
    }
    guard let wait = try await secondsUntilNextTurn(among: open, from: .suspects) else {
      return nil
    }
    try await Self.pause(wait)
    return .tick
  }

  private static func pause(_ seconds: Double) async throws {
    try await Task.sleep(for: .seconds(min(max(seconds, 0.01), 1)))
  }

  private func check(
    _ claim: CheckClaim,
    with batch: any ScraperBatch
  ) async throws -> CheckOutcome? {
    do {
      return try await checker.check(claim, with: batch)
    } catch  where !Task.isCancelled && (error as? DatabaseError)?.isUnavailable != true {
      checker.context.log.error(
        "A check could not be stored",
        ["product": claim.product.id, "error": "\(error)"]
      )
      return CheckOutcome(status: .error)
    }
  }

  private func begin(all: Bool) async throws -> UUID {
    try await db.transaction { tx in
      if all {
        try await tx.lock("update all")
        try await tx.execute(
          """
          UPDATE product_check SET next_check_at = \(now), asked_by = 'operator'
          WHERE next_check_at > \(now) AND next_check_at < 'infinity'
            AND cause IS DISTINCT FROM \(CheckFailure.parkedCause) AND NOT EXISTS (
            SELECT FROM update_run
            WHERE checks_all AND finished_at IS NULL AND NOT claim_is_free(claimant, 'infinity'))
          """
        )
      }
      return try await tx.one(
        """
        INSERT INTO update_run (id, claimant, checks_all, started_at)
        VALUES (gen_random_uuid(), \(checker.context.processSession.claimant()), \(all), \(now))
        RETURNING id
        """
      )
    }
  }

  private func dueCount() async throws -> Int {
    try await db.one("SELECT count(*) FROM product_check WHERE next_check_at <= \(now)")
  }

  private func openShops(ignoringPauses: Bool, except names: [String]) -> SQL {
    """
    closed_until <= \(now)
      AND (paused_until <= \(now) OR \(ignoringPauses) AND name <> ALL(\(names)))
    """
  }

  private func dueInShop(_ queue: Queue) -> SQL {
    """
    FROM product_check
    WHERE shop = name AND next_check_at <= \(now) AND claim_is_free(claimant, lease_until)
      AND \(queue == .sound ? "attempts = 0" as SQL : "attempts > 0")
    """
  }

  /// Takes each shop's turn together with the most overdue product of its next queue, so that
  /// neither a long queue at one shop nor one user's import delays another.
  private func claim(_ count: Int, among open: SQL, from queue: Queue) async throws -> [CheckClaim]
  {
    let dueInShop = dueInShop(queue)
    let interval = checker.settings.shopInterval
    return try await db.rows(
      """
      WITH ready AS MATERIALIZED (
        SELECT name, last_queue FROM shop
        WHERE \(open) AND next_request_at <= clock_timestamp()
          AND EXISTS (SELECT \(dueInShop) LIMIT 1 OFFSET 0)
        ORDER BY next_request_at LIMIT \(count) FOR NO KEY UPDATE SKIP LOCKED),
      due AS MATERIALIZED (
        SELECT name, next.id AS queue, due.product_id FROM ready,
        LATERAL (
          SELECT id FROM (
            SELECT 0 AS id, false AS is_beyond_quota UNION ALL SELECT id, is_beyond_quota
            FROM check_queue WHERE shop = name) AS queues
          WHERE EXISTS (SELECT \(dueInShop) AND queue = id LIMIT 1 OFFSET 0)
          ORDER BY is_beyond_quota, id <= last_queue, id LIMIT 1) AS next,
        LATERAL (
          SELECT product_id \(dueInShop) AND queue = next.id
          ORDER BY next_check_at LIMIT \(interval > 0 ? 1 : count)
          FOR NO KEY UPDATE SKIP LOCKED) AS due
        LIMIT \(count)),
      turns AS (
        UPDATE shop SET next_request_at = clock_timestamp() + \(interval) * interval '1 second',
        last_queue = due.queue
        FROM due WHERE shop.name = due.name AND (\(interval > 0) OR last_queue <> due.queue))
      UPDATE product_check SET \(checker.claims.claiming()) FROM due
      JOIN product ON id = due.product_id
      WHERE product_check.product_id = due.product_id RETURNING \(CheckClaim.columns(now: now))
      """
    )
  }

  /// Nil when nothing is left that this run could take.
  private func secondsUntilNextTurn(among open: SQL, from queue: Queue) async throws -> Double? {
    try await db.first(
      """
      SELECT extract(epoch FROM greatest(next_request_at, clock_timestamp()) - clock_timestamp())
      FROM shop WHERE \(open) AND EXISTS (SELECT \(dueInShop(queue)) LIMIT 1 OFFSET 0)
      ORDER BY next_request_at LIMIT 1
      """
    )
  }
}
