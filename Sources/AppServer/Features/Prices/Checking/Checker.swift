import API
import Database
import Foundation
import Runtime
import ScraperContract
import Service
import ShopLink

/// One check of one product: fetch, fetch again if in doubt, and record in each history.
struct Checker: Sendable {
  let context: Context
  let catalogue: Catalogue
  let visitor: ShopVisitor

  var settings: CheckSettings { visitor.settings }
  /// A lease covers a fetch and the one that confirms it.
  var claims: CheckClaims { CheckClaims(context: context, lease: 2 * visitor.longestRead) }

  func checkOnRequest(_ product: Product.ID) async throws {
    guard
      let shop: String = try await context.db.first(
        "SELECT shop FROM product_check WHERE product_id = \(product)"
      )
    else { return }
    // Failing here leaves the product due, so the next update takes it.
    guard try await visitor.budget.waitForTurn(at: shop, patience: 30) == .taken,
      let claim = try await claims.claim(product)
    else { return }
    _ = try await check(claim, in: CheckGroup())
  }

  /// The caller has taken the shop's turn. Nil when the claim was lost meanwhile, or the check
  /// waits among the unchanged ones.
  func check(_ claim: CheckClaim, in group: CheckGroup) async throws -> CheckOutcome? {
    try await abandoningOnError(claim) {
      guard claim.attempts <= CheckClaims.attemptsAllowed else { return try await park(claim) }
      return try await fetchAndRecord(claim, in: group)
    }
  }

  /// For one that could not be stored with the others.
  func recordAlone(_ check: UnchangedCheck) async throws -> CheckOutcome? {
    try await abandoningOnError(check.claim) {
      try await record(check.page, of: check.fetch, under: check.claim, isLast: true)?.combined
    }
  }

  private func abandoningOnError(
    _ claim: CheckClaim,
    _ work: () async throws -> CheckOutcome?
  ) async throws -> CheckOutcome? {
    do {
      return try await work()
    } catch {
      await claims.abandon(claim, after: error)
      throw error
    }
  }

  private func fetchAndRecord(
    _ claim: CheckClaim,
    in group: CheckGroup
  ) async throws -> CheckOutcome? {
    let histories =
      if let loaded = group.histories[claim.product.id] { loaded } else {
        try await HistoryTable(db: context.db).all(of: claim.product.id)
      }
    let visit = ShopVisit(
      shop: claim.budget,
      product: claim.product.id,
      wasReadBefore: histories.contains(where: \.wasRead),
      isRequested: claim.isRequested,
      batch: group.batch,
      record: group.shops[claim.product.id]
    )
    let fetches = PageFetch.all(for: histories, of: claim.product)
    guard !fetches.isEmpty else {
      _ = try await context.db.transaction { tx in try await claims.finish(claim, in: tx) }
      return nil
    }
    var outcomes: [CheckOutcome] = []
    for (index, fetch) in fetches.enumerated() {
      var page = try await read(fetch, of: claim, on: visit, hasTurn: index == 0)
      if fetches.count == 1, let queue = group.unchanged,
        let unchanged = try UnchangedCheck(page, of: fetch, under: claim, now: context.clock.now)
      {
        queue.add(unchanged)
        return nil
      }
      let fetch = try await fetch.completingHistories(from: HistoryTable(db: context.db))
      page.second = try await readAgainIfInDoubt(fetch, of: claim, on: visit, after: page.first)
      if try await isMerged(claim, after: page.first) {
        return CheckOutcome(status: Product.Status(page.first.status))
      }
      let isLast = index == fetches.count - 1
      guard let recorded = try await record(page, of: fetch, under: claim, isLast: isLast) else {
        return nil
      }
      outcomes += recorded
    }
    return outcomes.combined
  }

  private func read(
    _ fetch: PageFetch,
    of claim: CheckClaim,
    on visit: ShopVisit,
    hasTurn: Bool
  ) async throws -> CheckedPage {
    let first =
      hasTurn
      ? try await readUnlessUnchanged(fetch, of: claim, on: visit)
      : try await visitor.readInTurn(fetch.request, on: visit, patience: ShopVisitor.patience)
    return CheckedPage(
      first: first ?? .failure(of: fetch.request, "Many requests are waiting for this shop."),
      occasion: claim.isRequested ? .requested : .scheduled
    )
  }

  private func readAgainIfInDoubt(
    _ fetch: PageFetch,
    of claim: CheckClaim,
    on visit: ShopVisit,
    after first: Reading
  ) async throws -> Reading? {
    let isInDoubt = fetch.histories.contains { history in
      let judge = PageJudge(history: history, product: claim.product, now: context.clock.now)
      return judge.needsSecondFetch(after: first)
    }
    guard isInDoubt else { return nil }
    var again = fetch.request
    again.explain = true
    return try await visitor.readInTurn(again, on: visit, patience: ShopVisitor.patience)
  }

  /// A user who asks for a check, and a price that waits to be seen again, get the page itself.
  private func readUnlessUnchanged(
    _ fetch: PageFetch,
    of claim: CheckClaim,
    on visit: ShopVisit
  ) async throws -> Reading {
    var visit = visit
    let wantsPage = claim.isRequested || fetch.histories.contains { $0.check.failures > 0 }
    if !wantsPage, claim.isKeptFresh, let kept = claim.kept, kept.answers(fetch.request) {
      visit.kept = kept.reading
    }
    let reading = try await visitor.read(fetch.request, on: visit)
    try await KeptReading.note(
      reading,
      for: fetch.request,
      of: claim.product.id,
      after: claim.kept,
      now: context.clock.now,
      in: context.db
    )
    return reading
  }

  /// The first reading may show that the link is another product's address.
  private func isMerged(_ claim: CheckClaim, after reading: Reading) async throws -> Bool {
    guard !claim.product.hasDetails, reading.isOfProduct,
      claim.product.otherASIN(in: reading) == nil,
      let link = try? ShopLink(text: reading.url), link.url != claim.product.url
    else { return false }
    return try await context.db.transaction { tx in
      guard let product = try await catalogue.lock(claim.product.id, in: tx),
        !product.record.hasDetails
      else {
        return false
      }
      return try await product.move(to: link)
    }
  }
}
