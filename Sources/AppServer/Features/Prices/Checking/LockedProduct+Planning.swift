import API
import Database
import Foundation
import Jobs

/// Each history has its own next check. The product is fetched when the first of them is due.
extension LockedProduct {
  /// Call when what `user` asks of the product has changed. A check that is due stays due.
  func replan(for user: User.ID) async throws {
    try await wake()
    var history = try await history(of: user)
    if history.check.nextCheckAt > now { try await plan(&history) }
  }

  /// Saves the history with its next check.
  func plan(_ history: inout PriceHistory) async throws {
    let demand = try await CheckSchedule.Demand(on: history, now: now, in: tx)
    history.check.nextCheckAt = catalogue.schedule.nextCheck(after: history.check, demand: demand)
    try await histories.save(history)
    try await planProduct()
  }

  /// Copies the public history's state, or else the latest one's, to where updates and the
  /// administrator look.
  func planProduct() async throws {
    try await tx.execute(
      """
      UPDATE product_check SET
        (status, cause, message, checked_at, read_at, failing_since) = (
          SELECT status, cause, message, checked_at, read_at, failing_since FROM price_history
          WHERE product_id = \(id) ORDER BY owner IS NULL DESC, checked_at DESC NULLS LAST LIMIT 1),
        next_check_at = CASE WHEN next_check_at <= \(now)
        AND (asked_by IS NOT NULL OR attempts > 0) THEN next_check_at
          ELSE \(CheckClaims.firstDue(of: id)) END
      WHERE product_id = \(id)
      """
    )
  }

  func requestCheck() async throws {
    try await CheckClaims.request(id, now: now, in: tx)
  }
}
