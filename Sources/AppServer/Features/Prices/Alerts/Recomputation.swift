import API
import Database
import Foundation
import Money
import Notifications

/// Rebuilds what was derived from a history, after part of it was retracted or given its currency.
struct Recomputation {
  private struct Tracker: Decodable {
    let userID: User.ID
    let rule: AlertRule
    let ruleSavedAt: Date
    let createdAt: Date
  }

  private struct Sent: Decodable {
    let spanID: PriceEntry.ID
    let userID: User.ID
    let notificationID: InboxItem.ID
    let reason: AlertReason
  }

  let history: StoredHistory

  static func store(_ states: [(users: [User.ID], state: AlertState)], of product: Product.ID, in tx: Transaction)
    async throws
  {
    guard !states.isEmpty else { return }
    let texts = try states.map { String(decoding: try JSON.encode($0.state), as: UTF8.self) }
    let places = states.enumerated().flatMap { Array(repeating: $0.offset + 1, count: $0.element.users.count) }
    try await tx.execute(
      """
      UPDATE tracking SET state = states.state
      FROM unnest(\(states.flatMap(\.users)), \(places)) AS users (id, place)
      JOIN unnest(\(texts)::jsonb[]) WITH ORDINALITY AS states (state, place) USING (place)
      WHERE product_id = \(product) AND user_id = users.id
      """)
  }

  /// Replays each tracking's rule from when it was saved, sending nothing.
  func restartTrackings(where condition: SQL = "true", in tx: Transaction) async throws {
    let trackers = try await trackers(where: condition, in: tx)
    let states = trackers.map { ([$0.userID], $0.rule.replay(history.seen(by: $0.userID), from: $0.ruleSavedAt).state) }
    try await Self.store(states, of: history.product, in: tx)
    let starts = trackers.map { history.seen(by: $0.userID).price(at: $0.createdAt) }
    try await tx.execute(
      """
      UPDATE tracking SET start_price = starts.amount, start_price_currency = starts.currency
      FROM unnest(\(trackers.map(\.userID)), \(starts.map { $0?.amount }), \(starts.map { $0?.currency })) AS starts (id, amount, currency)
      WHERE product_id = \(history.product) AND user_id = starts.id
      """)
  }

  /// Withdraws the alerts about retracted prices, and those about right prices that only a wrong one made news.
  func withdrawAlerts(through outbox: Outbox, in tx: Transaction) async throws {
    let trackers = Dictionary(try await trackers(where: "true", in: tx).map { ($0.userID, $0) }) { $1 }
    let own = history.spans.filter { $0.owner == nil && $0.status == .inStock }
    let followers = Set(zip(own, own.dropFirst()).filter { $0.0.retractedAt != nil }.map(\.1.id))
    let moves = Dictionary(history.checked.moves.map { ($0.span.id, $0) }) { $1 }
    let sent: [Sent] = try await tx.rows(
      "SELECT span_id, user_id, notification_id, reason FROM price_alert WHERE product_id = \(history.product)")
    let mistaken = sent.filter { alert in
      guard let move = moves[alert.spanID] else { return true }
      if alert.reason == .rule, let tracker = trackers[alert.userID], tracker.ruleSavedAt < move.span.firstSeen {
        let (state, firings) = tracker.rule.replay(history.seen(by: alert.userID), from: tracker.ruleSavedAt)
        let missesThreshold = tracker.rule.threshold(state).map {
          $0.currency == move.price.currency && move.price.amount > $0.amount
        }
        return !firings.contains { $0.span.id == alert.spanID }
          && (followers.contains(alert.spanID) || missesThreshold == true)
      }
      guard followers.contains(alert.spanID), [.rule, .rise, .comparison].contains(alert.reason) else { return false }
      return move.change?.direction != (alert.reason == .rise ? .up : .down)
    }
    try await outbox.withdraw(mistaken.map(\.notificationID), in: tx)
    try await tx.execute(
      "DELETE FROM price_alert WHERE product_id = \(history.product) AND notification_id = ANY(\(mistaken.map(\.notificationID)))"
    )
  }

  /// Purchases and comparisons forget a low that they were told of, if it is among `amounts`.
  func forgetLows(_ amounts: [Amount], in tx: Transaction) async throws {
    try await tx.execute(
      """
      UPDATE purchase SET lowest_announced = (
        SELECT min(amount) FROM price_span JOIN price_alert ON span_id = price_span.id
        WHERE price_span.product_id = purchase.product_id AND price_alert.product_id = purchase.product_id
          AND price_alert.user_id = purchase.user_id AND reason = 'purchase')
      WHERE product_id = \(history.product) AND lowest_announced = ANY(\(amounts))
      """)
    try await tx.execute(
      """
      UPDATE comparison SET state = '{}'
      WHERE id IN (SELECT comparison_id FROM comparison_member WHERE product_id = \(history.product))
      """)
  }

  private func trackers(where condition: SQL, in tx: Transaction) async throws -> [Tracker] {
    try await tx.rows(
      "SELECT user_id, rule, rule_saved_at, created_at FROM tracking WHERE product_id = \(history.product) AND \(condition)"
    )
  }
}
