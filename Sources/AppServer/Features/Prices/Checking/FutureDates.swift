import API
import Database
import Foundation
import Runtime

/// Mends what was checked while the clock was ahead. The prices were real, so they stay, dated just
/// before now.
struct FutureDates: Sendable {
  let db: Database
  let catalogue: Catalogue

  func bringBack(to now: Date) async throws {
    try await db.execute("DELETE FROM update_run WHERE started_at > \(now)")
    try await db.execute("DELETE FROM kept_reading WHERE read_at > \(now)")
    try await db.execute("UPDATE price_alert SET created_at = \(now) WHERE created_at > \(now)")
    try await db.execute(
      """
      UPDATE shop SET next_request_at = least(next_request_at, clock_timestamp()),
        paused_until = least(paused_until, \(now)),
        closed_until = least(closed_until, \(now + .hours(1)))
      """
    )
    let products: [Product.ID] = try await db.rows(
      """
      SELECT DISTINCT product_id FROM price_history
      WHERE greatest(checked_at, supplied_at) > \(now) OR next_check_at > \(now + .days(8))
        AND isfinite(next_check_at)
      """
    )
    for id in products {
      try await db.transaction { tx in try await catalogue.lock(id, in: tx)?.bringBackDates() }
    }
  }
}

extension LockedProduct {
  fileprivate func bringBackDates() async throws {
    let ofProduct: SQL = "history_id IN (SELECT id FROM price_history WHERE product_id = \(id))"
    for table: SQL in ["price_span", "offer_span"] {
      // A millisecond apart, so that they keep their order.
      try await tx.execute(
        """
        UPDATE \(table)
        SET first_seen = \(now) - age * interval '1 ms', last_seen = \(now) - age * interval '1 ms'
        FROM (
          SELECT first_seen AS wrong_time, row_number() OVER (ORDER BY first_seen DESC) AS age
          FROM \(table) WHERE \(ofProduct) AND first_seen > \(now) GROUP BY first_seen) AS future
        WHERE \(ofProduct) AND first_seen = wrong_time
        """
      )
      try await tx.execute(
        """
        UPDATE \(table) SET last_seen = greatest(first_seen, \(now - 1))
        WHERE \(ofProduct) AND last_seen > \(now)
        """
      )
    }
    for var history in try await histories.all(of: id) {
      let times: [WritableKeyPath<PriceHistory.CheckState, Date?>] = [
        \.checkedAt, \.readAt, \.suppliedAt, \.failingSince, \.waitingSince,
      ]
      for time in times {
        history.check[keyPath: time] = history.check[keyPath: time].map { min($0, now) }
      }
      history.check.held = nil
      history.check.nextCheckAt = now
      try await rebuild(&history)
    }
    try await planProduct()
  }
}
