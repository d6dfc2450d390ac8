import API
import Database
import Foundation
import ShopLink

extension Catalogue {
  /// A product's first reading tells its true address, such as the one behind a short link. Returns the other product
  /// if that address already had one, into which this one has then been merged.
  static func move(_ product: Product.ID, to link: ShopLink, now: Date, in tx: Transaction) async throws -> Product.ID?
  {
    try await tx.lock("link \(link.url)")
    guard let twin = try await self.product(at: link.url, in: tx), twin != product else {
      try await addAlias(link.url, of: product, in: tx)
      try await tx.execute("INSERT INTO shop (name) VALUES (\(link.shop)) ON CONFLICT DO NOTHING")
      try await tx.execute("UPDATE product SET url = \(link.url), asin = \(link.asin) WHERE id = \(product)")
      try await tx.execute("UPDATE product_check SET shop = \(link.shop) WHERE product_id = \(product)")
      return nil
    }
    try await lock(twin, in: tx)
    if try await tx.one("SELECT EXISTS (SELECT FROM listing WHERE product_id = \(product))") {
      try await reveal(twin, to: nil, link: nil, isPrivate: false, now: now, in: tx)
    }
    try await tx.execute(
      """
      INSERT INTO product_access SELECT user_id, \(twin), link, \(now), has_own_history FROM product_access WHERE product_id = \(product)
      ON CONFLICT (user_id, product_id) DO UPDATE SET has_own_history = product_access.has_own_history OR excluded.has_own_history
      """)
    // Where someone has both, what they set up for the known product stays.
    let owners: [(table: SQL, owner: SQL)] = [
      ("tracking", "user_id"), ("comparison_member", "comparison_id"), ("price_span", "owner"),
    ]
    for (table, owner) in owners {
      try await tx.execute(
        """
        UPDATE \(table) AS moved SET product_id = \(twin) WHERE product_id = \(product)
          AND NOT EXISTS (SELECT FROM \(table) WHERE product_id = \(twin) AND \(owner) = moved.\(owner))
        """)
    }
    for table: SQL in ["product_alias", "product_former_id", "product_comment", "purchase"] {
      try await tx.execute("UPDATE \(table) SET product_id = \(twin) WHERE product_id = \(product)")
    }
    try await tx.execute("DELETE FROM product WHERE id = \(product)")
    try await tx.execute("INSERT INTO product_former_id VALUES (\(product), \(twin))")
    try await Trackings.giveTargetsTheCurrency(of: twin, in: tx)
    let history = try await StoredHistory(of: twin, in: tx)
    try await history.summarize(in: tx)
    try await Recomputation(history: history).restartTrackings(where: "start_price IS NULL", in: tx)
    try await tx.execute(
      "UPDATE product_check SET next_check_at = least(next_check_at, \(now)) WHERE product_id = \(twin)")
    return twin
  }
}
