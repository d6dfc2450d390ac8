import API
import Database
import Foundation
import Money
import Runtime
import ScraperContract
import ShopLink

/// Stores what a check found. The price, the rankings, the alerts and the next check are one transaction.
struct Recorder: Sendable {
  struct Outcome: Sendable {
    var status: Product.Status
    var direction: PriceChange.Direction?
    var alerts = 0
  }

  /// A product's row, as far as checks need it.
  struct Subject: Decodable, Sendable {
    static let columns: SQL =
      "id, url, title, sku, asin, currency, has_details, selector, selector_owner, render, shop, claim"

    let id: Product.ID
    let url: String
    let title: String
    let sku: String?
    let asin: String?
    let currency: Currency?
    let hasDetails: Bool
    let selector: String?
    let selectorOwner: User.ID?
    let render: Bool
    let shop: String
    let claim: UUID?

    var request: ScrapeRequest {
      ScrapeRequest(url: url, selector: selector, render: render ? true : nil, full: hasDetails ? nil : true)
    }

    /// Shops redirect a discontinued product to another. Without SKUs to compare, only the title can tell.
    func mayHaveBeenReplaced(in reading: Reading) -> Bool {
      hasDetails && reading.isOfProduct && reading.url != url && (sku == nil || reading.sku == nil)
    }

    func finding(in reading: Reading, now: Date) -> Finding {
      if mayHaveBeenReplaced(in: reading), let found = reading.title?.storable(200), !Finding.isSameName(title, found) {
        return .otherProduct(found)
      }
      // Before the first reading there is no SKU to go by, but the link's ASIN must be the page's.
      if sku == nil, let asin, reading.isOfProduct, let found = (try? ShopLink(text: reading.url))?.asin, found != asin
      {
        return .otherProduct(found)
      }
      return Finding(reading, sku: sku, currency: currency, now: now)
    }
  }

  let clock: WallClock
  let schedule: Schedule
  let alerts: Alerts

  static func lockedSubject(_ id: Product.ID, in tx: Transaction) async throws -> Subject? {
    try await tx.first(
      "SELECT \(Subject.columns) FROM product JOIN product_check ON product_id = id WHERE id = \(id) FOR NO KEY UPDATE")
  }

  /// For a reading made outside a check, which has had no second fetch: one in doubt is left to a check.
  func record(_ reading: Reading, of id: Product.ID, in tx: Transaction) async throws {
    guard let subject = try await Self.lockedSubject(id, in: tx) else { return }
    let finding = subject.finding(in: reading, now: clock.now)
    guard !finding.isDoubtful(after: try await StoredHistory.latest(of: id, in: tx).priced) else {
      return try await Checker.request(id, now: clock.now, in: tx)
    }
    _ = try await record(finding, from: reading, of: subject, in: tx)
  }

  /// `subject` must be locked.
  func record(_ finding: Finding, from reading: Reading, of subject: Subject, in tx: Transaction) async throws
    -> Outcome
  {
    guard case .span(let span) = finding else { return try await recordFailure(finding, of: subject, in: tx) }
    var title = subject.title
    if !subject.hasDetails {
      if let link = try? ShopLink(text: reading.url), link.url != subject.url,
        try await Catalogue.move(subject.id, to: link, now: clock.now, in: tx) != nil
      {
        return Outcome(status: span.status)
      }
      try await Catalogue.describe(subject.id, from: reading, in: tx)
      title = reading.title?.storable(500) ?? title
    }
    if (subject.sku == nil && reading.sku != nil) || span.currency ?? subject.currency != subject.currency {
      try await tx.execute(
        """
        UPDATE product SET sku = coalesce(sku, \(reading.sku?.storable(200))), currency = coalesce(\(span.currency), currency)
        WHERE id = \(subject.id)
        """)
      try await Trackings.giveTargetsTheCurrency(of: subject.id, in: tx)
    }
    let last = try await StoredHistory.latest(of: subject.id, in: tx).span
    if try await repeatsRetracted(span, after: last, of: subject.id, in: tx) {
      return try await recordFailure(.stillRetracted, of: subject, in: tx)
    }
    var outcome = Outcome(status: span.status)
    var isVolatile: Bool?
    if let last, try await continues(last, with: span, of: subject.id, in: tx) {
      try await StoredHistory.extend(last, of: subject.id, to: span.lastSeen, in: tx)
    } else {
      let history = try await append(span, after: last, to: subject.id, in: tx)
      outcome.direction = history.checked.moves.last.flatMap { $0.span.id == span.id ? $0.change?.direction : nil }
      outcome.alerts = try await alerts.raise(for: span.id, in: history, title: title, in: tx)
      isVolatile = Schedule.isVolatile(history.checked, now: clock.now)
    }
    try await tx.execute(
      """
      UPDATE product_check SET status = \(span.status), cause = NULL, message = NULL, checked_at = \(clock.now),
        read_at = \(span.lastSeen), failures = 0, failing_since = NULL, claim = NULL, claimant = NULL,
        is_volatile = coalesce(\(isVolatile), is_volatile AND \((last?.firstSeen ?? .distantPast) > clock.now - 3 * 86400))
      WHERE product_id = \(subject.id)
      """)
    try await schedule.plan(subject.id, now: clock.now, in: tx)
    return outcome
  }

  /// Being sold out in between does not make a retracted reading right.
  private func repeatsRetracted(_ span: Span, after last: Span?, of product: Product.ID, in tx: Transaction)
    async throws -> Bool
  {
    guard var last, !span.startsOver else { return false }
    if last.status != .inStock, span.status == .inStock {
      last = try await StoredHistory.lastSpan(of: product, where: "status = 'in_stock'", in: tx) ?? last
    }
    return last.retractedAt != nil
      && (last.amount, last.currency, last.reader) == (span.amount, span.currency, span.reader)
  }

  /// For someone who came to know the product after the last reading, this one is the first, and needs its own span.
  private func continues(_ last: Span, with span: Span, of product: Product.ID, in tx: Transaction) async throws -> Bool
  {
    guard last.retractedAt == nil, !span.startsOver, last.saysTheSame(as: span),
      span.firstSeen.timeIntervalSince(last.lastSeen) <= History.longestGap
    else { return false }
    return try await tx.one(
      """
      SELECT NOT EXISTS (SELECT FROM listing WHERE product_id = \(product) AND since > \(last.lastSeen))
        AND NOT EXISTS (SELECT FROM product_access WHERE product_id = \(product) AND has_own_history AND since > \(last.lastSeen))
      """)
  }

  private func append(_ span: Span, after last: Span?, to product: Product.ID, in tx: Transaction) async throws
    -> StoredHistory
  {
    var span = span
    // Servers' clocks may differ a little, and the order of spans must not.
    span.firstSeen = max(span.firstSeen, (last?.lastSeen ?? .distantPast) + 0.001)
    span.lastSeen = span.firstSeen
    try await StoredHistory.insert([span], for: product, in: tx)
    let history = try await StoredHistory(of: product, in: tx)
    try await history.summarize(in: tx)
    return history
  }

  private func recordFailure(_ finding: Finding, of subject: Subject, in tx: Transaction) async throws -> Outcome {
    guard case .failure(let status, let cause, let message) = finding else { return Outcome(status: .error) }
    let since: Date = try await tx.one(
      """
      UPDATE product_check SET status = \(status), cause = \(cause), message = \(message), checked_at = \(clock.now),
        failures = failures + 1, failing_since = coalesce(failing_since, \(clock.now)), claim = NULL, claimant = NULL
      WHERE product_id = \(subject.id) RETURNING failing_since
      """)
    try await schedule.plan(subject.id, now: clock.now, in: tx)
    try await alerts.reportTrouble(with: subject, cause: cause, since: since, in: tx)
    return Outcome(status: status)
  }
}
