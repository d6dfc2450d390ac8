import API
import Database
import Foundation
import Service

/// The stored histories, and the SQL that tells who follows which.
struct HistoryTable {
  private struct Row: Decodable {
    let id: PriceHistory.ID
    let productID: Product.ID
    let owner: User.ID?
    let revision: Int
    let method: ReadingMethod
    let hasMethod: Bool
    let identity: PriceHistory.Identity
    let check: PriceHistory.CheckState
    let past: PastPrices?
    let hasSummary: Bool
  }

  /// What a copy of a history takes over.
  static let stateColumns: SQL = """
    sku, heading, variant, currency, has_named_currency, status, cause, message, checked_at,
    read_at, failures, failing_since, held, volatile_until, waiting_since, next_check_at,
    supplied_at
    """

  /// The selector and the rendering in force, for a statement that has `product`, `history` and
  /// `methodJoins`.
  static let selector = inForce("selector")
  static let render = inForce("render")
  static let methodJoins: SQL = """
    LEFT JOIN LATERAL (
      SELECT has_method, selector, render FROM price_history
      WHERE id = history.product_id AND has_method) AS shared ON true
    LEFT JOIN own_shop_selector AS own_shop ON own_shop.user_id = history.owner
      AND own_shop.shop = product.shop
    LEFT JOIN shop_selector ON shop_selector.shop = product.shop
    """

  let db: any SQLRunner

  /// The id of the history that a viewer follows. There is none when they may not see the product.
  static func followed(by viewer: SQL, of product: SQL) -> SQL {
    """
    coalesce((SELECT own.id FROM price_history AS own
      WHERE own.product_id = \(product) AND own.owner = \(viewer)), \(product))
    """
  }

  /// Whether the user in the column `user` follows `history`.
  static func follows(_ user: SQL, _ history: PriceHistory) -> SQL {
    guard let owner = history.owner else {
      return
        """
        NOT EXISTS (SELECT FROM price_history
          WHERE product_id = \(history.product) AND owner = \(user))
        """
    }
    return "\(user) = \(owner)"
  }

  private static func inForce(_ column: SQL) -> SQL {
    """
    CASE WHEN history.has_method THEN history.\(column) WHEN own_shop.shop IS NOT NULL
      THEN own_shop.\(column)
      WHEN shared.has_method THEN shared.\(column) ELSE shop_selector.\(column) END
    """
  }

  func followed(by viewer: User.ID?, of product: Product.ID) async throws -> PriceHistory? {
    try await load(where: "history.id = \(Self.followed(by: "\(viewer)", of: "\(product)"))").first
  }

  func find(_ id: PriceHistory.ID) async throws -> PriceHistory? {
    try await load(where: "history.id = \(id)").first
  }

  /// The public one comes first.
  func all(of product: Product.ID) async throws -> [PriceHistory] {
    try await load(where: "history.product_id = \(product) ORDER BY owner NULLS FIRST")
  }

  /// The history that `viewer` follows of the product at `url`, if they see one.
  func followed(by viewer: User.ID?, at url: String) async throws -> PriceHistory? {
    guard let product = try await Catalogue.product(at: url, in: db) else { return nil }
    return try await followed(by: viewer, of: product)
  }

  /// How a page at `shop` is read for `user` when its product has no method.
  func method(ofShop shop: String, for user: User.ID?) async throws -> ReadingMethod {
    try await db.first(
      """
      SELECT selector, render, true AS is_shop_wide FROM (
        SELECT selector, render, 1 AS rank FROM own_shop_selector
        WHERE user_id = \(user) AND shop = \(shop)
        UNION ALL SELECT selector, render, 2 FROM shop_selector WHERE shop = \(shop)) AS methods
      ORDER BY rank LIMIT 1
      """
    ) ?? ReadingMethod()
  }

  func save(_ history: PriceHistory) async throws {
    let identity = history.identity
    let check = history.check
    let own = history.hasMethod ? history.method : ReadingMethod()
    try await db.execute(
      """
      UPDATE price_history SET (revision, has_method, selector, render, \(Self.stateColumns)) = (
        revision + 1, \(history.hasMethod), \(own.selector), \(own.render), \(identity.sku),
        \(identity.heading), \(identity.variant), \(identity.currency),
        \(identity.hasNamedCurrency), \(check.status), \(check.cause), \(check.message),
        \(check.checkedAt), \(check.readAt), \(check.failures), \(check.failingSince),
        \(json: check.held), \(check.volatileUntil), \(check.waitingSince), \(check.nextCheckAt),
        \(check.suppliedAt))
      WHERE id = \(history.id)
      """
    )
  }

  private func load(where condition: SQL) async throws -> [PriceHistory] {
    let rows: [Row] = try await db.rows(
      """
      SELECT history.id, history.product_id, owner, revision, history.has_method,
        \(Self.stateColumns),
        \(Self.selector) AS selector, coalesce(\(Self.render), false) AS render,
        NOT history.has_method
        AND (own_shop.shop IS NOT NULL OR shared.has_method IS NULL) AS is_shop_wide,
        past, history_id IS NOT NULL AS has_summary
      FROM price_history AS history
      JOIN product ON product.id = history.product_id \(Self.methodJoins)
      LEFT JOIN price_summary ON history_id = history.id
      WHERE \(condition)
      """
    )
    var histories: [PriceHistory] = []
    for row in rows { histories.append(try await history(from: row)) }
    return histories
  }

  private func history(from row: Row) async throws -> PriceHistory {
    var history = PriceHistory(
      id: row.id,
      product: row.productID,
      owner: row.owner,
      revision: row.revision,
      method: row.method,
      hasMethod: row.hasMethod,
      identity: row.identity,
      check: row.check
    )
    let spans = SpanTable(history: row.id, db: db)
    guard let past = row.past else {
      let all = try await spans.all()
      history.past = PastPrices(all)
      history.isPastStored = all.isEmpty && !row.hasSummary
      history.newest = all.last
      return history
    }
    history.past = past
    history.newest = try await spans.newest(1).first
    // A check that finds nothing new writes only the span.
    if let newest = history.newest { history.past.refresh(newest) }
    return history
  }
}
