import API
import Accounts
import Database
import Localization
import Notifications
import Service

/// The ways of reading that the administrator promoted to a whole shop. Each product takes one up
/// at its next check.
struct ShopSelectors: Sendable {
  let outbox: Outbox

  func all(in db: some SQLRunner) async throws -> [ShopSelector] {
    try await db.rows("SELECT shop, selector, render FROM shop_selector ORDER BY shop")
  }

  func set(
    _ method: ReadingMethod,
    of shop: String,
    informed: [User.ID],
    in tx: Transaction
  ) async throws {
    try await tx.execute(
      """
      INSERT INTO shop_selector (shop, selector, render)
      VALUES (\(shop), \(method.selector), \(method.render))
      ON CONFLICT (shop) DO UPDATE SET selector = excluded.selector, render = excluded.render
      """
    )
    try await tellThoseAffected(at: shop, informed: informed, in: tx)
  }

  func remove(of shop: String, by administrator: User.ID, in tx: Transaction) async throws {
    try await tx.affectRow(
      "DELETE FROM shop_selector WHERE shop = \(shop)",
      orNotFound: .noSuchShopSelector
    )
    try await tellThoseAffected(at: shop, informed: [administrator], in: tx)
  }

  private func tellThoseAffected(
    at shop: String,
    informed: [User.ID],
    in tx: Transaction
  ) async throws {
    let readLikeTheShop: SQL = """
      product_id IN (SELECT id FROM product WHERE shop = \(shop)) AND user_id <> ALL(\(informed))
      AND NOT EXISTS (
        SELECT FROM price_history AS history
        WHERE history.product_id = concerned.product_id AND has_method
          AND (owner IS NULL OR owner = user_id))
      """
    let users: [User.ID] = try await tx.rows(Watchers.concerned(where: readLikeTheShop))
    let title = LocalizedText("Prices at {shop} are read in a new way", ["shop": shop])
    let body = LocalizedText(
      """
      The administrator changed where Magpie looks for them. If that gives another amount, it \
      raises no alert.
      """
    )
    try await outbox.add(
      users.map {
        NewNotification(user: $0, kind: .correction, title: title, body: body, path: "/tracked")
      },
      in: tx
    )
  }
}
