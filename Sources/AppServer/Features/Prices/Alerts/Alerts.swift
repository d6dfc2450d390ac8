import API
import Accounts
import Database
import Foundation
import Money
import Notifications
import Rates
import Runtime

/// Tells people about a new price, in the transaction that stores it.
struct Alerts: Sendable {
  struct Alert {
    let users: [User.ID]
    let reason: AlertReason
    let text: AlertText
    var path: String?
    /// Tells this alert from the user's others about the same price.
    var source = ""
  }

  /// Trackings that are alike are decided once, however many there are.
  private struct Trackers: Decodable {
    let users: [User.ID]
    let rule: AlertRule
    let state: AlertState
    let backInStock: Bool
    let allTimeLow: Bool
    let rise: Bool
    let isQuiet: Bool
    let viewer: User.ID?
  }

  let clock: WallClock
  let outbox: Outbox
  let rates: Rates

  /// Returns how many notifications were written.
  func raise(for span: PriceEntry.ID, in stored: StoredHistory, title: String, in tx: Transaction) async throws -> Int {
    guard stored.checked.moves.last?.span.id == span else { return 0 }
    let alerts =
      try await trackerAlerts(stored, title: title, in: tx) + purchaseAlerts(stored, title: title, in: tx)
      + comparisonAlerts(stored, in: tx)
    let product = stored.product
    let notifications = alerts.flatMap { alert in
      let (path, subject, key) = (alert.path ?? product.appPath, product.description, "\(span)\(alert.source)")
      return alert.users.map {
        NewNotification(
          user: $0, kind: alert.reason.kind, title: alert.text.title, body: alert.text.body, path: path,
          subjectID: subject, dedupeKey: key)
      }
    }
    guard !notifications.isEmpty else { return 0 }
    let reasons = alerts.flatMap { Array(repeating: $0.reason.rawValue, count: $0.users.count) }
    return try await tx.execute(
      """
      INSERT INTO price_alert (product_id, span_id, created_at, user_id, notification_id, reason)
      SELECT \(product), \(span), \(clock.now), *
      FROM unnest(\(notifications.map(\.user)), \(outbox.add(notifications, in: tx)), \(reasons)) AS sent (user_id, id, reason)
      WHERE id IS NOT NULL
      """)
  }

  private func trackerAlerts(_ stored: StoredHistory, title: String, in tx: Transaction) async throws -> [Alert] {
    let groups: [Trackers] = try await tx.rows(
      """
      SELECT array_agg(user_id) AS users, rule, state, back_in_stock, all_time_low, rise,
        paused OR coalesce(snoozed_until > \(clock.now), false) AS is_quiet,
        CASE WHEN user_id = ANY(\(stored.viewers.map(\.userID))) THEN user_id END AS viewer
      FROM tracking WHERE product_id = \(stored.product) GROUP BY 2, 3, 4, 5, 6, 7, 8
      """)
    var alerts: [Alert] = []
    var changed: [(users: [User.ID], state: AlertState)] = []
    for (viewer, groups) in Dictionary(grouping: groups, by: \.viewer) {
      let history = stored.seen(by: viewer)
      guard let move = history.moves.last else { continue }
      var recipients: [AlertReason: [User.ID]] = [:]
      for group in groups {
        var state = group.state
        let fires = group.rule.decide(move.step, state: &state)
        if fires, group.isQuiet {
          // Nobody heard of it, so the next fall may fire, however small.
          (state.firesAgainAt, state.lastAlert, state.lastAlertAt) = (
            nil, group.state.lastAlert, group.state.lastAlertAt
          )
        }
        if state != group.state, group.rule.remembers || state.baseline != group.state.baseline {
          changed.append((group.users, state))
        }
        if !group.isQuiet, let reason = fires ? .rule : flagged(move, for: group) {
          recipients[reason, default: []] += group.users
        }
      }
      alerts += recipients.map {
        Alert(users: $1, reason: $0, text: AlertText($0, product: title, move: move, history: history))
      }
    }
    try await Recomputation.store(changed, of: stored.product, in: tx)
    if let span = stored.spans.last(where: { $0.owner == nil }), !groups.isEmpty {
      try await tx.execute(
        """
        UPDATE tracking SET start_price = \(span.amount), start_price_currency = \(span.currency)
        WHERE product_id = \(stored.product) AND start_price_currency IS DISTINCT FROM \(span.currency)
        """)
    }
    return alerts
  }

  /// One price is one notification: the first of these that applies.
  private func flagged(_ move: Move, for trackers: Trackers) -> AlertReason? {
    guard !move.startsOver else { return nil }
    if trackers.backInStock, move.isRestock { return .restock }
    if trackers.allTimeLow, let lowest = move.lowestBefore, move.price.amount < lowest { return .low }
    return trackers.rise && move.dismissed == nil && move.change?.direction == .up ? .rise : nil
  }
}

extension AlertRule {
  /// False where firing changes nothing about the next decision, which saves a write for each tracker.
  var remembers: Bool { self != .always() && self != .never }
}
