import API
import Database
import Foundation
import Runtime
import ScraperContract
import Service

/// Stores one check by itself, in one transaction for each history.
extension Checker {
  /// An outcome for each of the fetch's histories, or nil when the claim was lost.
  func record(
    _ page: CheckedPage,
    of fetch: PageFetch,
    under claim: CheckClaim,
    isLast: Bool
  ) async throws -> [CheckOutcome]? {
    var outcomes: [CheckOutcome] = []
    for history in fetch.histories {
      let endsCheck = isLast && history.id == fetch.histories.last?.id
      let outcome = try await record(page, of: fetch, in: history, under: claim, isLast: endsCheck)
      guard let outcome else { return nil }
      outcomes.append(outcome)
    }
    return outcomes
  }

  private func record(
    _ page: CheckedPage,
    of fetch: PageFetch,
    in known: PriceHistory,
    under claim: CheckClaim,
    isLast: Bool
  ) async throws -> CheckOutcome? {
    try await context.db.transaction { tx in
      guard let product = try await catalogue.lock(claim.product.id, in: tx) else { return nil }
      let isHeld =
        isLast ? try await claims.finish(claim, in: tx) : try await claims.renew(claim, in: tx)
      guard isHeld else { return nil }
      guard var history = try await current(known, in: tx) else {
        return CheckOutcome(status: known.check.status)
      }
      return try await product.record(page, in: &history, isDetailed: fetch.request.full == true)
    }
  }

  /// Nil when the page was fetched in vain: meanwhile the history was deleted, read, or given
  /// another method.
  private func current(_ known: PriceHistory, in tx: Transaction) async throws -> PriceHistory? {
    let table = HistoryTable(db: tx)
    if known.isPastWhole, try await table.unwritten(among: [known]) == [known.id] { return known }
    guard let history = try await table.find(known.id) else { return nil }
    return history.method.readsLike(known.method) && history.check.readAt == known.check.readAt
      ? history : nil
  }

  func park(_ claim: CheckClaim) async throws -> CheckOutcome? {
    try await context.db.transaction { tx in
      guard let product = try await catalogue.lock(claim.product.id, in: tx),
        try await claims.finish(claim, in: tx)
      else { return nil }
      try await product.park()
      context.log.error(
        "A product whose checks never end was parked",
        ["product": product.id, "url": claim.product.url]
      )
      return CheckOutcome(status: .error)
    }
  }
}

extension [CheckOutcome] {
  /// The first history's, with the alerts of all.
  var combined: CheckOutcome? {
    var outcome = first
    outcome?.alerts = map(\.alerts).reduce(0, +)
    return outcome
  }
}
