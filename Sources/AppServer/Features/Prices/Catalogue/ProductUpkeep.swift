import API
import Accounts
import Database
import Foundation
import Jobs
import Localization
import Notifications
import Runtime
import Service

/// Lets products that nobody cares for rest, and the administrator remove one.
struct ProductUpkeep: Sendable {
  private static let patience: TimeInterval = .days(30)
  private static let isWatched: SQL =
    "EXISTS (\(Watchers.concerned(where: "product_id = product.id")))"

  let context: Context
  let catalogue: Catalogue

  func addRoutes(to routes: Router) {
    routes.perform(ProductRoutes.remove) { call in
      try await context.db.transaction { tx in
        try await catalogue.lock(call.path, seenBy: call.user, in: tx).remove(by: call.user)
      }
    }
  }

  /// A resting product keeps its history. It is not checked, and has no pictures and no place among
  /// the drops.
  func restUnwatched() async throws {
    let now = context.clock.now
    let changed: [Product.ID] = try await context.db.rows(
      """
      SELECT id FROM product JOIN product_check ON product_id = id
      WHERE CASE WHEN \(Self.isWatched) THEN unwatched_since IS NOT NULL
        ELSE unwatched_since IS NULL OR unwatched_since <= \(now - Self.patience)
        AND next_check_at < 'infinity' END
      """
    )
    for id in changed {
      try await context.db.transaction { tx in
        guard try await catalogue.lock(id, in: tx) != nil else { return }
        let rests: Bool = try await tx.one(
          """
          UPDATE product
          SET unwatched_since = CASE
            WHEN NOT \(Self.isWatched) THEN coalesce(unwatched_since, \(now)) END
          WHERE id = \(id) RETURNING coalesce(unwatched_since <= \(now - Self.patience), false)
          """
        )
        guard rests else { return }
        try await tx.execute("UPDATE product SET is_resting = true, images = '{}' WHERE id = \(id)")
        try await tx.execute(
          "UPDATE product_check SET next_check_at = 'infinity' WHERE product_id = \(id)"
        )
        try await tx.execute(
          """
          UPDATE listing SET drop_amount = NULL, drop_value = NULL, drop_percent = NULL
          WHERE product_id = \(id)
          """
        )
      }
    }
  }
}

extension LockedProduct {
  /// Someone has asked for the product, so a resting one is read again, with its pictures.
  func wake() async throws {
    guard record.isResting else { return }
    record.isResting = false
    try await tx.execute(
      "UPDATE product SET is_resting = false, unwatched_since = NULL WHERE id = \(id)"
    )
    try await Gallery.job.enqueue(id, key: id.description, in: tx)
    try await requestCheck()
  }

  fileprivate func remove(by administrator: User.ID) async throws {
    let users: [User.ID] = try await tx.rows(
      Watchers.concerned(where: "product_id = \(id) AND user_id <> \(administrator)")
    )
    let name = AlertText.short(
      try await history(of: administrator).wasRead ? record.title : record.linkName
    )
    let title = LocalizedText("Removed: {name}", ["name": name])
    let body = LocalizedText(
      "The administrator removed this product, with its history: {link}",
      ["link": record.url]
    )
    try await catalogue.outbox.add(
      users.map {
        NewNotification(user: $0, kind: .correction, title: title, body: body, path: "/tracked")
      },
      in: tx
    )
    try await tx.execute("DELETE FROM price_alert WHERE product_id = \(id)")
    try await tx.execute("DELETE FROM product WHERE id = \(id)")
  }
}
