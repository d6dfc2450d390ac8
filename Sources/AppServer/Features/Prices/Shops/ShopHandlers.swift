import API
import Database
import Foundation
import Runtime
import Service

/// Admin › Shops.
struct ShopHandlers: Sendable {
  private struct Plans: Decodable {
    let closedUntil: Date?
    let nextTrialAt: Date?
  }

  let context: Context
  let visitor: ShopVisitor

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(CheckRoutes.shops) { call in try await list(call.page) }
    routes.on(CheckRoutes.shop) { call in try await details(of: call.path) }
    routes.on(CheckRoutes.shopProducts) { call in
      try await products(of: call.path, for: call.user, page: call.page)
    }
    routes.on(CheckRoutes.retryShop) { call in
      try await retry(call.path)
      return try await details(of: call.path)
    }
  }

  private var health: SQL {
    let now = context.clock.now
    return """
      SELECT name, way, products, failing, last_read_at, last_failure,
        nullif(greatest(paused_until, closed_until, \(now)), \(now)) AS paused_until
      FROM shop, LATERAL (
        SELECT count(*) AS products, count(failing_since) AS failing, max(read_at) AS last_read_at,
          (array_agg(message
          ORDER BY checked_at DESC) FILTER (WHERE message IS NOT NULL))[1] AS last_failure
        FROM product_check WHERE shop = name) AS checks
      """
  }

  private func list(_ page: PageRequest) async throws -> Page<ShopHealth> {
    // The count is negated, so that both parts of the key ascend.
    let after = try page.afterCursor(
      SortKey<Int, String>.self,
      by: "-failing, name",
      order: .forward
    )
    let shops: [ShopHealth] = try await db.rows(
      """
      \(health) WHERE products > 0 AND \(after)
      ORDER BY failing DESC, name LIMIT \(page.rowsToFetch)
      """
    )
    return try page.page(shops) { SortKey(-$0.failing, $0.name) }
  }

  private func details(of shop: String) async throws -> ShopDetails {
    let now = context.clock.now
    let health = try await db.first("\(health) WHERE name = \(shop)", as: ShopHealth.self)
      .orNotFound(.noSuchShop)
    let plans: Plans = try await db.one(
      """
      SELECT next_trial_at, nullif(greatest(closed_until, \(now)), \(now)) AS closed_until
      FROM shop WHERE name = \(shop)
      """
    )
    let attempts: [ShopAttempt] = try await db.rows(
      """
      SELECT id, made_at, way, outcome, http_status, message FROM shop_attempt WHERE shop = \(shop)
      ORDER BY id DESC
      """
    )
    let selectors: [ShopSelector] = try await db.rows(
      """
      SELECT shop, selector, render FROM shop_selector
      WHERE shop IN (
        SELECT product.shop FROM product_check JOIN product ON id = product_id
        WHERE product_check.shop = \(shop))
      ORDER BY shop
      """
    )
    return ShopDetails(
      health: health,
      closedUntil: plans.closedUntil,
      nextTrialAt: plans.nextTrialAt,
      attempts: attempts,
      selectors: selectors
    )
  }

  private func products(
    of shop: String,
    for user: User.ID,
    page: PageRequest
  ) async throws -> Page<ShopProduct> {
    _ = try await db.first("SELECT name FROM shop WHERE name = \(shop)", as: String.self)
      .orNotFound(.noSuchShop)
    let isAfter = try page.afterCursor(
      SortKey<Bool, Product.ID>.self,
      by: "failing_since IS NULL, id",
      order: .forward
    )
    let products: [ShopProduct] = try await db.rows(
      """
      SELECT id, title, url, status, message, checked_at, failing_since IS NOT NULL AS is_failing
      FROM product_check JOIN product ON id = product_id
      WHERE product_check.shop = \(shop) AND \(isAfter)
        AND \(ProductViews.isVisible("product.id", to: user))
      ORDER BY failing_since IS NULL, id LIMIT \(page.rowsToFetch)
      """
    )
    return try page.page(products) { SortKey(!$0.isFailing, $0.id) }
  }

  /// One product is checked at once, so that the administrator sees an outcome. The next update
  /// takes the others.
  private func retry(_ shop: String) async throws {
    let now = context.clock.now
    try await visitor.budget.endPause(of: shop)
    try await db.transaction { tx in
      let first: Product.ID? = try await tx.first(
        """
        SELECT product_id FROM product_check WHERE shop = \(shop)
        ORDER BY failing_since IS NULL, read_at DESC NULLS LAST LIMIT 1
        """
      )
      try await tx.execute(
        """
        UPDATE product_check SET next_check_at = \(now)
        WHERE shop = \(shop) AND failing_since IS NOT NULL AND next_check_at > \(now)
        """
      )
      if let first { try await CheckClaims.request(first, now: now, in: tx) }
    }
  }
}
