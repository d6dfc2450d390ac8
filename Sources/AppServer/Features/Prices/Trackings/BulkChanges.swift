import API
import Accounts
import Database
import Foundation
import Runtime
import Service

/// One change to many trackings, and the way back.
struct BulkChanges: Sendable {
  static let mostProducts = 2000
  /// All of them, because an undo puts whole rows back.
  static let trackingColumns: SQL = """
    user_id, product_id, rule, rule_saved_at, state, private, tags, paused, snoozed_until,
    interval_minutes, back_in_stock, all_time_low, rise, comments, start_price,
    start_price_currency, created_at, is_back_in_stock_chosen, name, note, minimum_drop,
    sold_by_shop, shares_history, offer_watches
    """
  private static let undoTime: TimeInterval = .hours(1)

  let context: Context
  let catalogue: Catalogue
  let throttle: Throttle

  func addRoutes(to routes: Router) {
    routes.on(TrackingRoutes.changeMany) { call in try await apply(call.input, for: call.user) }
    routes.perform(TrackingRoutes.undo) { call in
      try await context.db.transaction { tx in try await undo(call.path, for: call.user, in: tx) }
    }
  }

  func prune() async throws {
    try await context.db.execute(
      "DELETE FROM tracking_undo WHERE created_at < \(context.clock.now - Self.undoTime)"
    )
  }

  private func apply(_ change: BulkChange, for user: User.ID) async throws -> BulkOutcome {
    let ids = Set(change.productIds)
    let checks = change.check == true
    let removes = change.remove == true
    guard (1...Self.mostProducts).contains(ids.count) else {
      throw Problem.invalid(
        "productIds",
        "must be from 1 to \(Self.mostProducts) products",
        .entryCount(minimum: 1, maximum: Self.mostProducts)
      )
    }
    guard change.changes != nil || checks || removes else {
      throw Problem.invalid(
        "changes",
        "is required, unless `check` or `remove` is true",
        .unclearChange
      )
    }
    if checks {
      try await throttle.spend(.bulkChecks, of: user, amount: ids.count)
    }
    return try await context.db.transaction { tx in
      let products = try await catalogue.lock(all: ids, in: tx)
      let tracked: Int = try await tx.one(
        "SELECT count(*) FROM tracking WHERE user_id = \(user) AND product_id = ANY(\(Array(ids)))"
      )
      guard tracked == ids.count else {
        throw Problem.notFound(
          .noSuchTracking,
          detail: "There is no such tracking for one of these products."
        )
      }
      let undo =
        change.changes != nil || removes ? try await remember(Array(ids), of: user, in: tx) : nil
      for product in products {
        if let changes = change.changes { try await product.track(changes, for: user) }
        if checks { try await product.requestCheck() }
        if removes { try await product.endTracking(of: user) }
      }
      return BulkOutcome(count: ids.count, undoId: undo)
    }
  }

  private func remember(
    _ products: [Product.ID],
    of user: User.ID,
    in tx: Transaction
  ) async throws -> BulkOutcome.UndoID {
    let chosen: SQL = "user_id = \(user) AND product_id = ANY(\(products))"
    return try await tx.one(
      """
      INSERT INTO tracking_undo (id, user_id, trackings, list_items, created_at)
      VALUES (gen_random_uuid(), \(user),
        (SELECT jsonb_agg(tracking) FROM tracking WHERE \(chosen)),
        (SELECT coalesce(jsonb_agg(list_item), '[]') FROM list_item WHERE \(chosen)),
        \(context.clock.now))
      RETURNING id
      """
    )
  }

  /// The rows come back whole, so a percent rule keeps the baseline that it had.
  private func undo(_ id: BulkOutcome.UndoID, for user: User.ID, in tx: Transaction) async throws {
    let entry: SQL = "tracking_undo.id = \(id) AND tracking_undo.user_id = \(user)"
    let trackings: SQL =
      "tracking_undo, jsonb_populate_recordset(NULL::tracking, trackings) AS saved WHERE \(entry)"
    let ids: [Product.ID] = try await tx.rows(
      """
      SELECT product_id
      FROM \(trackings) AND tracking_undo.created_at >= \(context.clock.now - Self.undoTime)
      """
    )
    guard !ids.isEmpty else { throw Problem.notFound(.nothingToUndo) }
    let products = try await catalogue.lock(all: Set(ids), in: tx)
    let present = products.map(\.id)
    let items: SQL =
      "tracking_undo, jsonb_populate_recordset(NULL::list_item, list_items) AS saved WHERE \(entry)"
    try await tx.execute(
      "DELETE FROM tracking WHERE user_id = \(user) AND product_id = ANY(\(present))"
    )
    try await tx.execute(
      """
      INSERT INTO tracking (\(Self.trackingColumns))
      SELECT \(Self.trackingColumns)
      FROM (SELECT saved.* FROM \(trackings)) AS saved WHERE product_id = ANY(\(present))
      """
    )
    try await tx.execute(
      """
      INSERT INTO list_item (list_id, user_id, product_id, added_at)
      SELECT saved.list_id, saved.user_id, saved.product_id, saved.added_at
      FROM \(items) AND product_id = ANY(\(present))
        AND list_id IN (SELECT id FROM product_list)
      """
    )
    // A second undo at the same time waited for the locks, and must change nothing.
    try await tx.affectRow("DELETE FROM tracking_undo WHERE \(entry)", orNotFound: .nothingToUndo)
    for product in products { try await product.replan(for: user) }
  }
}
