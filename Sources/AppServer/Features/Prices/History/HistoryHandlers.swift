import API
import Accounts
import Database
import Foundation
import Localization
import Runtime
import Service

/// The routes that show the history that the caller follows. Only a verdict with a housemate's
/// prices reads all of it.
struct HistoryHandlers: Sendable {
  private struct ShownHistory: Decodable {
    let id: PriceHistory.ID
    let summary: PriceSummary
    let hasOutline: Bool
  }

  let context: Context

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(ProductRoutes.prices) { call in try await prices(call) }
    routes.on(ProductRoutes.previewRule) { call in try await preview(call) }
    routes.on(ProductRoutes.chart) { call in
      let range = try call.input.range()
      let shown = try await shownHistory(for: call)
      return try await SpanTable(history: shown.id, db: db).chart(
        of: shown.summary.series,
        from: range.lowerBound,
        to: range.upperBound,
        hasOutline: shown.hasOutline
      )
    }
    routes.on(ProductRoutes.verdict) { call in
      let own: UserLocale? = try await db.first(
        "SELECT language, region FROM account WHERE id = \(call.caller?.id)"
      )
      var locale = own ?? UserLocale(language: call.acceptedLanguage ?? .en)
      if let asked = call.input.language { locale.language = try asked.checked() }
      return try await verdict(on: history(for: call), for: call.caller?.id, in: locale)
    }
  }

  private func verdict(
    on history: PriceHistory,
    for viewer: User.ID?,
    in locale: UserLocale
  ) async throws -> Verdict {
    let household = try await HouseholdHistory(of: history.product, for: viewer, in: db)
    guard !household.shares.isEmpty else { return Verdict(history.past, in: locale) }
    let own = try await SpanTable(history: history.id, db: db).all(where: "retracted_at IS NULL")
    // The viewer's own price is the one to judge, so nothing may come after it.
    let fillers = household.filling(
      own,
      in: history.past.shownSeries,
      until: history.past.offered?.firstSeen
    )
    let spans = (own + fillers.flatMap(\.spans)).sorted { $0.firstSeen < $1.firstSeen }
    var verdict = Verdict(PastPrices(spans), in: locale)
    verdict.sharedBy = fillers.map(\.username)
    return verdict
  }

  private func history(for call: Call<Product.ID, some Payload>) async throws -> PriceHistory {
    let product = try await ProductViews.visibleID(call.path, to: call.caller?.id, in: db)
    return try await HistoryTable(db: db).followed(by: call.caller?.id, of: product).orNotFound(
      .noSuchProduct
    )
  }

  private func shownHistory(for call: Call<Product.ID, some Payload>) async throws -> ShownHistory {
    try await db.first(
      """
      SELECT history.id, \(PriceSummary.columns), past IS NOT NULL AS has_outline
      FROM (SELECT \(ProductViews.present(call.path)) AS id) AS present
      \(ProductViews.historyJoins(for: "\(call.caller?.id)", on: "present.id"))
      WHERE history.id IS NOT NULL
      """
    ).orNotFound(.noSuchProduct)
  }

  private func prices(_ call: Call<Product.ID, HistoryQuery>) async throws -> Page<PriceEntry> {
    let page = try call.page
    let spans = SpanTable(history: try await shownHistory(for: call).id, db: db)
    let end = try page.after(Date.self) ?? .distantFuture
    var entries = try await spans.entries(page.rowsToFetch, before: end).map(\.entry)
    if call.input.retracted == true {
      let start = entries.count == page.rowsToFetch ? entries.last?.observedAt : nil
      entries += try await spans.retractedEntries(
        page.rowsToFetch,
        between: start ?? SpanTable.beginningOfTime,
        and: end
      )
      entries.sort { $0.observedAt > $1.observedAt }
    }
    return try page.page(entries, key: \.observedAt)
  }

  private struct SavedConditions: Decodable {
    let shop: String
    let minimumDrop: Double?
    let soldByShop: Bool?
  }

  private func preview(_ call: Call<Product.ID, PreviewRule>) async throws -> RulePreview {
    let history = try await history(for: call)
    let series = history.past.shownSeries
    let rule = try call.input.rule.validated(currency: series?.currency)
    let saved: SavedConditions = try await db.one(
      """
      SELECT product.shop, minimum_drop, sold_by_shop FROM product
      LEFT JOIN tracking ON product_id = product.id AND user_id = \(call.caller?.id)
      WHERE product.id = \(history.product)
      """
    )
    let minimumDrop = try call.input.minimumDrop?.checked(
      "minimumDrop",
      in: TrackedRule.minimumDrops
    )
    let watch = TrackedRule(
      rule: rule,
      minimumDrop: minimumDrop ?? saved.minimumDrop,
      soldByShop: call.input.soldByShop ?? saved.soldByShop ?? false
    )
    let shop = saved.shop
    let yearAgo = context.clock.now - .days(365)
    let replay = RuleReplay(
      try await SpanTable(history: history.id, db: db).all(since: yearAgo),
      at: shop
    )
    let firstMove = replay.moves.first { $0.series == series }
    let since = firstMove.map { max($0.span.firstSeen, yearAgo) }
    let firings = replay.run(watch, from: since ?? .distantFuture).firings
    let state = watch.states(savedDuring: history.past.offered, at: shop)[series]
    return RulePreview(
      since: since,
      firings: firings.map { RulePreview.Firing(at: $0.span.firstSeen, price: $0.paid) },
      threshold: rule.shownThreshold(state),
      alreadyMet: watch.isMet(by: state?.baseline, state: state)
    )
  }
}
