import API
import Database
import Foundation
import Runtime
import ScraperContract
import Service

/// A check that found each history's last span again. Nothing follows from it but later times, so
/// many of them are stored in one transaction. It is a class because it is too large to copy.
final class UnchangedCheck: Sendable {
  fileprivate struct Part {
    /// As it is after the check.
    let history: PriceHistory
    let span: Span
    let facts: PageFacts
    let offers: [OfferSpan]
  }

  let claim: CheckClaim
  let fetch: PageFetch
  let page: CheckedPage
  fileprivate let parts: [Part]

  var outcome: CheckOutcome? { parts.first.map { CheckOutcome(status: $0.history.check.status) } }

  /// Nil when the page has news for any of its histories.
  init?(_ page: CheckedPage, of fetch: PageFetch, under claim: CheckClaim, now: Date) throws {
    guard fetch.request.full != true else { return nil }
    var parts: [Part] = []
    for before in fetch.histories {
      var history = before
      guard before.isPastStored, before.wasRead,
        case .extend(let span) = history.record(page, of: claim.product, now: now),
        history.identity.currency == before.identity.currency
      else { return nil }
      // No price has changed, and the earlier changes may not be loaded.
      history.check.volatileUntil = before.check.volatileUntil
      let facts = try PageFacts(of: page.first, for: history)
      let offers = OfferSpan.all(in: page.first, currency: history.identity.currency, now: now)
      parts.append(Part(history: history, span: span, facts: facts, offers: offers))
    }
    self.claim = claim
    self.fetch = fetch
    self.page = page
    self.parts = parts
  }
}

extension Checker {
  /// Gives the products whose checks were stored. The others are locked, have changed meanwhile, or
  /// have news among their offers, and must be recorded one by one.
  func storeTogether(_ checks: [UnchangedCheck], in tx: Transaction) async throws -> Set<Product.ID>
  {
    let table = HistoryTable(db: tx)
    let locked = try await claims.lockFree(among: checks.map(\.claim), in: tx)
    let allParts = checks.flatMap(\.parts)
    let histories = allParts.map(\.history)
    let unwritten = try await table.unwritten(among: histories)
    let lastOffers = try await OfferTable.lastShown(in: histories.map(\.id), db: tx)
    var offers: [PriceHistory.ID: [OfferSpan]] = [:]
    for part in allParts {
      offers[part.history.id] = part.offers.extending(lastOffers[part.history.id] ?? [])
    }
    let withoutNews = unwritten.intersection(offers.keys)
    let storable = checks.filter { check in
      let hasNoNews = check.parts.allSatisfy { withoutNews.contains($0.history.id) }
      return hasNoNews && locked.contains(check.claim.product.id)
    }
    guard !storable.isEmpty else { return [] }

    let parts = storable.flatMap(\.parts)
    let spans = Dictionary(uniqueKeysWithValues: parts.map { ($0.history.id, $0.span) })
    try await SpanTable.extend(spans, in: tx)
    try await OfferTable.save(offers.filter { spans[$0.key] != nil }, in: tx)
    try await PageFacts.store(parts.map(\.facts), in: tx)
    let now = context.clock.now
    try await table.save(catalogue.schedule.plan(parts.map(\.history), now: now, in: tx))
    let products = storable.map(\.claim.product.id)
    try await claims.finish(locked: products, in: tx)
    return Set(products)
  }
}

extension [OfferSpan] {
  /// The spans of `last`, seen again. Nil when an offer came, went, moved or waits to be confirmed.
  fileprivate func extending(_ last: [OfferSpan]) -> [OfferSpan]? {
    let extended = compactMap { offer -> OfferSpan? in
      guard let span = last.first(where: { $0.kind == offer.kind }) else { return nil }
      return span.isContinued(by: offer) && !span.isHeld ? offer.continuing(span) : nil
    }
    return extended.count == count && last.count == count ? extended : nil
  }
}
