import API
import Database
import Foundation
import Money
import Rates
import Runtime
import Service

/// "One item, many shops": a user's own groups of listings.
struct Comparisons: Sendable {
  private static let maximumListings = 30

  let context: Context
  let views: ProductViews
  let catalogue: Catalogue

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(ComparisonRoutes.get) { call in try await comparison(call.path, of: call.user) }
    routes.on(ComparisonRoutes.chart) { call in
      try await chart(of: record(call.path, of: call.user), during: call.input.range())
    }
    routes.on(ComparisonRoutes.create) { call in
      try await comparison(
        db.transaction { tx in try await create(call.input, for: call.user, in: tx) },
        of: call.user
      )
    }
    routes.on(ComparisonRoutes.update) { call in
      try await db.transaction { tx in
        try await update(call.path, with: call.input, for: call.user, in: tx)
      }
      return try await comparison(call.path, of: call.user)
    }
    routes.on(ComparisonRoutes.list) { call in
      let records = try await ComparisonRecord.all(
        where:
          """
          user_id = \(call.user) AND \(call.input.productId.map(ComparisonRecord.holding) ?? "true")
          """,
        in: db
      )
      let ids = try call.page.slice(of: records.map(\.id))
      var items: [Comparison] = []
      for id in ids.items { items.append(try await comparison(id, of: call.user)) }
      return Page(items: items, next: ids.next)
    }
    routes.perform(ComparisonRoutes.delete) { call in
      try await db.affectRow(
        "DELETE FROM comparison WHERE id = \(call.path) AND user_id = \(call.user)",
        orNotFound: .noSuchComparison
      )
    }
  }

  func create(
    _ new: NewComparison,
    unit: UnitCost.Unit? = nil,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> Comparison.ID {
    let id = Comparison.ID()
    let title: String? = try await tx.first(
      """
      SELECT left(\(ProductViews.title), 200)
      FROM (SELECT) AS once
        \(ProductViews.titleJoins(for: "\(user)", on: "\(new.productIds.first)"))
      """
    )
    try await tx.execute(
      """
      INSERT INTO comparison (id, user_id, name, rule, rule_saved_at, state, unit, created_at)
      VALUES (\(id), \(user), \(title ?? ""), \(json: AlertRule.never), \(context.clock.now), '{}',
        \(unit), \(context.clock.now))
      """
    )
    try await update(
      id,
      with: ComparisonUpdate(productIds: new.productIds, name: new.name, rule: new.rule),
      for: user,
      in: tx
    )
    return id
  }

  private func update(
    _ id: Comparison.ID,
    with change: ComparisonUpdate,
    for user: User.ID,
    in tx: Transaction
  ) async throws {
    // A check locks its product before its comparisons, and so must this.
    let members = try await lock(change.productIds, for: user, in: tx)
    var record = try await ComparisonRecord.all(
      where: "comparison.id = \(id) AND user_id = \(user)",
      locking: true,
      in: tx
    )
    .first.orNotFound(.noSuchComparison)
    let rates = try await views.rates.current(in: tx)
    let before = (rule: record.rule, offers: try await Offers(of: record, rates: rates, in: tx))
    if let members { try await setMembers(members, of: record, in: tx) }
    record.rule = try change.rule?.validated(currency: nil) ?? record.rule
    if let byUnit = change.ranksByUnit, byUnit != (record.unit != nil) {
      if case .target = record.rule, change.rule == nil {
        throw Problem.invalid(
          "rule",
          "must be given again, because its target would mean another price",
          .ruleNeededAgain
        )
      }
      record.unit = byUnit ? try await commonestUnit(of: record, rates: rates, in: tx) : nil
    }
    let offers = try await Offers(of: record, rates: rates, in: tx)
    for listing in offers.listings { try await offers.rememberSize(of: listing, in: id, db: tx) }
    if case .target(let amount, nil) = record.rule {
      record.rule = .target(amount, offers.currency)
    }
    let isUnchanged =
      record.rule == before.rule && offers.products == before.offers.products
      && offers.unit == before.offers.unit
    try await tx.execute(
      """
      UPDATE comparison
      SET name = coalesce(\(change.name?.checked("name", length: 1...200)), name),
        rule = \(json: record.rule),
        state = \(json: isUnchanged ? record.state : AlertStates(savedAt: offers.ranked.first?.compared)),
        rule_saved_at = \(isUnchanged ? record.ruleSavedAt : context.clock.now),
        unit = \(record.unit)
      WHERE id = \(id)
      """
    )
  }

  private func commonestUnit(
    of record: ComparisonRecord,
    rates: ExchangeRates,
    in tx: Transaction
  ) async throws -> UnitCost.Unit {
    guard let unit = try await Offers(of: record, rates: rates, in: tx).commonestUnit else {
      throw Problem.invalid(
        "ranksByUnit",
        "needs a listing whose page or title gives its size",
        .sizeUnknown
      )
    }
    return unit
  }

  private func lock(
    _ given: [Product.ID]?,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> [LockedProduct]? {
    guard let given else { return nil }
    let complaint = Problem.invalid(
      "productIds",
      "must be from 2 to \(Self.maximumListings) different products",
      .listingCount(maximum: Self.maximumListings)
    )
    guard given.count <= Self.maximumListings else { throw complaint }
    var ids: Set<Product.ID> = []
    for id in given { ids.insert(try await ProductViews.visibleID(id, to: user, in: tx)) }
    guard ids.count >= 2 else { throw complaint }
    return try await catalogue.lock(all: ids, in: tx)
  }

  private func setMembers(
    _ products: [LockedProduct],
    of record: ComparisonRecord,
    in tx: Transaction
  ) async throws {
    try await tx.execute("DELETE FROM comparison_member WHERE comparison_id = \(record.id)")
    try await tx.execute(
      """
      INSERT INTO comparison_member (comparison_id, product_id)
      SELECT \(record.id), unnest(\(products.map(\.id)))
      """
    )
    for product in products { try await product.replan(for: record.userID) }
  }

  private func record(_ id: Comparison.ID, of user: User.ID) async throws -> ComparisonRecord {
    try await ComparisonRecord.all(where: "comparison.id = \(id) AND user_id = \(user)", in: db)
      .first
      .orNotFound(.noSuchComparison)
  }

  private func comparison(_ id: Comparison.ID, of user: User.ID) async throws -> Comparison {
    let record = try await record(id, of: user)
    let offers = try await Offers(of: record, rates: views.rates.current(in: db), in: db)
    let ranked = offers.ranked
    let order =
      ranked.map(\.product) + offers.products.filter { id in !ranked.contains { $0.product == id } }
    let listed = try await views.list(order, for: user).map { view in
      let listing = offers.listings.first { $0.productID == view.product.id }
      var offer = Comparison.Offer(product: view.product, total: listing.flatMap(offers.total))
      offer.unitTotal = listing?.size?.cost(at: offer.total)
      return offer
    }
    var comparison = Comparison(
      id: id,
      name: record.name,
      rule: record.rule,
      alreadyMet: record.rule.isMet(
        by: ranked.first?.compared,
        state: record.state[Series(currency: offers.currency)]
      ),
      offers: listed,
      rateDate: offers.rateDate
    )
    comparison.ranksByUnit = record.unit != nil
    comparison.unit = record.unit
    return comparison
  }

  private func chart(
    of record: ComparisonRecord,
    during range: ClosedRange<Date>
  ) async throws -> ComparisonChart {
    let offers = try await Offers(of: record, rates: views.rates.current(in: db), in: db)
    var lines: [ComparisonChart.Line] = []
    for listing in offers.listings {
      guard let series = listing.summary.series, let history = listing.historyID else { continue }
      let chart = try await SpanTable(history: history, db: db).chart(
        of: series,
        from: range.lowerBound,
        to: range.upperBound,
        hasOutline: listing.hasOutline
      )
      let points = chart.points.map { point in
        let converted = offers.converted(listing.summary.money(point.amount))
        return PriceChart.Point(at: point.at, amount: converted?.amount, state: point.state)
      }
      lines.append(
        ComparisonChart.Line(productId: listing.productID, shop: listing.shop, points: points)
      )
    }
    return ComparisonChart(currency: offers.currency, lines: lines)
  }
}
