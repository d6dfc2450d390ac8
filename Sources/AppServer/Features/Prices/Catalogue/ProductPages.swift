import API
import Accounts
import Database
import Foundation
import Money
import Runtime
import Service

/// What a product's page shows.
struct ProductPages: Sendable {
  let context: Context
  let views: ProductViews
  let adding: Adding

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(ProductRoutes.add) { try await adding.add($0) }
    routes.on(ProductRoutes.get) { try await views.product($0.path, for: $0.caller?.id) }
    routes.on(ProductRoutes.prices) { try await prices($0) }
    routes.on(ProductRoutes.previewRule) { try await preview($0.input.rule, on: history(for: $0)) }
    routes.on(ProductRoutes.nameCurrency) { try await name($0.input.currency, of: $0.path, by: $0.user) }
    routes.on(ProductRoutes.matches) { try await $0.page.slice(of: matches(of: $0.path, for: $0.caller?.id)) }
    routes.on(ProductRoutes.chart) { call in
      let (from, to) = (call.input.from ?? .distantPast, call.input.to ?? .distantFuture)
      guard from <= to else { throw Problem.invalid("from", "must not be after `to`") }
      return PriceChart(try await history(for: call), from: from, to: to)
    }
    routes.on(ProductRoutes.verdict) { call in
      let own: Language? = try await db.first("SELECT language FROM account WHERE id = \(call.caller?.id)")
      let language = call.input.language ?? own ?? Language(acceptLanguage: call.header("accept-language")) ?? .en
      return Verdict(try await history(for: call), language: language)
    }
  }

  private func stored(for call: Call<Product.ID, some Payload>) async throws -> StoredHistory {
    try await StoredHistory(of: ProductViews.visibleID(call.path, to: call.caller?.id, in: db), in: db)
  }

  private func history(for call: Call<Product.ID, some Payload>) async throws -> History {
    try await stored(for: call).seen(by: call.caller?.id)
  }

  private func prices(_ call: Call<Product.ID, HistoryQuery>) async throws -> Page<PriceEntry> {
    let (page, stored) = (try call.page, try await stored(for: call))
    var entries = stored.seen(by: call.caller?.id).entries.map(\.entry)
    if call.input.retracted == true { entries += stored.retracted(seenBy: call.caller?.id).compactMap(PriceEntry.init) }
    let before = try page.after(Date.self) ?? .distantFuture
    return try page.page(
      entries.filter { $0.observedAt < before }.sorted { $0.observedAt > $1.observedAt }, key: \.observedAt)
  }

  private func preview(_ given: AlertRule, on history: History) throws -> RulePreview {
    let rule = try given.validated(currency: history.currency)
    let since = history.priced.first.map { max($0.span.firstSeen, context.clock.now - 365 * 86400) }
    let state = AlertState(savedAt: history.offeredPrice)
    return RulePreview(
      since: since,
      firings: rule.replay(history, from: since ?? .distantFuture).firings.map {
        .init(at: $0.span.firstSeen, price: $0.price)
      },
      threshold: rule.shownThreshold(state), alreadyMet: rule.isMet(by: history.offeredPrice, state: state))
  }

  private func name(_ currency: Currency, of id: Product.ID, by user: User.ID) async throws -> Product {
    try await db.transaction { tx in
      let id = try await ProductViews.visibleID(id, to: user, in: tx)
      try await Catalogue.lock(id, in: tx)
      let known: Currency? = try await tx.first("SELECT currency FROM product WHERE id = \(id)")
      guard known ?? currency == currency else {
        throw Problem(
          409, "currency-known", "This product's currency is already known. Report its price if that is wrong.",
          field: "currency")
      }
      guard known == nil else { return }
      try await tx.execute("UPDATE product SET currency = \(currency) WHERE id = \(id)")
      try await tx.execute(
        "UPDATE price_span SET currency = \(currency) WHERE product_id = \(id) AND currency IS NULL AND amount IS NOT NULL"
      )
      try await Trackings.giveTargetsTheCurrency(of: id, in: tx)
      let history = try await StoredHistory(of: id, in: tx)
      try await history.summarize(in: tx)
      try await Recomputation(history: history).restartTrackings(in: tx)
    }
    return try await views.product(id, for: user)
  }

  private func matches(of id: Product.ID, for user: User.ID?) async throws -> [Product] {
    let ids: [Product.ID] = try await db.rows(
      """
      SELECT other.id FROM product AS this JOIN product AS other ON other.gtin = this.gtin OR other.asin = this.asin
      WHERE this.id = \(ProductViews.visibleID(id, to: user, in: db)) AND other.id <> this.id ORDER BY other.url LIMIT 100
      """)
    return try await views.list(ids, for: user).map(\.product)
  }
}
