import API
import Database
import Service

/// The ways of reading that a user chose for all their products at a shop. Each takes one up at its
/// next reading.
struct OwnShopSelectors: Sendable {
  let db: Database
  let catalogue: Catalogue

  func addRoutes(to routes: Router) {
    routes.on(CorrectionRoutes.ownShopSelectors) { call in
      try await call.page.slice(of: Self.all(of: call.user, in: db))
    }
    routes.perform(CorrectionRoutes.deleteOwnShopSelector) { call in
      try await db.affectRow(
        "DELETE FROM own_shop_selector WHERE user_id = \(call.user) AND shop = \(call.path)",
        orNotFound: .noSuchShopSelector
      )
    }
  }

  static func all(of user: User.ID, in db: some SQLRunner) async throws -> [ShopSelector] {
    try await db.rows(
      "SELECT shop, selector, render FROM own_shop_selector WHERE user_id = \(user) ORDER BY shop"
    )
  }

  static func products(
    of user: User.ID,
    at shop: String,
    in db: some SQLRunner
  ) async throws -> [Product.ID] {
    try await db.rows(
      """
      SELECT id FROM product JOIN product_access ON product_id = id
      WHERE user_id = \(user) AND shop = \(shop) ORDER BY id
      """
    )
  }

  func set(_ method: ReadingMethod, of shop: String, for user: User.ID) async throws {
    try await Self.store(method, of: shop, for: user, in: db)
    // One at a time, so that no check waits for all of them.
    for id in try await Self.products(of: user, at: shop, in: db) {
      try await db.transaction { tx in
        guard let product = try await catalogue.lock(id, in: tx) else { return }
        var own = try await product.ownHistory(of: user)
        // The product that the selector was chosen on goes back with the others when it is removed.
        guard own.hasMethod, own.method.readsLike(method) else { return }
        own.hasMethod = false
        try await product.histories.save(own)
      }
    }
  }

  /// A product takes it up once the user has a history of their own for it.
  static func store(
    _ method: ReadingMethod,
    of shop: String,
    for user: User.ID,
    in db: some SQLRunner
  ) async throws {
    try await db.execute(
      """
      INSERT INTO own_shop_selector (user_id, shop, selector, render)
      VALUES (\(user), \(shop), \(method.selector), \(method.render))
      ON CONFLICT (user_id, shop)
      DO UPDATE SET selector = excluded.selector, render = excluded.render
      """
    )
  }
}
