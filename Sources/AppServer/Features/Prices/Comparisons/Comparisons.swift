import API
import Database
import Foundation
import Money
import Rates
import Runtime
import Service

/// "One item, many shops": a user's own groups of listings.
struct Comparisons: Sendable {
  struct Record: Decodable, Sendable {
    let id: Comparison.ID
    let userID: User.ID
    let name: String
    var rule: AlertRule
    let state: AlertState
    let homeCurrency: Currency
  }

  private static let maximumListings = 30

  let context: Context
  let views: ProductViews
  let schedule: Schedule

  private var db: Database { context.db }

  static func records(where condition: SQL, locking: Bool = false, in db: some SQLRunner) async throws -> [Record] {
    try await db.rows(
      """
      SELECT comparison.id, user_id, name, rule, state, home_currency FROM comparison JOIN account ON account.id = user_id
      WHERE \(condition) ORDER BY comparison.created_at DESC, comparison.id \(locking ? "FOR UPDATE OF comparison" as SQL : "")
      """)
  }

  static func holding(_ product: Product.ID) -> SQL {
    "comparison.id IN (SELECT comparison_id FROM comparison_member WHERE product_id = \(product))"
  }

  func addRoutes(to routes: Router) {
    routes.on(ComparisonRoutes.get) { try await comparison($0.path, of: $0.user) }
    routes.on(ComparisonRoutes.create) { call in
      try await comparison(db.transaction { try await create(call.input, for: call.user, in: $0) }, of: call.user)
    }
    routes.on(ComparisonRoutes.update) { call in
      try await db.transaction { try await update(call.path, with: call.input, for: call.user, in: $0) }
      return try await comparison(call.path, of: call.user)
    }
    routes.on(ComparisonRoutes.list) { call in
      let records = try await Self.records(
        where: "user_id = \(call.user) AND \(call.input.productId.map(Self.holding) ?? "true")", in: db)
      let ids = try call.page.slice(of: records.map(\.id))
      var items: [Comparison] = []
      for id in ids.items { items.append(try await comparison(id, of: call.user)) }
      return Page(items: items, next: ids.next)
    }
    routes.perform(ComparisonRoutes.delete) { call in
      guard try await db.execute("DELETE FROM comparison WHERE id = \(call.path) AND user_id = \(call.user)") == 1
      else { throw Problem.notFound("comparison") }
    }
  }

  func create(_ new: NewComparison, for user: User.ID, in tx: Transaction) async throws -> Comparison.ID {
    let id = Comparison.ID()
    let title: String? = try await tx.first("SELECT left(title, 200) FROM product WHERE id = \(new.productIds.first)")
    try await tx.execute(
      "INSERT INTO comparison VALUES (\(id), \(user), \(title ?? ""), \(json: AlertRule.never), '{}', \(context.clock.now))"
    )
    try await update(
      id, with: ComparisonUpdate(productIds: new.productIds, name: new.name, rule: new.rule), for: user, in: tx)
    return id
  }

  private func update(_ id: Comparison.ID, with change: ComparisonUpdate, for user: User.ID, in tx: Transaction)
    async throws
  {
    var record = try await Self.records(where: "comparison.id = \(id) AND user_id = \(user)", locking: true, in: tx)
      .first.orNotFound("comparison")
    let rates = try await views.rates.current(in: tx)
    let before = (rule: record.rule, offers: try await Offers(of: record, rates: rates, in: tx))
    if let products = change.productIds { try await setMembers(products, of: record, in: tx) }
    record.rule = try change.rule?.validated(currency: nil) ?? record.rule
    let offers = try await Offers(of: record, rates: rates, in: tx)
    if case .target(let amount, nil) = record.rule { record.rule = .target(amount, offers.currency) }
    let isUnchanged = record.rule == before.rule && offers.products == before.offers.products
    try await tx.execute(
      """
      UPDATE comparison SET name = coalesce(\(change.name?.checked("name", length: 1...200)), name), rule = \(json: record.rule),
        state = \(json: isUnchanged ? record.state : AlertState(savedAt: offers.ranked.first?.total))
      WHERE id = \(id)
      """)
  }

  private func setMembers(_ given: [Product.ID], of record: Record, in tx: Transaction) async throws {
    let complaint = Problem.invalid("productIds", "must be from 2 to \(Self.maximumListings) different products")
    guard given.count <= Self.maximumListings else { throw complaint }
    var products: Set<Product.ID> = []
    for id in given { products.insert(try await ProductViews.visibleID(id, to: record.userID, in: tx)) }
    guard products.count >= 2 else { throw complaint }
    try await tx.execute("DELETE FROM comparison_member WHERE comparison_id = \(record.id)")
    try await tx.execute("INSERT INTO comparison_member SELECT \(record.id), unnest(\(Array(products)))")
    for product in products { try await schedule.plan(product, now: context.clock.now, keepsDue: true, in: tx) }
  }

  private func comparison(_ id: Comparison.ID, of user: User.ID) async throws -> Comparison {
    let record = try await Self.records(where: "comparison.id = \(id) AND user_id = \(user)", in: db).first.orNotFound(
      "comparison")
    let offers = try await Offers(of: record, rates: views.rates.current(in: db), in: db)
    let ranked = offers.ranked
    let order = ranked.map(\.product) + offers.products.filter { id in !ranked.contains { $0.product == id } }
    return Comparison(
      id: id, name: record.name, rule: record.rule,
      alreadyMet: record.rule.isMet(by: ranked.first?.total, state: record.state),
      offers: try await views.list(order, for: user).map { view in
        Comparison.Offer(product: view.product, total: ranked.first { $0.product == view.product.id }?.total)
      }, rateDate: offers.rateDate)
  }
}
