import API
import Accounts
import Database
import Foundation
import Money
import Runtime
import Service

/// "Bought it": what was paid, and until when it can be returned.
struct Purchases: Sendable {
  struct Record: Codable, Sendable {
    var id = Purchase.ID()
    let productID: Product.ID
    var paid: Money
    var boughtOn: Day
    var returnUntil: Day
    let createdAt: Date
  }

  let context: Context
  let views: ProductViews
  let catalogue: Catalogue

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(PurchaseRoutes.create) { call in
      let user = try call.user
      let product = try await views.product(call.input.productId, for: call.user)
      let currentPrice = product.priceWithCoupon ?? product.lastPrice?.roundedUnlessTiny
      guard let paid = call.input.paid ?? currentPrice else {
        throw Problem.invalid(
          "paid",
          "is required while the product has no price",
          .pricePaidRequired
        )
      }
      let today = try await today(for: user)
      return try await save(
        Record(
          productID: product.id,
          paid: paid,
          boughtOn: call.input.boughtOn ?? min(today, call.input.returnUntil),
          returnUntil: call.input.returnUntil,
          createdAt: context.clock.now
        ),
        for: user
      )
    }
    routes.on(PurchaseRoutes.update) { call in
      var record = try await Self.records(of: call.user, where: "id = \(call.path)", in: db).first
        .orNotFound(.noSuchPurchase)
      record.paid = call.input.paid ?? record.paid
      record.boughtOn = call.input.boughtOn ?? record.boughtOn
      record.returnUntil = call.input.returnUntil ?? record.returnUntil
      return try await save(record, for: call.user)
    }
    routes.on(PurchaseRoutes.list) { call in
      let page = try call.page
      let after = try page.afterCursor(SortKey<Date, Purchase.ID>.self, by: "created_at, id")
      let records = try await Self.records(
        of: call.user,
        where: "product_id = coalesce(\(call.input.productId), product_id) AND \(after)",
        limit: page.rowsToFetch,
        in: db
      )
      let shown = try page.page(records) { SortKey($0.createdAt, $0.id) }
      return Page(items: try await purchases(shown.items, of: call.user), next: shown.next)
    }
    routes.perform(PurchaseRoutes.delete) { call in
      try await db.affectRow(
        "DELETE FROM purchase WHERE id = \(call.path) AND user_id = \(call.user)",
        orNotFound: .noSuchPurchase
      )
    }
  }

  static func records(
    of user: User.ID,
    where condition: SQL = "true",
    limit: Int? = nil,
    in db: some SQLRunner
  ) async throws -> [Record] {
    try await db.rows(
      """
      SELECT id, product_id, paid, paid_currency, bought_on, return_until, created_at FROM purchase
      WHERE user_id = \(user) AND \(condition) ORDER BY created_at DESC, id DESC LIMIT \(limit)
      """
    )
  }

  func store(_ record: Record, for user: User.ID, in tx: Transaction) async throws {
    // A part can cost less than a cent.
    let isPayable = record.paid.amount > .zero && record.paid.roundedUnlessTiny == record.paid
    let paid = isPayable ? record.paid : try record.paid.checkedPositive("paid")
    guard record.boughtOn <= record.returnUntil else {
      throw Problem.invalid("returnUntil", "must not be before boughtOn", .returnBeforePurchase)
    }
    let product = try await catalogue.lock(record.productID, seenBy: user, in: tx)
    let history = try await product.history(of: user)
    if let currency = history.identity.currency, currency != paid.currency {
      throw Problem.invalid(
        "paid.currency",
        "must be \(currency), the currency that the price is in",
        .wrongCurrency(currency: currency)
      )
    }
    try await tx.execute(
      """
      INSERT INTO purchase (id, user_id, product_id, paid, paid_currency, destination, bought_on,
        return_until, created_at)
      VALUES (\(record.id), \(user), \(product.id), \(paid.amount), \(paid.currency),
        \(history.past.currentSeries?.destination),
        \(record.boughtOn), \(record.returnUntil), \(record.createdAt))
      ON CONFLICT (id) DO UPDATE SET (paid, paid_currency, bought_on, return_until) =
        (excluded.paid, excluded.paid_currency, excluded.bought_on, excluded.return_until)
      """
    )
    try await product.replan(for: user)
  }

  private func save(_ record: Record, for user: User.ID) async throws -> Purchase {
    try await db.transaction { tx in try await store(record, for: user, in: tx) }
    return try await purchases([record], of: user).first.orNotFound(.noSuchPurchase)
  }

  private func today(for user: User.ID) async throws -> Day {
    Day(context.clock.now, in: try await db.user(user).zone)
  }

  private func purchases(_ records: [Record], of user: User.ID) async throws -> [Purchase] {
    let products = try await views.byID(records.map(\.productID), for: user)
    let today = try await today(for: user)
    return records.compactMap { record in
      guard let view = products[record.productID] else { return nil }
      let product = view.product
      let change = PriceChange(from: record.paid, to: view.summary.paid, at: record.createdAt)
      var saving: Money?
      if let change, change.direction == .down, today <= record.returnUntil {
        saving = Money(change.amount.amount.magnitude, change.amount.currency)
      }
      return Purchase(
        id: record.id,
        product: product,
        paid: record.paid,
        boughtOn: record.boughtOn,
        returnUntil: record.returnUntil,
        saving: saving
      )
    }
  }
}
