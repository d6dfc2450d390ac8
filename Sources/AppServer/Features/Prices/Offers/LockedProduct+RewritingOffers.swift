import API
import Database
import Foundation
import Money
import Notifications

/// Changes to past offers. They send nothing new, and touch only those who follow the history.
extension LockedProduct {
  private struct SentOfferAlert: Decodable {
    let offerID: OfferEntry.ID
    let notificationID: InboxItem.ID
  }

  /// `offer` may be from another history of the product, in which the same reading has another id.
  func setRetracted(_ isRetracted: Bool, offer: OfferSpan, in history: PriceHistory) async throws {
    let wasChanged = try await tx.affectsRow(
      """
      UPDATE offer_span SET retracted_at = \(isRetracted ? now : nil)
      WHERE history_id = \(history.id) AND (retracted_at IS NULL) = \(isRetracted) AND NOT is_held
        AND (id = \(offer.id) OR \(OfferTable.isInSeries(of: offer)) AND amount = \(offer.amount)
          AND first_seen <= \(offer.lastSeen) AND last_seen >= \(offer.firstSeen))
      """
    )
    guard wasChanged, !offer.isImported else { return }
    let spans = try await OfferTable(history: history.id, db: tx)
      .all(where: "\(OfferTable.isInSeries(of: offer)) AND NOT is_held")
    try await reviewAlerts(about: spans, on: history)
    try await resetWatches(after: offer, at: spans.last { $0.retractedAt == nil }, on: history)
  }

  /// Adds what is older than the first reading, where nothing was imported for that time. False if
  /// that is nothing.
  func addImported(offers given: [OfferSpan], for user: User.ID) async throws -> Bool {
    guard !given.isEmpty else { return false }
    let followed = try await history(of: user)
    let end = try await firstReading(in: followed) ?? now
    let known = try await OfferTable(history: followed.id, db: tx).all(where: "is_imported")
    let covered = Dictionary(grouping: known, by: \.kind).mapValues { spans in
      (from: spans[0].firstSeen, to: spans[spans.count - 1].firstSeen)
    }
    // A file's times are rounded, so a reading that was exported from here may seem a moment older
    // than itself.
    var imported = given.filter { offer in
      guard offer.firstSeen < end - 1 else { return false }
      guard let (from, to) = covered[offer.kind] else { return true }
      return offer.firstSeen <= from - 1 || offer.firstSeen >= to + 1
    }
    guard !imported.isEmpty else { return false }
    for index in imported.indices { imported[index].lastSeen = min(imported[index].lastSeen, end) }
    try await OfferTable(history: ownHistory(of: user).id, db: tx).save(imported)
    return true
  }

  /// An alert is mistaken if its price is retracted, or was a drop only from a retracted one.
  private func reviewAlerts(about spans: [OfferSpan], on history: PriceHistory) async throws {
    var mistaken: Set<OfferEntry.ID> = []
    var standing: OfferSpan?
    var followsRetracted = false
    for span in spans {
      let isNoDrop = standing.map { !span.cost.isLess(than: $0.cost) } ?? false
      if span.retractedAt != nil || followsRetracted && isNoDrop { mistaken.insert(span.id) }
      followsRetracted = span.retractedAt != nil
      if !followsRetracted { standing = span }
    }
    let sent: [SentOfferAlert] = try await tx.rows(
      """
      SELECT offer_id, notification_id FROM offer_alert
      WHERE \(following(history)) AND offer_id = ANY(\(spans.map(\.id)))
      """
    )
    try await catalogue.outbox.withdraw(
      sent.filter { mistaken.contains($0.offerID) }.map(\.notificationID),
      in: tx
    )
    try await catalogue.outbox.reinstate(
      sent.filter { !mistaken.contains($0.offerID) }.map(\.notificationID),
      in: tx
    )
  }

  /// Rules forget what they told since `offer`, and those that began from it begin from the last
  /// price that stands.
  private func resetWatches(
    after offer: OfferSpan,
    at latest: OfferSpan?,
    on history: PriceHistory
  ) async throws {
    for var watcher in try await offerWatchers(of: offer.kind, on: history) {
      guard let index = watcher.offerWatches.firstIndex(where: { $0.kind == offer.kind }) else {
        continue
      }
      var states = watcher.offerWatches[index].state
      states.forgetAlerts(since: offer.firstSeen - 1)
      states[offer.series]?.slidFrom = nil
      if states[offer.series]?.baseline == offer.price {
        states[offer.series] = latest.map { AlertState(savedAt: $0.price) }
      }
      watcher.offerWatches[index].state = states
      try await storeWatches(of: watcher)
    }
  }
}
