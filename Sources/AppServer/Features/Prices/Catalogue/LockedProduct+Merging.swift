import API
import Database
import Foundation
import ShopLink

extension LockedProduct {
  /// A product's first reading tells its true address, such as the one behind a short link. True if
  /// that address already had a product, into which this one has then been merged.
  func move(to link: ShopLink) async throws -> Bool {
    try await tx.lock("link \(link.url)")
    if let other = try await Catalogue.product(at: link.url, in: tx), other != id,
      let twin = try await catalogue.lock(other, in: tx)
    {
      try await merge(into: twin)
      return true
    }
    let budget = ShopBudget.name(for: link)
    try await addAlias(link.url)
    try await tx.execute("INSERT INTO shop (name) VALUES (\(budget)) ON CONFLICT DO NOTHING")
    try await tx.execute(
      """
      UPDATE product SET url = \(link.url), asin = \(link.asin), shop = \(link.shop)
      WHERE id = \(id)
      """
    )
    try await tx.execute(
      """
      UPDATE product_check SET shop = \(budget), queue = 0
      WHERE product_id = \(id) AND shop <> \(budget)
      """
    )
    record.url = link.url
    record.asin = link.asin
    record.shop = link.shop
    return false
  }

  private struct Access: Decodable {
    let userID: User.ID
    let link: String
    let name: String?
  }

  private func merge(into twin: LockedProduct) async throws {
    if record.isListed { try await twin.reveal(to: nil, isPrivate: false) }
    let accesses: [Access] = try await tx.rows(
      "SELECT user_id, link, name FROM product_access WHERE product_id = \(id)"
    )
    for access in accesses {
      try await twin.reveal(
        to: access.userID,
        isPrivate: true,
        link: access.link,
        name: access.name
      )
    }
    for history in try await histories.all(of: id) { try await handOver(history, to: twin) }
    // Where someone has both, what they set up for the known product stays.
    let movedTrackers: [User.ID] = try await tx.rows(
      """
      UPDATE tracking AS moved SET product_id = \(twin.id) WHERE product_id = \(id)
        AND NOT EXISTS (SELECT FROM tracking WHERE product_id = \(twin.id)
        AND user_id = moved.user_id)
      RETURNING user_id
      """
    )
    try await tx.execute(
      """
      UPDATE comparison_member AS moved SET product_id = \(twin.id) WHERE product_id = \(id)
        AND NOT EXISTS (SELECT FROM comparison_member WHERE product_id = \(twin.id)
        AND comparison_id = moved.comparison_id)
      """
    )
    for table: SQL in [
      "product_alias", "product_former_id", "product_comment", "purchase", "correction",
    ] {
      try await tx.execute("UPDATE \(table) SET product_id = \(twin.id) WHERE product_id = \(id)")
    }
    try await tx.execute(
      """
      UPDATE gift_reservation AS moved SET product_id = \(twin.id) WHERE product_id = \(id)
        AND NOT EXISTS (SELECT FROM gift_reservation WHERE product_id = \(twin.id)
        AND list_id = moved.list_id)
      """
    )
    try await tx.execute("DELETE FROM product WHERE id = \(id)")
    try await tx.execute(
      "INSERT INTO product_former_id (id, product_id) VALUES (\(id), \(twin.id))"
    )
    for user in movedTrackers { try await twin.startTracking(of: user) }
    try await twin.requestCheck()
  }

  /// This product was never read, so all that a history holds is its owner's imports and method.
  private func handOver(_ history: PriceHistory, to twin: LockedProduct) async throws {
    guard let owner = history.owner else { return }
    try await twin.addImported(spans(of: history).all(where: "retracted_at IS NULL"), for: owner)
    guard history.hasMethod else { return }
    var own = try await twin.ownHistory(of: owner)
    if !own.hasMethod { try await twin.setMethod(history.method, of: &own) }
  }
}
