import API
import Accounts
import ScraperContract
import Service
import ShopLink

/// Reads a page at a user's wish, and stores nothing.
struct TrialReader: Sendable {
  let visitor: ShopVisitor
  let throttle: Throttle

  func spendReading(of user: User.ID) async throws {
    try await throttle.spend(.trialReadings, of: user)
  }

  func trial(_ wish: TryReading, for user: User.ID) async throws -> TrialReading {
    let link = try Catalogue.link(wish.url)
    try await spendReading(of: user)
    let method = ReadingMethod(
      selector: try wish.selector?.checked("selector", length: 1...500),
      render: wish.render ?? false
    )
    var request = method.request(for: link.url)
    request.explain = true
    return TrialReading(method.reading(of: try await read(request, with: method)))
  }

  /// The page for a change of method, which must give a price.
  func page(at url: String, with method: ReadingMethod, variant: String?) async throws -> Reading {
    let page = try await read(method.request(for: url, variant: variant), with: method)
    let reading = method.reading(of: page)
    guard reading.isOfProduct, reading.price != nil || method.selector == nil else {
      throw Problem(422, "no-price", .noPriceThisWay, detail: reading.message, field: "selector")
    }
    return page
  }

  private func read(_ request: ScrapeRequest, with method: ReadingMethod) async throws -> Reading {
    let visit = ShopVisit(
      shop: ShopBudget.name(for: try Catalogue.link(request.url)),
      isRequested: true
    )
    guard let page = try await visitor.readInTurn(request, on: visit, patience: 30) else {
      throw Problem.tooManyRequests(.shopBusy, retryAfter: 30)
    }
    let reading = method.reading(of: page)
    guard reading.cause != .invalidSelector else {
      throw Problem(
        422,
        "invalid-selector",
        .invalidSelector,
        detail: reading.message,
        field: "selector"
      )
    }
    return page
  }
}

extension TrialReading {
  private static let mostCandidates = 30

  init(_ reading: Reading) {
    let candidates = (reading.candidates ?? []).prefix(Self.mostCandidates).map { found in
      var candidate = Candidate(
        amount: found.amount,
        currency: found.currency,
        evidence: PriceEvidence(source: found.source.rawValue, text: found.text),
        selector: found.selector
      )
      candidate.kind = found.kind?.rawValue
      return candidate
    }
    self.init(
      status: Product.Status(reading.status),
      title: reading.title,
      amount: reading.price?.amount,
      currency: reading.price?.currency,
      evidence: reading.evidence.map { PriceEvidence(source: $0.source.rawValue, text: $0.text) },
      message: reading.message,
      candidates: candidates
    )
    confidence = reading.confidence
  }
}
