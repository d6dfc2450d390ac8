import API
import Accounts
import Database
import Foundation
import Money
import Notifications

extension LockedProduct {
  /// Tells those who follow `history` of its new price. Returns how many notifications were
  /// written.
  func raiseAlerts(for move: PriceMove, on history: PriceHistory) async throws -> Int {
    let watchers = try await Watchers(
      of: history,
      at: record.shop,
      rates: catalogue.rates,
      now: now,
      in: tx
    )
    let decision = AlertDecision(move, watchers: watchers)
    try await storeStates(decision.trackerStates)
    for (comparison, states) in decision.comparisonStates {
      try await tx.execute("UPDATE comparison SET state = \(json: states) WHERE id = \(comparison)")
    }
    for watched in watchers.comparisons where !move.span.isUnsure {
      guard let listing = watched.offers.listings.first(where: { $0.productID == id }) else {
        continue
      }
      try await watched.offers.rememberSize(of: listing, in: watched.comparison.id, db: tx)
    }
    if !decision.announcedPurchases.isEmpty {
      try await tx.execute(
        """
        UPDATE purchase SET lowest_announced = \(move.cost.paid)
        WHERE id = ANY(\(decision.announcedPurchases))
        """
      )
    }
    return try await notify(Array(decision.causes), of: move, on: history)
  }

  func storeStates(_ groups: [(users: [User.ID], states: AlertStates)]) async throws {
    guard !groups.isEmpty else { return }
    let texts = try groups.map { String(decoding: try JSON.encode($0.states), as: UTF8.self) }
    let places = groups.enumerated().flatMap { index, group in
      Array(repeating: index + 1, count: group.users.count)
    }
    try await tx.execute(
      """
      UPDATE tracking SET state = states.state
      FROM unnest(\(groups.flatMap(\.users)), \(places)) AS users (id, place)
      JOIN unnest(\(texts)::jsonb[]) WITH ORDINALITY AS states (state, place) USING (place)
      WHERE product_id = \(id) AND user_id = users.id
      """
    )
  }

  private func notify(
    _ told: [(key: User.ID, value: [AlertCause])],
    of move: PriceMove,
    on history: PriceHistory
  ) async throws -> Int {
    guard !told.isEmpty else { return 0 }
    let attachments = try await AlertAttachments(for: self, on: history)
    // A page that flips between two unsure amounts asks about each only once.
    let key = move.span.isUnsure ? "unsure \(id) \(move.price)" : move.span.id.description
    // Those who are told the same share one text.
    var written: [String: [[AlertCause]: NewNotification]] = [:]
    let notifications = try told.map { user, causes in
      let name = attachments.name(for: user)
      if var known = written[name]?[causes] {
        known.user = user
        return known
      }
      let text = AlertText(
        causes: causes,
        product: name,
        shop: record.shop,
        move: move,
        past: history.past
      )
      var notification = NewNotification(
        user: user,
        kind: causes[0].reason.kind,
        title: text.title,
        body: text.body,
        path: id.appPath,
        subjectID: id.description,
        dedupeKey: key
      )
      notification.attachment = try attachments.attachment(
        named: name,
        for: move.step,
        rule: causes[0].rule
      )
      written[name, default: [:]][causes] = notification
      return notification
    }
    let ids = try await catalogue.outbox.add(notifications, in: tx)
    var sent: [(user: User.ID, id: InboxItem.ID, reason: String)] = []
    for case ((let user, let causes), let notification?) in zip(told, ids) {
      sent += causes.map { (user, notification, $0.reason.rawValue) }
    }
    try await tx.execute(
      """
      INSERT INTO price_alert (product_id, span_id, created_at, user_id, notification_id, reason)
      SELECT \(id), \(move.span.id), \(now), *
      FROM unnest(\(sent.map(\.user)), \(sent.map(\.id)), \(sent.map(\.reason)))
      """
    )
    return ids.count { $0 != nil }
  }
}
