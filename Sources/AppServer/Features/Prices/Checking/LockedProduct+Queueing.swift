import API
import Database

/// A shop's queues take turns, so that one user's import holds up nobody else.
extension LockedProduct {
  func queueAsImport(of user: User.ID, isBeyondQuota: Bool) async throws {
    try await tx.execute(
      """
      INSERT INTO check_queue (shop, user_id, is_beyond_quota)
      SELECT shop, \(user), \(isBeyondQuota) FROM product_check WHERE product_id = \(id)
      ON CONFLICT DO NOTHING
      """
    )
    try await tx.execute(
      """
      UPDATE product_check SET queue = check_queue.id FROM check_queue
      WHERE product_id = \(id) AND check_queue.shop = product_check.shop AND user_id = \(user)
        AND is_beyond_quota = \(isBeyondQuota)
      """
    )
  }

  /// A product that someone else wants too no longer waits among its importer's.
  func leaveImportQueue(unlessOf user: User.ID) async throws {
    try await tx.execute(
      """
      UPDATE product_check SET queue = 0 FROM check_queue
      WHERE product_id = \(id) AND check_queue.id = queue AND user_id IS DISTINCT FROM \(user)
      """
    )
  }
}
