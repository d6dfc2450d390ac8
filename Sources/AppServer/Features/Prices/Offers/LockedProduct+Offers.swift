import API
import Database
import Foundation
import Money
import ScraperContract

/// Stores what a page says beside its price: other offers, variants and the price of a measure.
extension LockedProduct {
  private static let secondLook: TimeInterval = 300

  /// Gives the offers that were current until now, or nil if the page's do not count.
  func recordFacts(
    of checked: CheckedPage,
    in history: PriceHistory,
    replacing before: PriceHistory
  ) async throws -> [OfferSpan]? {
    // The user's browser is shown other offers than the server. Going from one to the other must be
    // no change.
    guard !checked.isSupplied || !before.wasRead || before.check.failures > 0 else { return nil }
    let facts = try PageFacts(of: checked.second ?? checked.first, for: history)
    try await PageFacts.store([facts], in: tx)
    return try await OfferTable.lastShown(in: [history.id], db: tx)[history.id] ?? []
  }

  /// Call after the page's own price was stored. Returns how many notifications were written.
  func recordOffers(
    of checked: CheckedPage,
    after current: [OfferSpan],
    in history: inout PriceHistory,
    isFirst: Bool
  ) async throws -> Int {
    let page = checked.second ?? checked.first
    let table = OfferTable(history: history.id, db: tx)
    let shown = OfferSpan.all(in: page, currency: history.identity.currency, now: now)
    for var gone in current where !shown.contains(where: { $0.kind == gone.kind }) {
      gone.isCurrent = false
      try await table.save(gone)
    }
    var alerts = 0
    for offer in shown {
      let last = current.first { $0.kind == offer.kind }
      alerts += try await record(offer, after: last, in: &history, isTrusted: isFirst)
    }
    return alerts
  }

  /// An offer that is new, or far from the last one, counts once a second check has seen it.
  private func record(
    _ offer: OfferSpan,
    after before: OfferSpan?,
    in history: inout PriceHistory,
    isTrusted: Bool
  ) async throws -> Int {
    let table = OfferTable(history: history.id, db: tx)
    var span = offer
    let continued = before.flatMap { $0.isContinued(by: offer) ? $0 : nil }
    if let continued {
      span = offer.continuing(continued)
      guard continued.isHeld else {
        try await table.save(span)
        return 0
      }
    } else if var before {
      before.isCurrent = false
      before.lastSeen = Span.end(lastSeen: before.lastSeen, next: now)
      try await table.save(before)
      span.firstSeen = max(now, before.firstSeen + 0.001)
    }
    // A misread amount that goes and comes back is still wrong.
    let last = try await table.latest(like: offer, where: "NOT is_held")
    if continued == nil, let last, last.retractedAt != nil, last.amount == offer.amount {
      span.retractedAt = now
      try await table.save(span)
      return 0
    }
    let previous = last?.retractedAt == nil ? last : try await table.latest(like: offer)
    var isDoubtful = true
    if let previous { isDoubtful = PageJudge.isLargeMove(from: previous.amount, to: offer.amount) }
    span.isHeld = isDoubtful && continued == nil && !isTrusted
    try await table.save(span)
    guard span.isHeld else { return try await raiseAlerts(for: span, after: previous, on: history) }
    // Once only, or a page whose offer never settles would be fetched all day.
    if before?.isHeld != true, try await !offerWatchers(of: offer.kind, on: history).isEmpty {
      history.check.nextCheckAt = min(history.check.nextCheckAt, now + Self.secondLook)
      try await histories.save(history)
      try await planProduct()
    }
    return 0
  }
}
