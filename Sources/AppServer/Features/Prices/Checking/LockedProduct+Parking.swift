import API
import Accounts
import Database
import Foundation
import Localization
import Notifications
import Runtime

extension LockedProduct {
  /// Sets aside a product whose checks never end, and tries it once a day. It loads no history,
  /// which may be the cause.
  func park() async throws {
    let isNew: Bool = try await tx.one(
      """
      SELECT cause IS DISTINCT FROM \(CheckFailure.parkedCause) FROM product_check
      WHERE product_id = \(id)
      """
    )
    try await tx.execute(
      """
      UPDATE price_history
      SET revision = revision + 1, status = 'error', cause = \(CheckFailure.parkedCause),
        message = 'Checking this product failed several times inside Magpie. It is tried again tomorrow.',
        checked_at = \(now), failing_since = coalesce(failing_since, \(now)), waiting_since = NULL,
        next_check_at = \(now + .days(1))
      WHERE product_id = \(id)
      """
    )
    try await planProduct()
    // One more attempt that does not end parks it again.
    try await tx.execute(
      """
      UPDATE product_check SET attempts = \(CheckClaims.attemptsAllowed - 1)
      WHERE product_id = \(id)
      """
    )
    guard isNew else { return }
    // The product may be private, so only the log names it.
    let title = LocalizedText("A product at {shop} was parked", ["shop": record.shop])
    let body = LocalizedText(
      "Its checks never ended, so it is tried only once a day. The server's log names it: {id}.",
      ["id": id.description]
    )
    let administrators: [User.ID] = try await tx.rows("SELECT id FROM account WHERE is_admin")
    try await catalogue.outbox.add(
      administrators.map {
        NewNotification(user: $0, kind: .unreadable, title: title, body: body, path: "/admin/shops")
      },
      in: tx
    )
  }
}
