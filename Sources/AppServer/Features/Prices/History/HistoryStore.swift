import API
import Database
import Foundation
import Money

/// All of a product's spans, and who may see which.
struct StoredHistory: Sendable {
  struct Viewer: Decodable, Sendable {
    let userID: User.ID
    let since: Date
  }

  private static let columns: SQL = """
    id, first_seen, last_seen, runs, reader, is_sudden_rise, starts_over, status, amount, currency, shipping,
    list_price, coupon, coupon_text, seller, evidence_source, evidence_text, origin, owner, retracted_at
    """

  let product: Product.ID
  let spans: [Span]
  let listedSince: Date?
  /// Those who knew the product before it was listed, or imported history for it.
  let viewers: [Viewer]

  init(of product: Product.ID, in db: some SQLRunner) async throws {
    self.product = product
    spans = try await db.rows(
      "SELECT \(Self.columns) FROM price_span WHERE product_id = \(product) ORDER BY first_seen")
    listedSince = try await db.first("SELECT since FROM listing WHERE product_id = \(product)")
    viewers = try await db.rows(
      "SELECT user_id, since FROM product_access WHERE product_id = \(product) AND has_own_history")
  }

  /// Everything that Magpie itself has read.
  var checked: History { History(spans) }

  func seen(by user: User.ID?) -> History {
    History(spans, since: visibleSince(for: user), viewer: user)
  }

  func retracted(seenBy user: User.ID?) -> [Span] {
    let since = visibleSince(for: user)
    return spans.filter { $0.retractedAt != nil && ($0.owner == nil ? $0.firstSeen >= since : $0.owner == user) }
  }

  private func visibleSince(for user: User.ID?) -> Date {
    min(listedSince ?? .distantFuture, viewers.first { $0.userID == user }?.since ?? .distantFuture)
  }

  /// Stores every viewer's summary, and the product's place in the rankings.
  func summarize(in tx: Transaction) async throws {
    for viewer in [nil] + viewers.map(\.userID) {
      let history = seen(by: viewer)
      let summary = PriceSummary(history)
      try await tx.execute(
        "DELETE FROM price_summary WHERE product_id = \(product) AND viewer IS NOT DISTINCT FROM \(viewer)")
      if !history.spans.isEmpty {
        try await tx.execute(
          "INSERT INTO price_summary (product_id, viewer, \(PriceSummary.columns)) VALUES (\(product), \(viewer), \(summary.values))"
        )
      }
      guard viewer == nil, listedSince != nil else { continue }
      let (currency, drop, range) = (summary.lastPrice?.currency, summary.drop, summary.range)
      try await tx.execute(
        """
        UPDATE listing SET currency = \(currency),
          drop_amount = \(drop?.amount), drop_value = euro_value(\(drop?.amount), \(currency)), drop_percent = \(drop?.percent),
          range_amount = \(range?.amount), range_value = euro_value(\(range?.amount), \(currency)), range_percent = \(range?.percent)
        WHERE product_id = \(product)
        """)
    }
  }

  /// Magpie's own last span, retracted or not, and the last one whose price counts.
  static func latest(of product: Product.ID, in db: some SQLRunner) async throws -> (span: Span?, priced: Span?) {
    guard let span = try await lastSpan(of: product, where: "true", in: db) else { return (nil, nil) }
    if span.status == .inStock, span.retractedAt == nil { return (span, span) }
    return (span, try await lastSpan(of: product, where: "status = 'in_stock' AND retracted_at IS NULL", in: db))
  }

  static func lastSpan(of product: Product.ID, where condition: SQL, in db: some SQLRunner) async throws -> Span? {
    try await db.first(
      "SELECT \(columns) FROM price_span WHERE product_id = \(product) AND owner IS NULL AND \(condition) ORDER BY first_seen DESC LIMIT 1"
    )
  }

  static func insert(_ spans: [Span], for product: Product.ID, in tx: Transaction) async throws {
    try await tx.execute(
      """
      INSERT INTO price_span (product_id, \(columns))
      SELECT \(product), * FROM unnest(
        \(spans.map(\.id)), \(spans.map(\.firstSeen)), \(spans.map(\.lastSeen)), \(spans.map(\.runs)),
        \(spans.map(\.reader)), \(spans.map(\.isSuddenRise)), \(spans.map(\.startsOver)), \(spans.map(\.status)),
        \(spans.map(\.amount)), \(spans.map(\.currency)), \(spans.map(\.shipping)), \(spans.map(\.listPrice)),
        \(spans.map(\.coupon)), \(spans.map(\.couponText)), \(spans.map(\.seller)), \(spans.map(\.evidenceSource)),
        \(spans.map(\.evidenceText)), \(spans.map(\.origin)), \(spans.map(\.owner)), \(spans.map(\.retractedAt)))
      """)
  }

  static func extend(_ span: Span, of product: Product.ID, to time: Date, in tx: Transaction) async throws {
    try await tx.execute(
      """
      UPDATE price_span SET last_seen = greatest(last_seen, \(time)), runs = runs + 1
      WHERE product_id = \(product) AND first_seen = \(span.firstSeen) AND id = \(span.id)
      """)
  }
}
