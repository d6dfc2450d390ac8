import API
import Database
import Foundation
import Money
import Notifications
import Runtime
import ScraperContract
import Service

/// Takes wrong prices out of a history, and changes how the page is read.
struct Retraction: Sendable {
  let checker: Checker
  let outbox: Outbox

  func read(_ request: ScrapeRequest, at shop: String) async throws -> Reading {
    guard let reading = try await checker.readInTurn(request, at: shop, patience: 30) else {
      throw Problem.tooManyRequests("Many requests are waiting for this shop.", retryAfter: 30)
    }
    guard reading.cause != .invalidSelector else {
      throw Problem(422, "invalid-selector", reading.message ?? "That is no CSS selector.", field: "selector")
    }
    return reading
  }

  /// The page as it reads after the change, which must give a price. Nil when nothing changes about the reading.
  func reading(for request: Corrections.Request) async throws -> Reading? {
    guard request.changesReading else { return nil }
    let subject = try await checker.context.db.transaction {
      try await Recorder.lockedSubject(request.productID, in: $0)
    }.orNotFound("product")
    let reading = try await read(
      ScrapeRequest(url: subject.url, selector: request.selector, render: request.render, full: true), at: subject.shop)
    guard reading.isOfProduct, reading.price != nil || request.selector == nil else {
      throw Problem(422, "no-price", reading.message ?? "Read this way, the page gives no price.", field: "selector")
    }
    return reading
  }

  /// The product must be locked.
  func apply(_ request: Corrections.Request, reading: Reading?, in tx: Transaction) async throws {
    let (product, now) = (request.productID, checker.context.clock.now)
    let amounts: [Amount] = try await tx.rows(
      "UPDATE price_span SET retracted_at = \(now) WHERE product_id = \(product) AND id = ANY(\(request.spanIds)) AND retracted_at IS NULL RETURNING amount"
    )
    // A check that is under way read the page in the old way.
    try await tx.execute("UPDATE product_check SET claim = NULL, claimant = NULL WHERE product_id = \(product)")
    if let reading {
      // Whoever saw this reading vouches for it, so its SKU is the product's from now on.
      try await tx.execute(
        """
        UPDATE product SET selector = \(request.selector), selector_owner = \(request.userID), render = \(request.render),
          sku = CASE WHEN asin IS NOT NULL THEN sku END
        WHERE id = \(product)
        """)
      let subject = try await Recorder.lockedSubject(product, in: tx).orNotFound("product")
      var finding = subject.finding(in: reading, now: now)
      if case .span(var span) = finding {
        span.startsOver = true
        finding = .span(span)
      }
      _ = try await checker.recorder.record(finding, from: reading, of: subject, in: tx)
    } else {
      try await Checker.request(product, now: now, in: tx)
    }
    let history = try await StoredHistory(of: product, in: tx)
    try await history.summarize(in: tx)
    let recomputation = Recomputation(history: history)
    try await recomputation.withdrawAlerts(through: outbox, in: tx)
    try await recomputation.restartTrackings(in: tx)
    try await recomputation.forgetLows(amounts, in: tx)
  }
}
