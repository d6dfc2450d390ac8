import API
import Database
import Foundation
import Notifications
import Rates
import Runtime
import Service
import ShopLink

/// Which products there are, and the only way to one that may be changed.
struct Catalogue: Sendable {
  let clock: WallClock
  let schedule: CheckSchedule
  let outbox: Outbox
  let rates: Rates

  static func link(_ text: String, field: String = "url") throws -> ShopLink {
    do { return try ShopLink(text: text) } catch {
      throw Problem(422, "invalid-url", .invalidURL, detail: error.description, field: field)
    }
  }

  /// The link inside what a share sheet produced.
  static func givenLink(in text: String) -> String? {
    let words = text.split(whereSeparator: \.isWhitespace)
    return words.first { $0.hasPrefix("http://") || $0.hasPrefix("https://") }.map(String.init)
  }

  static func product(at url: String, in db: some SQLRunner) async throws -> Product.ID? {
    try await db.first("SELECT product_id FROM product_alias WHERE url = \(url)")
  }

  /// Nil when there is no such product.
  func lock(_ id: Product.ID, in tx: Transaction) async throws -> LockedProduct? {
    // Whether it is listed may have changed while this waited, so it is read afterwards.
    guard try await tx.affectsRow("SELECT FROM product WHERE id = \(id) FOR NO KEY UPDATE") else {
      return nil
    }
    let record: ProductRecord = try await tx.one(
      "SELECT \(ProductRecord.columns) FROM product WHERE id = \(id)"
    )
    return LockedProduct(record: record, catalogue: self, tx: tx)
  }

  /// Those that exist. Always in the same order, so that two transactions cannot wait for each
  /// other.
  func lock(all ids: Set<Product.ID>, in tx: Transaction) async throws -> [LockedProduct] {
    var products: [LockedProduct] = []
    for id in ids.sorted(by: { $0.description < $1.description }) {
      if let product = try await lock(id, in: tx) { products.append(product) }
    }
    return products
  }

  /// Or a 404 when the user may not see it.
  func lock(
    _ id: Product.ID,
    seenBy user: User.ID,
    in tx: Transaction
  ) async throws -> LockedProduct {
    try await lock(ProductViews.visibleID(id, to: user, in: tx), in: tx).orNotFound(.noSuchProduct)
  }

  /// A new product is seen by nobody until it is revealed.
  func findOrAdd(_ link: ShopLink, in tx: Transaction) async throws -> LockedProduct {
    try await tx.lock("link \(link.url)")
    if let known = try await Self.product(at: link.url, in: tx),
      let product = try await lock(known, in: tx)
    {
      return product
    }
    let name = link.name.storable(500) ?? link.shop
    let record = ProductRecord(
      id: Product.ID(),
      url: link.url,
      title: name,
      linkName: name,
      asin: link.asin,
      shop: link.shop
    )
    let budget = ShopBudget.name(for: link)
    try await tx.execute("INSERT INTO shop (name) VALUES (\(budget)) ON CONFLICT DO NOTHING")
    try await tx.execute(
      """
      INSERT INTO product (id, url, title, link_name, asin, shop, created_at)
      VALUES (\(record.id), \(link.url), \(name), \(name), \(link.asin), \(link.shop), \(clock.now))
      """
    )
    try await tx.execute(
      """
      INSERT INTO product_check (product_id, shop, next_check_at)
      VALUES (\(record.id), \(budget), \(clock.now))
      """
    )
    let product = LockedProduct(record: record, catalogue: self, tx: tx)
    try await product.addAlias(link.url)
    return product
  }
}

/// A product that this transaction has locked, so that checks, corrections and changes of rules
/// take turns on it. Each of its mutations leaves summaries, rankings, rules and the next check up
/// to date.
final class LockedProduct {
  var record: ProductRecord
  let catalogue: Catalogue
  let tx: Transaction
  let now: Date

  fileprivate init(record: ProductRecord, catalogue: Catalogue, tx: Transaction) {
    self.record = record
    self.catalogue = catalogue
    self.tx = tx
    now = catalogue.clock.now
  }

  var id: Product.ID { record.id }
  var histories: HistoryTable { HistoryTable(db: tx) }

  func spans(of history: PriceHistory) -> SpanTable { SpanTable(history: history.id, db: tx) }

  /// The rows of `tracking`, `purchase` and the like whose user follows `history`.
  func following(_ history: PriceHistory) -> SQL {
    "product_id = \(id) AND \(HistoryTable.follows("user_id", history))"
  }

  func addAlias(_ url: String) async throws {
    try await tx.execute(
      "INSERT INTO product_alias (url, product_id) VALUES (\(url), \(id)) ON CONFLICT DO NOTHING"
    )
  }
}
