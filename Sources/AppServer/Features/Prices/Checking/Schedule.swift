import API
import Database
import Foundation

/// When a product is checked next, which is how each shop's budget goes to what matters.
struct Schedule: Sendable {
  struct Facts: Decodable {
    /// Someone tracks it at the usual interval, compares it, or can still return it.
    var isWatched = false
    /// The shortest that any tracker asked for.
    var wantedMinutes: Int?
    var isVolatile = false
    var status = Product.Status.inStock
    var failures = 0
    var wasEverRead = true
  }

  /// Under `History.longestGap`, so that a product checked on time has no gaps.
  static let longest: TimeInterval = 2 * 86400

  let usual: TimeInterval
  let shortest: TimeInterval

  func interval(_ facts: Facts) -> TimeInterval {
    let doubling = Double(1 << min(max(facts.failures - 1, 0), 16))
    // Someone is waiting for a first price, so the first retries come soon.
    guard facts.wasEverRead else { return min(300 * doubling, Self.longest) }
    let ownInterval = facts.isVolatile ? max(usual / 2, min(shortest, usual)) : usual
    let wanted = facts.wantedMinutes.map { max(Double($0) * 60, shortest) }
    let healthy = [wanted, facts.isWatched ? ownInterval : nil].compactMap(\.self).min() ?? usual * 4
    let isGone = facts.status == .notFound || facts.status == .notProduct
    return isGone ? min(healthy * 4 * doubling, 7 * 86400) : min(healthy * doubling, max(Self.longest, usual))
  }

  /// Sets the next check from the last one. A product that has not been checked yet stays due, and with `keepsDue` so
  /// does one that is due already.
  func plan(_ product: Product.ID, now: Date, keepsDue: Bool = false, in tx: Transaction) async throws {
    let facts: Facts = try await tx.one(
      """
      SELECT status, failures, is_volatile, read_at IS NOT NULL AS was_ever_read,
        (SELECT min(interval_minutes) FROM tracking WHERE product_id = \(product) AND NOT paused) AS wanted_minutes,
        EXISTS (SELECT FROM tracking WHERE product_id = \(product) AND NOT paused AND interval_minutes IS NULL)
          OR EXISTS (SELECT FROM comparison_member WHERE product_id = \(product))
          OR EXISTS (SELECT FROM purchase WHERE product_id = \(product) AND return_until >= \(now - 86400)::date) AS is_watched
      FROM product_check WHERE product_id = \(product)
      """)
    let next: SQL = "checked_at + \(interval(facts)) * interval '1 second'"
    try await tx.execute(
      """
      UPDATE product_check SET next_check_at = \(next)
      WHERE product_id = \(product) AND checked_at IS NOT NULL AND (next_check_at > \(now) OR NOT \(keepsDue))
      """)
  }

  /// Three changes of price within a week.
  static func isVolatile(_ history: History, now: Date) -> Bool {
    history.moves.count { $0.span.firstSeen > now - 7 * 86400 && $0.change.map { $0.direction != .unchanged } == true }
      >= 3
  }
}
