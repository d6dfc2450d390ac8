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
    history = try await catalogue.schedule.plan([history], now: now, in: tx)[0]
    try await histories.save(history)
    try await planProduct()
  }

  /// Brings the product's row for checks up to date with its histories.
  func planProduct() async throws {
    try await tx.execute(
      """
      UPDATE product_check SET \(CheckClaims.copyingState),
        next_check_at = CASE WHEN next_check_at <= \(now)
        AND (asked_by IS NOT NULL OR attempts > 0) THEN next_check_at
          ELSE \(CheckClaims.firstDue) END
      WHERE product_id = \(id)
      """
    )
  }

  func requestCheck() async throws {
    try await CheckClaims.request(id, now: now, in: tx)
  }
}
