import API
import Database
import Foundation
import Money

/// A row of `comparison`.
struct ComparisonRecord: Decodable, Sendable {
  let id: Comparison.ID
  let userID: User.ID
  let name: String
  var rule: AlertRule
  let ruleSavedAt: Date
  let state: AlertStates
  let homeCurrency: Currency
  /// Set when it ranks by unit price. It is kept, so that a target for a kilogram never meets the
  /// price of a piece.
  var unit: UnitCost.Unit?

  static func all(
    where condition: SQL,
    locking: Bool = false,
    in db: some SQLRunner
  ) async throws -> [Self] {
    try await db.rows(
      """
      SELECT comparison.id, user_id, name, rule, rule_saved_at, state, home_currency, unit
      FROM comparison JOIN account ON account.id = user_id
      WHERE \(condition)
      ORDER BY comparison.created_at DESC,
        comparison.id \(locking ? "FOR UPDATE OF comparison" as SQL : "")
      """
    )
  }

  static func holding(_ product: Product.ID) -> SQL {
    "comparison.id IN (SELECT comparison_id FROM comparison_member WHERE product_id = \(product))"
  }

  /// Those that hold the product and whose user follows `history`, locked.
  static func following(_ history: PriceHistory, in tx: Transaction) async throws -> [Self] {
    try await all(
      where: "\(holding(history.product)) AND \(HistoryTable.follows("user_id", history))",
      locking: true,
      in: tx
    )
  }

  /// The state after `spans` of a listing turned out otherwise. The baseline goes only if one of
  /// them may have set it.
  func state(without spans: [Span]) -> AlertStates {
    let maySetBaseline = spans.contains { span in
      span.firstSeen <= ruleSavedAt && ruleSavedAt <= span.lastSeen + Span.longestGap
    }
    guard !maySetBaseline else { return AlertStates() }
    var state = state
    state.forgetAlerts(since: spans.map(\.firstSeen).min() ?? .distantFuture)
    return state
  }
}
