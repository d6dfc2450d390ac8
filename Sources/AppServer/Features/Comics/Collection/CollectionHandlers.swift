import API
import Database
import Money
import Service

/// What a user owns, wishes for, and means to buy when it comes out.
struct CollectionHandlers: Sendable {
  private struct Sum: Decodable {
    let count: Int
    let total: Money?
  }

  let library: Library
  private var db: Database { library.db }

  func addRoutes(to routes: Router) {
    routes.on(ComicCollectionRoutes.list) { call in
      let view = try await library.view(for: call.user)
      let window = try OffsetPage(call.page)
      let list = call.input.holding
      let order: SQL =
        list == .pulled
        ? "on_sale_date, title_key, position" : "title_key, year, series.id, position"
      return try await window.page(
        view.issues(where: Holdings.isOn(list, of: view.user), order: order, window: window)
      )
    }
    routes.on(ComicCollectionRoutes.total) { call in
      try await total(of: call.input.holding, for: call.user)
    }
    routes.on(ComicCollectionRoutes.save) { call in
      try await save(call.input, of: call.path, for: library.view(for: call.user))
    }
    routes.perform(ComicCollectionRoutes.remove) { call in
      try await remove(call.path, for: library.view(for: call.user))
    }
    routes.on(ComicCollectionRoutes.pull) { call in
      try await pull(call.path, for: library.view(for: call.user))
    }
    routes.perform(ComicCollectionRoutes.stopPulling) { call in
      let id = try await library.view(for: call.user).series(call.path).id
      try await db.execute(
        """
        UPDATE comic_follow
        SET pulled_since = NULL
        WHERE user_id = \(call.user) AND series_id = \(id)
        """
      )
    }
  }

  private func total(of list: ComicHolding, for user: User.ID) async throws -> ComicCollectionTotal
  {
    let sums: [Sum] = try await db.rows(
      """
      SELECT count(*), sum(cost) AS total, cost_currency AS currency
      FROM (
        SELECT \(Holdings.cost)
        FROM comic_issue AS issue
        \(Holdings.joins(for: user))
        WHERE \(Holdings.isOn(list, of: user))
      ) AS listed
      GROUP BY cost_currency
      ORDER BY cost_currency
      """
    )
    return ComicCollectionTotal(
      count: sums.map(\.count).reduce(0, +),
      unpriced: sums.first { $0.total == nil }?.count ?? 0,
      totals: sums.compactMap(\.total)
    )
  }

  private func save(
    _ change: SaveComicHolding,
    of id: ComicIssue.ID,
    for view: LibraryView
  ) async throws -> ComicIssue {
    let issue = try await view.issue(id)
    let describesPurchase = change.paid?.value != nil || change.acquiredOn?.value != nil
    if describesPurchase, change.holding != .owned {
      throw Problem.invalid(
        "holding",
        "must be owned to have a price paid or a day",
        .purchaseWithoutOwning
      )
    }
    if let day = change.acquiredOn?.value, day > view.today {
      throw Problem.invalid("acquiredOn", "must not be in the future", .dayInFuture)
    }
    let day = change.acquiredOn.or(issue.holding == .owned ? issue.acquiredOn : view.today)
    let holding = Holding(kind: change.holding, paid: change.paid.or(issue.paid), acquiredOn: day)
    try await db.transaction { tx in
      try await LibraryEditor(user: view.user, tx: tx).replaceHolding(of: id, with: holding)
    }
    if let source = issue.source {
      try await library.queue.enqueueCoverPrices(where: "issue.id = \(id)", from: source, in: db)
    }
    return try await view.issue(id)
  }

  /// An issue that its series puts on the pull list needs a row that says otherwise.
  private func remove(_ id: ComicIssue.ID, for view: LibraryView) async throws {
    guard let list = try await view.issue(id).holding else { return }
    if list == .pulled {
      try await db.transaction { tx in
        try await LibraryEditor(user: view.user, tx: tx).replaceHolding(of: id, with: Holding())
      }
    } else {
      try await db.execute(
        "DELETE FROM comic_holding WHERE user_id = \(view.user) AND issue_id = \(id)"
      )
    }
  }

  private func pull(_ id: ComicSeries.ID, for view: LibraryView) async throws -> ComicSeries {
    let series = try await view.series(id)
    let monday = ComicReleaseQuery.Period.thisWeek.days(around: view.today).lowerBound
    try await db.transaction { tx in
      let editor = try await LibraryEditor(user: view.user, tx: tx)
      try await editor.follow(id, queue: library.queue)
      try await editor.pull(id, since: monday)
    }
    if let source = series.source {
      try await library.queue.enqueueCoverPrices(
        where: "series_id = \(id) AND on_sale_date >= \(monday)",
        from: source,
        in: db
      )
    }
    return try await view.series(id)
  }
}
