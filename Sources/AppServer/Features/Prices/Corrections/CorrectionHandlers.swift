import API
import Accounts
import Database
import Foundation
import Notifications
import Runtime
import ScraperContract
import Service

/// "This price is wrong", "this price is right", and undoing a retraction.
struct CorrectionHandlers: Sendable {
  /// How far back a report can name a price.
  private static let mostEntries = 100_000

  let context: Context
  let catalogue: Catalogue
  let reader: TrialReader
  let views: ProductViews
  let reviews: CorrectionReviews

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(CorrectionRoutes.tryReading) { call in
      try await reader.trial(call.input, for: call.user)
    }
    routes.on(CorrectionRoutes.report) { call in try await report(call) }
    routes.perform(CorrectionRoutes.restore) { call in try await restore(call) }
    routes.on(CorrectionRoutes.confirm) { call in try await confirm(call) }
    OwnShopSelectors(db: db, catalogue: catalogue).addRoutes(to: routes)
  }

  /// The administrator acts for everyone unless they say otherwise, and others only for themselves.
  private func scope(
    _ wanted: CorrectionScope?,
    of call: Call<some RoutePath, some Payload>
  ) throws -> CorrectionScope {
    guard call.caller?.isAdmin != true else { return wanted ?? .product }
    guard wanted ?? .own == .own else {
      throw Problem(403, "forbidden", .scopeForAdministrator, field: "scope")
    }
    return .own
  }

  private func report(_ call: Call<Product.ID, ReportPrice>) async throws -> Correction {
    let report = call.input
    let user = try call.user
    let seen = try await views.product(call.path, for: user)
    let history = try await HistoryTable(db: db).followed(by: user, of: seen.id).orNotFound(
      .noSuchProduct
    )
    let wrong = try await entries(report.wrongPrices, of: history)
    var fix = CorrectionPlan(
      wrongSpans: wrong.flatMap(\.spans),
      method: try method(in: report, replacing: history.method)
    )
    guard fix.method != nil || !wrong.isEmpty else {
      throw Problem.invalid(
        "wrongPrices",
        "must name a price, unless a selector is given",
        .wrongPriceMissing
      )
    }
    let note = try report.note?.checked("note", length: 0...1000)
    let changesMethod = fix.method != nil
    let changesFetched = changesMethod || fix.wrongSpans.contains(where: \.isFetched)
    let concernsOthers = seen.isListed && changesFetched
    let wanted = try scope(report.scope, of: call)
    let setsShopMethod = wanted == .shop && changesMethod
    let scope = concernsOthers || setsShopMethod ? wanted : .own
    try await reader.spendReading(of: user)
    if let method = fix.method {
      fix.page = try await reader.page(
        at: seen.url,
        with: method,
        variant: history.identity.variant
      )
    }

    let id = Correction.ID()
    let awaitsReview = concernsOthers && call.caller?.isAdmin != true
    let isWaitedFor = try await db.transaction { tx in
      let product = try await catalogue.lock(seen.id, seenBy: user, in: tx)
      if scope == .own || !history.isPublic { try await product.applyToOwnHistory(fix, of: user) }
      if scope != .own { try await product.applyToEveryone(fix, scope: scope, informed: [user]) }
      let evidence = fix.page.flatMap { fix.method?.reading(of: $0).evidence?.text.storable(200) }
      try await tx.execute(
        """
        INSERT INTO correction (id, product_id, user_id, status, scope, span_ids, wrong_prices,
          changes_reading, selector, render, reading, note, created_at)
        VALUES (\(id), \(product.id), \(user), \(awaitsReview ? "pending" : "applied"), \(scope),
          \(fix.wrongSpans.map(\.id)), \(json: wrong.map(\.entry.price)), \(changesMethod),
          \(fix.method?.selector), \(fix.method?.render ?? false), \(evidence), \(note),
          \(product.now))
        """
      )
      guard awaitsReview, try await isTrackedByOthers(product, than: user) else { return false }
      try await reviews.askAdministrators(about: product)
      return true
    }
    if report.atShop == true, let method = fix.method {
      try await OwnShopSelectors(db: db, catalogue: catalogue).set(method, of: seen.shop, for: user)
    }
    var correction = try await reviews.correction(id)
    // Where nobody else is known to look, all that the user asked for is done.
    if !isWaitedFor { correction.status = .applied }
    return correction
  }

  /// Private trackers do not count, because the answer would give them away.
  private func isTrackedByOthers(_ product: LockedProduct, than user: User.ID) async throws -> Bool
  {
    try await product.tx.one(
      """
      SELECT EXISTS (SELECT FROM tracking WHERE product_id = \(product.id) AND user_id <> \(user)
        AND NOT private)
      """
    )
  }

  /// Without `ids`, the latest.
  private func entries(
    _ ids: [PriceEntry.ID]?,
    of history: PriceHistory
  ) async throws -> [HistoryEntry] {
    let spans = SpanTable(history: history.id, db: db)
    guard let ids else { return try await spans.entries(1) }
    guard !ids.isEmpty else { return [] }
    let wanted = Set(ids)
    let found = try await spans.entries(Self.mostEntries).filter { wanted.contains($0.entry.id) }
    guard found.count == wanted.count else {
      throw Problem.invalid(
        "wrongPrices",
        "must be entries of this product's history",
        .priceNotInHistory
      )
    }
    return found
  }

  /// What the report leaves out stays as it is. Nil when it says nothing of how to read.
  private func method(
    in report: ReportPrice,
    replacing current: ReadingMethod
  ) throws -> ReadingMethod? {
    guard report.selector != nil || report.render != nil else { return nil }
    var method = ReadingMethod(
      selector: current.isShopWide ? nil : current.selector,
      render: report.render ?? current.render
    )
    if let selector = report.selector {
      method.selector = try selector.value?.checked("selector", length: 1...500)
    }
    return method
  }

  private func restore(_ call: Call<PathPair<Product.ID, PriceEntry.ID>, ScopeQuery>) async throws {
    let user = try call.user
    try await db.transaction { tx in
      let product = try await catalogue.lock(call.path.first, seenBy: user, in: tx)
      let spans = product.spans(of: try await product.history(of: user))
      let span = try await spans.newest(
        1,
        where: "id = \(call.path.second) AND retracted_at IS NOT NULL"
      ).first
      let wanted = try scope(call.input.scope, of: call)
      try await product.restore(
        span.orNotFound(.noSuchRetractedPrice),
        for: user,
        scope: product.record.isListed ? wanted : .own
      )
    }
  }

  private func confirm(_ call: Call<Product.ID, ConfirmPrice>) async throws -> Product {
    let user = try call.user
    try await db.transaction { tx in
      let product = try await catalogue.lock(call.path, seenBy: user, in: tx)
      let scope = try scope(call.input.scope, of: call)
      guard let shown = try await product.history(of: user).past.last,
        shown.amount == call.input.amount
      else {
        throw Problem(409, "price-changed", .priceChanged, field: "amount")
      }
      guard shown.isUnsure else { return }
      let isOwn = scope == .own || !product.record.isListed
      let histories =
        isOwn
        ? [try await product.ownHistory(of: user)] : try await product.histories.all(of: product.id)
      for var history in histories where history.past.last?.hasSamePrice(as: shown) == true {
        try await product.confirmPrice(in: &history)
      }
    }
    return try await views.product(call.path, for: user)
  }
}
