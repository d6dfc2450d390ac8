import API
import Database
import Foundation
import Jobs
import ScraperContract
import Service
import ShopLink

/// Which products there are, under which links, and who knows of them.
enum Catalogue {
  static func link(_ text: String, field: String = "url") throws -> ShopLink {
    do { return try ShopLink(text: text) } catch { throw Problem(422, "invalid-url", error.description, field: field) }
  }

  static func product(at url: String, in db: some SQLRunner) async throws -> Product.ID? {
    try await db.first("SELECT product_id FROM product_alias WHERE url = \(url)")
  }

  /// Whether anyone else tracks, compares or has bought the product, and so would hear of a wrong price.
  static func mattersToOthers(_ product: SQL, than user: User.ID?) -> SQL {
    """
    EXISTS (SELECT FROM (
      SELECT user_id FROM tracking WHERE product_id = \(product)
      UNION ALL SELECT user_id FROM purchase WHERE product_id = \(product)
      UNION ALL SELECT user_id FROM comparison_member JOIN comparison ON comparison.id = comparison_id WHERE product_id = \(product)
    ) AS concerned WHERE user_id IS DISTINCT FROM \(user))
    """
  }

  /// Makes checks, corrections and changes of rules take turns on a product.
  static func lock(_ product: Product.ID, in tx: Transaction) async throws {
    _ = try await tx.first("SELECT id FROM product WHERE id = \(product) FOR NO KEY UPDATE", as: Product.ID.self)
      .orNotFound("product")
  }

  /// The product at this link, locked. A new one is due for its first check.
  static func findOrAdd(_ link: ShopLink, title: String? = nil, now: Date, in tx: Transaction) async throws
    -> Product.ID
  {
    try await tx.lock("link \(link.url)")
    if let known = try await product(at: link.url, in: tx) {
      try await lock(known, in: tx)
      return known
    }
    let id = Product.ID()
    try await tx.execute("INSERT INTO shop (name) VALUES (\(link.shop)) ON CONFLICT DO NOTHING")
    try await tx.execute(
      """
      INSERT INTO product (id, url, title, asin, created_at)
      VALUES (\(id), \(link.url), \(title?.storable(500) ?? link.name.storable(500) ?? link.shop), \(link.asin), \(now))
      """)
    try await tx.execute(
      "INSERT INTO product_check (product_id, shop, next_check_at) VALUES (\(id), \(link.shop), \(now))")
    try await addAlias(link.url, of: id, in: tx)
    return id
  }

  static func addAlias(_ url: String, of product: Product.ID, in tx: Transaction) async throws {
    try await tx.execute("INSERT INTO product_alias VALUES (\(url), \(product)) ON CONFLICT DO NOTHING")
  }

  /// Lets `user` see the product, and everyone unless it is private. Nobody gains history from before they knew of it.
  static func reveal(
    _ product: Product.ID, to user: User.ID?, link: String?, isPrivate: Bool, now: Date, in tx: Transaction
  ) async throws {
    if !isPrivate {
      // Someone who lists a product that they were watching brings its last reading along.
      let isNew =
        try await tx.execute(
          """
          INSERT INTO listing (product_id, since)
          SELECT \(product), least(\(now), (
            SELECT max(last_seen) FROM price_span JOIN product_access USING (product_id)
            WHERE product_id = \(product) AND owner IS NULL AND user_id = \(user) AND last_seen >= since))
          ON CONFLICT DO NOTHING
          """) == 1
      if isNew {
        try await categorize(product, in: tx)
        try await StoredHistory(of: product, in: tx).summarize(in: tx)
      }
    }
    guard let user else { return }
    try await tx.execute(
      """
      INSERT INTO product_access (user_id, product_id, link, since, has_own_history)
      SELECT \(user), id, coalesce(\(link?.storable(ShopLink.maximumLength)), url), \(now), NOT EXISTS (SELECT FROM listing WHERE product_id = id)
      FROM product WHERE id = \(product)
      ON CONFLICT DO NOTHING
      """)
  }

  static func describe(_ product: Product.ID, from reading: Reading, in tx: Transaction) async throws {
    let images = (reading.images ?? []).prefix(Gallery.size).compactMap { $0.storable(ShopLink.maximumLength) }
    // Padded, so that a UPC and the same EAN match.
    let gtin = reading.gtin?.storable(14).map { String(repeating: "0", count: 14 - $0.count) + $0 }
    try await tx.execute(
      """
      UPDATE product SET has_details = true, title = coalesce(\(reading.title?.storable(500)), title), gtin = \(gtin),
        brand = \(reading.brand?.storable(200)), category_path = \(reading.category?.storable(500)),
        description = \(reading.description?.storable(10000)), image_urls = \(images)
      WHERE id = \(product)
      """)
    try await categorize(product, in: tx)
    if !images.isEmpty { try await Gallery.job.enqueue(product, key: product.description, in: tx) }
  }

  private static func categorize(_ product: Product.ID, in tx: Transaction) async throws {
    let path: String? = try await tx.first(
      "SELECT category_path FROM product JOIN listing ON product_id = id WHERE id = \(product)")
    guard let category = path.flatMap(Category.init), !category.id.isEmpty else { return }
    try await tx.execute(
      "INSERT INTO category (id, name) VALUES (\(category.id), \(category.name)) ON CONFLICT DO NOTHING")
    try await tx.execute("UPDATE listing SET category = \(category.id) WHERE product_id = \(product)")
  }
}
