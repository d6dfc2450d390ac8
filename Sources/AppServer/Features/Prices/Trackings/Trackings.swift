import API
import Accounts
import Database
import Foundation
import Money
import Runtime
import Service

/// Starting, changing and ending trackings.
struct Trackings: Sendable {
  let context: Context
  let schedule: Schedule
  let throttle: Throttle
  let list: TrackedList

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(TrackingRoutes.list) { try await list.page($0.input, of: $0.user, page: $0.page) }
    routes.on(TrackingRoutes.get) { try await list.tracking(of: $0.path, by: $0.user) }
    routes.on(TrackingRoutes.tags) { try await $0.page.slice(of: list.tags(of: $0.user)) }
    routes.on(TrackingRoutes.check) { try await checkNow($0) }
    routes.perform(TrackingRoutes.delete) { try await end($0.path, by: $0.user) }
    routes.on(TrackingRoutes.save) { call in
      if try await db.transaction({ try await save(call.input, of: call.path, for: call.user, in: $0) }) {
        call.reply.setStatus(201)
      }
      return try await list.tracking(of: call.path, by: call.user)
    }
    routes.on(TrackingRoutes.preferences) { PricePreferences(defaultRule: try await defaultRule(of: $0.user, in: db)) }
    routes.on(TrackingRoutes.updatePreferences) { call in
      if let rule = call.input.defaultRule { try await setDefaultRule(rule, of: call.user, in: db) }
      return PricePreferences(defaultRule: try await defaultRule(of: call.user, in: db))
    }
  }

  func record(of product: Product.ID, by user: User.ID, in tx: Transaction) async throws -> TrackingRecord? {
    try await tx.first(
      "SELECT \(TrackingRecord.columns) FROM tracking WHERE user_id = \(user) AND product_id = \(product)")
  }

  /// True when the tracking is new.
  @discardableResult
  func save(_ change: SaveTracking, of id: Product.ID, for user: User.ID, in tx: Transaction) async throws -> Bool {
    let product = try await ProductViews.visibleID(id, to: user, in: tx)
    try await Catalogue.lock(product, in: tx)
    let (now, stored) = (context.clock.now, try await StoredHistory(of: product, in: tx))
    let history = stored.seen(by: user)
    let (price, lastPrice) = (history.offeredPrice, history.price(at: .distantFuture))
    let existing = try await record(of: product, by: user, in: tx)
    var record =
      if let existing { existing } else {
        TrackingRecord(
          productID: product, rule: try await defaultRule(of: user, in: tx), ruleSavedAt: now,
          state: AlertState(savedAt: price),
          private: stored.listedSince == nil, startPrice: lastPrice, createdAt: now)
      }
    try record.apply(change, price: price, currency: lastPrice?.currency, schedule: schedule, now: now)
    try await Catalogue.reveal(product, to: user, link: nil, isPrivate: record.private, now: now, in: tx)
    try await record.store(for: user, in: tx)
    if case .target(_, nil) = record.rule { try await Self.giveTargetsTheCurrency(of: product, in: tx) }
    try await schedule.plan(product, now: now, keepsDue: true, in: tx)
    return existing == nil
  }

  /// A target that was saved before the currency was known keeps the first one, whatever the shop shows later.
  static func giveTargetsTheCurrency(of product: Product.ID, in tx: Transaction) async throws {
    try await tx.execute(
      """
      UPDATE tracking SET rule = rule || jsonb_build_object('currency', product.currency) FROM product
      WHERE product_id = \(product) AND id = product_id AND product.currency IS NOT NULL
        AND rule ->> 'kind' = 'target' AND rule ->> 'currency' IS NULL
      """)
  }

  func defaultRule(of user: User.ID, in db: some SQLRunner) async throws -> AlertRule {
    try await db.first("SELECT default_rule FROM price_preference WHERE user_id = \(user)") ?? .always()
  }

  func setDefaultRule(_ rule: AlertRule, of user: User.ID, in db: some SQLRunner) async throws {
    if case .target = rule {
      throw Problem.invalid("defaultRule.kind", "cannot be a target, which belongs to one product")
    }
    try await db.execute(
      """
      INSERT INTO price_preference VALUES (\(user), \(json: rule.validated(field: "defaultRule", currency: nil)))
      ON CONFLICT (user_id) DO UPDATE SET default_rule = excluded.default_rule
      """)
  }

  private func end(_ id: Product.ID, by user: User.ID) async throws {
    try await db.transaction { tx in
      let product = try await ProductViews.visibleID(id, to: user, in: tx)
      try await Catalogue.lock(product, in: tx)
      guard try await tx.execute("DELETE FROM tracking WHERE user_id = \(user) AND product_id = \(product)") == 1 else {
        throw Problem.notFound("tracking")
      }
      try await schedule.plan(product, now: context.clock.now, keepsDue: true, in: tx)
    }
  }

  private func checkNow(_ call: Call<Product.ID, Empty>) async throws -> Tracking {
    let (user, asked) = (try call.user, context.clock.now)
    let product = try await list.tracking(of: call.path, by: user).id
    try await throttle.spend(Allowance("checks on request", of: user, limit: 60, per: .hour))
    try await db.transaction { try await Checker.request(product, now: asked, in: $0) }
    let patience = ContinuousClock.now + .seconds(9)
    while try await db.one(
      "SELECT EXISTS (SELECT FROM product_check WHERE product_id = \(product) AND next_check_at <= \(asked))")
    {
      guard .now < patience else {
        call.reply.setStatus(202)
        break
      }
      try await Task.sleep(for: .milliseconds(50))
    }
    return try await list.tracking(of: product, by: user)
  }
}
