import API
import Database
import Foundation
import Money
import Notifications

/// Brings rules and sent alerts in line with a history whose past has changed. It sends nothing
/// new.
extension LockedProduct {
  private struct Tracker: Decodable {
    let userID: User.ID
    let watch: TrackedRule
    let ruleSavedAt: Date
  }

  /// `spans` are all of the history's, and `changed` those that were retracted, restored or given a
  /// currency.
  func reconsiderAlerts(on history: PriceHistory, spans: [Span], changed: [Span]) async throws {
    let replay = RuleReplay(spans, at: record.shop)
    let sent: [SentAlert] = try await tx.rows(
      """
      SELECT span_id, user_id, notification_id, reason FROM price_alert WHERE \(following(history))
      """
    )
    let rules = try await replayRules(on: history, with: replay, sent: sent)
    try await storeStates(rules.map { ([$0], $1.states) })
    try await noteStartPrices(on: history, onlyMissing: false)

    let review = AlertReview(spans: spans, replay: replay)
    let standing = Set(
      sent.filter { !review.isMistaken($0, tracker: rules[$0.userID]) }.map(\.notificationID)
    )
    try await withdraw(allBut: standing, on: history)
    try await tx.execute(
      """
      UPDATE purchase SET lowest_announced = (
        SELECT min(amount - CASE WHEN coupon < amount THEN coupon ELSE 0 END)
        FROM price_span JOIN price_alert ON span_id = price_span.id
        WHERE history_id = \(history.id) AND price_alert.product_id = \(id)
          AND price_alert.user_id = purchase.user_id
          AND reason = 'purchase' AND retracted_at IS NULL
          AND price_alert.created_at >= purchase.created_at)
      WHERE \(following(history))
      """
    )
    for comparison in try await ComparisonRecord.following(history, in: tx) {
      try await tx.execute(
        """
        UPDATE comparison SET state = \(json: comparison.state(without: changed))
        WHERE id = \(comparison.id)
        """
      )
    }
  }

  private func replayRules(
    on history: PriceHistory,
    with replay: RuleReplay,
    sent: [SentAlert]
  ) async throws -> [User.ID: ReplayedRule] {
    let trackers: [Tracker] = try await tx.rows(
      """
      SELECT user_id, rule, minimum_drop, sold_by_shop, rule_saved_at FROM tracking
      WHERE \(following(history))
      """
    )
    let heard = Dictionary(grouping: sent.filter { $0.reason == .rule }, by: \.userID)
    var rules: [User.ID: ReplayedRule] = [:]
    for tracker in trackers {
      let heardSpans = Set((heard[tracker.userID] ?? []).map(\.spanID))
      let (states, firings) = replay.run(
        tracker.watch,
        from: tracker.ruleSavedAt,
        isHeard: heardSpans.contains
      )
      rules[tracker.userID] = ReplayedRule(
        rule: tracker.watch.rule,
        savedAt: tracker.ruleSavedAt,
        states: states,
        firings: Set(firings.map(\.span.id))
      )
    }
    return rules
  }

  /// A notification stands as long as one of its reasons does, and stands again when a retraction
  /// is undone.
  private func withdraw(allBut standing: Set<InboxItem.ID>, on history: PriceHistory) async throws {
    let changed: [InboxItem.ID] = try await tx.rows(
      """
      UPDATE price_alert SET is_withdrawn = NOT is_withdrawn
      WHERE \(following(history)) AND is_withdrawn = (notification_id = ANY(\(Array(standing))))
      RETURNING notification_id
      """
    )
    try await catalogue.outbox.withdraw(changed.filter { !standing.contains($0) }, in: tx)
    try await catalogue.outbox.reinstate(changed.filter(standing.contains), in: tx)
  }
}
