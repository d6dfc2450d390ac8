import API
import Database
import Foundation
import ScraperContract

struct CheckOutcome: Sendable {
  var status: Product.Status
  var direction: PriceChange.Direction?
  var alerts = 0
}

/// Stores what a check found. The price, the rankings, the alerts and the next check are one
/// transaction.
extension LockedProduct {
  /// `isDetailed` says that the page was read with its title and the other details.
  @discardableResult
  func record(
    _ page: CheckedPage,
    in history: inout PriceHistory,
    isDetailed: Bool
  ) async throws -> CheckOutcome {
    if !history.isPastStored { try await rebuild(&history) }
    let before = history
    var alerts = 0
    var move: PriceMove?
    if let change = history.record(page, of: record, now: now) {
      // The page of something that is sold out often says less than was known.
      let mayDescribe = !before.wasRead || history.check.status == .inStock
      if isDetailed, mayDescribe, record.wantsDetails(from: before) {
        try await describe(from: page.first)
        if history.isPublic { try await publishDetails(wasRead: true) }
      }
      // First, so that a comparison by unit knows which size the new price is for.
      let offers = try await recordFacts(of: page, in: history, replacing: before)
      (move, alerts) = try await store(change, in: &history, replacing: before)
      if let offers {
        alerts += try await recordOffers(
          of: page,
          after: offers,
          in: &history,
          isFirst: !before.hasReading
        )
      }
    } else {
      try await plan(&history)
      try await reportTrouble(with: history)
    }
    return CheckOutcome(
      status: history.check.status,
      direction: move?.change?.direction,
      alerts: alerts
    )
  }

  /// Does nothing unless the price is unsure.
  func confirmPrice(in history: inout PriceHistory) async throws {
    try await extend(&history) { $0.confirmPrice(now: now) }
  }

  /// Stores the span that `change` adds outside a check, with all that follows from it.
  func extend(
    _ history: inout PriceHistory,
    by change: (inout PriceHistory) throws -> SpanChange?
  ) async throws {
    if !history.isPastStored { try await rebuild(&history) }
    let before = history
    guard let change = try change(&history) else { return }
    _ = try await store(change, in: &history, replacing: before)
  }

  private func store(
    _ change: SpanChange,
    in history: inout PriceHistory,
    replacing before: PriceHistory
  ) async throws -> (PriceMove?, alerts: Int) {
    if before.identity.currency == nil { try await giveTargetsTheCurrency(of: history) }
    if !before.hasReading, history.check.status != .inStock {
      try await watchForRestock(on: history)
    }
    switch change {
    case .extend(let span):
      try await SpanTable.extend([history.id: span], in: tx)
      try await plan(&history)
      return (nil, 0)
    case .append(let span, let move):
      try await spans(of: history).insert([span])
      try await spans(of: history).extendOutline(count: history.past.count)
      try await storeSummary(of: &history)
      try await plan(&history)
      guard let move else { return (nil, 0) }
      if !span.isUnsure {
        try await noteStartPrices(on: history, onlyMissing: !move.switchesSeries)
      }
      return (move, try await raiseAlerts(for: move, on: history))
    }
  }
}
