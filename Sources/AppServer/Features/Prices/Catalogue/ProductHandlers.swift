import API
import Database
import Service

/// Adding a product, and what its page shows beside the history.
struct ProductHandlers: Sendable {
  let context: Context
  let catalogue: Catalogue
  let views: ProductViews
  let adder: ProductAdder

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(ProductRoutes.add) { call in try await adder.add(call) }
    routes.on(ProductRoutes.get) { call in try await views.product(call.path, for: call.caller?.id)
    }
    routes.on(ProductRoutes.matches) { call in
      try await call.page.slice(of: matches(of: call.path, for: call.caller?.id))
    }
    routes.on(ProductRoutes.nameCurrency) { call in
      try await db.transaction { tx in
        try await catalogue.lock(call.path, seenBy: call.user, in: tx).nameCurrency(
          call.input.currency,
          for: call.user
        )
      }
      return try await views.product(call.path, for: call.user)
    }
  }

  private func matches(of id: Product.ID, for user: User.ID?) async throws -> [Product] {
    let product = try await views.product(id, for: user)
    let ids: [Product.ID] = try await db.rows(
      """
      SELECT id FROM product
      WHERE (gtin = \(product.gtin) OR asin = (SELECT asin FROM product WHERE id = \(product.id)))
        AND id <> \(product.id)
      ORDER BY url LIMIT 100
      """
    )
    return try await views.list(ids, for: user).map(\.product)
  }
}
