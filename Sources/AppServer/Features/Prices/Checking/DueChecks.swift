import Database
import Foundation
import Runtime
import Service

/// The products that are due at shops which an update may ask.
struct DueChecks {
  enum Queue {
    case sound
    /// Those whose last check never ended.
    case suspects
  }

  let checker: Checker
  /// Whether Magpie's own pauses are ignored, at all shops but `givenUp`.
  let ignoresPauses: Bool
  let givenUp: [String]

  private var db: Database { checker.context.db }
  private var now: Date { checker.context.clock.now }

  private var open: SQL {
    """
    closed_until <= \(now)
      AND (paused_until <= \(now) OR \(ignoresPauses) AND name <> ALL(\(givenUp)))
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
  func claim(_ count: Int, from queue: Queue, in db: some SQLRunner) async throws -> [CheckClaim] {
    let dueInShop = dueInShop(queue)
    let interval = checker.settings.shopInterval
    let mayBeAsked: SQL = "\(open) AND next_request_at <= clock_timestamp()"
    // Shops are sorted first, so that only those which are needed are searched for due products.
    return try await db.rows(
      """
      WITH ready AS MATERIALIZED (
        SELECT name, last_queue FROM (
          SELECT name AS candidate FROM shop WHERE \(mayBeAsked) ORDER BY next_request_at OFFSET 0
        ) AS candidates, LATERAL (
          SELECT name, last_queue FROM shop
          WHERE name = candidate AND \(mayBeAsked) AND EXISTS (SELECT \(dueInShop) LIMIT 1 OFFSET 0)
          FOR NO KEY UPDATE SKIP LOCKED) AS taken
        LIMIT \(count)),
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
  func secondsUntilNextTurn(for queue: Queue) async throws -> Double? {
    try await db.first(
      """
      SELECT extract(epoch FROM greatest(next_request_at, clock_timestamp()) - clock_timestamp())
      FROM shop WHERE \(open) AND EXISTS (SELECT \(dueInShop(queue)) LIMIT 1 OFFSET 0)
      ORDER BY next_request_at LIMIT 1
      """
    )
  }
}
