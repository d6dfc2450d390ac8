import API
import Database
import Service

/// What visitors can browse, the home screen, and the feeds for widgets.
struct ExploreHandlers: Sendable {
  let context: Context
  let views: ProductViews
  let tracked: TrackedList

  private var rankings: Rankings { Rankings(views: views) }

  func addRoutes(to routes: Router) {
    routes.on(ExploreRoutes.ranking) { call in
      let filter = try ListingFilter(
        categories: call.input.categories,
        departments: call.input.departments
      )
      return try await rankings.page(
        call.path,
        filter: filter,
        for: call.caller?.id,
        page: call.page
      )
    }
    routes.shareReplies(of: ExploreRoutes.ranking, in: context)
    routes.on(ExploreRoutes.search) { call in
      try await search(call.input, for: call.caller?.id, page: call.page)
    }
    routes.on(ExploreRoutes.categories) { call in
      try await call.page.slice(of: categories(limit: 2000))
    }
    routes.on(ExploreRoutes.departments) { call in try await call.page.slice(of: departments()) }
    routes.on(ExploreRoutes.home) { call in try await home(for: call.caller?.id) }
    routes.on(ExploreRoutes.productFeed) { call in
      try await feedItem(views.view(call.path, for: call.caller?.id))
    }
    routes.on(ExploreRoutes.topFeed) { call in
      try await feed(rankings.top(10, of: call.path, for: nil).map(\.id), for: call.caller?.id)
    }
    routes.on(ExploreRoutes.trackedFeed) { call in
      try await feed(tracked.first(10, of: call.user, sort: .changed).map(\.id), for: call.user)
    }
  }

  private func search(
    _ query: ProductSearch,
    for viewer: User.ID?,
    page: PageRequest
  ) async throws -> Page<Product> {
    let filter = try ListingFilter(categories: query.categories, departments: query.departments)
    if let known = try await query.q.flatMap(ProductCode.init)?.products(
      seenBy: viewer,
      in: context.db
    ), !known.isEmpty {
      return try await page.slice(of: views.list(known, for: viewer).map(\.product))
    }
    guard let search = TextSearch(query.q) else {
      return try await rankings.newest(filter: filter, for: viewer, page: page)
    }
    let needed =
      min(max(try page.after(Int.self) ?? 0, 0), ProductSearching.deepest) + page.rowsToFetch
    let found = try await ProductSearching(db: context.db).first(
      needed,
      of: search,
      in: filter
    )
    let ids = try page.slice(of: found)
    return Page(items: try await views.list(ids.items, for: viewer).map(\.product), next: ids.next)
  }

  private func categories(limit: Int) async throws -> [ProductCategory] {
    try await context.db.rows(
      "SELECT id, name, count FROM category WHERE count > 0 ORDER BY count DESC, id LIMIT \(limit)"
    )
  }

  private func departments() async throws -> [DepartmentCount] {
    try await context.db.rows(
      "SELECT id, count FROM department WHERE count > 0 ORDER BY count DESC, id"
    )
  }

  private func home(for viewer: User.ID?) async throws -> PricesHome {
    var home = try await PricesHome(
      lastTracked: [],
      mostTracked: rankings.top(10, of: .mostTracked, for: viewer),
      categories: categories(limit: 12),
      suggestions: []
    )
    home.departments = try await departments()
    guard let viewer else { return home }
    home.lastTracked = try await tracked.first(5, of: viewer, sort: .added)
    home.suggestions = try await views.list(suggestions(for: viewer), for: viewer).map(\.product)
    return home
  }

  /// Samples the user's latest products, their other trackers, and what those track.
  private func suggestions(for user: User.ID) async throws -> [Product.ID] {
    try await context.db.rows(
      """
      SELECT theirs.product_id
      FROM (SELECT product_id FROM tracking WHERE user_id = \(user) AND NOT private
        ORDER BY created_at DESC LIMIT 20) AS mine,
        LATERAL (SELECT user_id FROM tracking WHERE product_id = mine.product_id
        AND user_id <> \(user) AND NOT private LIMIT 10) AS peers,
        LATERAL (SELECT product_id FROM tracking WHERE user_id = peers.user_id AND NOT private
        ORDER BY created_at DESC LIMIT 30) AS theirs
      GROUP BY 1 HAVING NOT EXISTS (SELECT FROM tracking WHERE user_id = \(user)
        AND product_id = theirs.product_id OFFSET 0)
      ORDER BY count(*) DESC, 1 LIMIT 10
      """
    )
  }

  private func feed(_ ids: [Product.ID], for viewer: User.ID?) async throws -> Feed {
    Feed(items: try await views.list(ids, for: viewer).map(feedItem))
  }

  private func feedItem(_ view: ProductViews.View) -> FeedItem {
    let product = view.product
    return FeedItem(
      id: product.id,
      title: AlertText.short(product.title),
      price: product.price,
      changePercent: product.lastChange?.percent,
      trackers: product.trackers,
      sparkline: view.summary.sparkline,
      link: context.settings.publicURL + product.id.appPath
    )
  }
}
