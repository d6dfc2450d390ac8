import API
import Database
import Foundation
import Money

/// A long history is drawn from its outline: the few spans of each block that give the chart its
/// shape.
extension SpanTable {
  private static let blockLength = 64
  /// A range with more spans is drawn from the outline.
  private static let mostSpansRead = 2048

  /// `hasOutline` is false for a history that has not been checked since it was migrated.
  func chart(of series: Series?, from: Date, to: Date, hasOutline: Bool) async throws -> PriceChart
  {
    let inRange: SQL = """
      FROM price_span WHERE history_id = \(history) AND retracted_at IS NULL
        AND first_seen BETWEEN \(start(ofSpanAt: from)) AND \(to)
      """
    let count: Int = try await db.one(
      """
      SELECT count(*)
      FROM (SELECT \(inRange) ORDER BY first_seen LIMIT \(Self.mostSpansRead + 1)) AS some_of_them
      """
    )
    let columns: SQL = """
      first_seen, last_seen, status,
      CASE WHEN status = 'in_stock' AND currency = \(series?.currency)
        AND destination IS NOT DISTINCT FROM \(series?.destination) THEN amount END AS amount
      """
    func next(after time: SQL) -> SQL {
      """
      (SELECT min(later.first_seen) FROM price_span AS later
        WHERE history_id = \(history) AND retracted_at IS NULL AND later.first_seen > \(time))
      """
    }
    let all: SQL = """
      SELECT \(columns),
        coalesce(lead(first_seen) OVER (ORDER BY first_seen), \(next(after: "\(to)"))) AS next
      \(inRange) ORDER BY first_seen
      """
    // The range may cut a block at either end, so those spans are read in full.
    let outline: SQL = """
      SELECT *, \(next(after: "wanted.first_seen")) AS next FROM (
        (SELECT \(columns) \(inRange) ORDER BY first_seen LIMIT \(Self.blockLength + 1))
        UNION (SELECT \(columns) \(inRange) AND is_outline)
        UNION (SELECT \(columns) \(inRange) ORDER BY first_seen DESC
          LIMIT \(Self.blockLength))) AS wanted
      ORDER BY first_seen
      """
    let spans: [ChartSpan] = try await db.rows(
      hasOutline && count > Self.mostSpansRead ? outline : all
    )
    return PriceChart(spans, currency: series?.currency, from: from, to: to)
  }

  /// Call with the number of spans after one was added.
  func extendOutline(count: Int) async throws {
    guard count.isMultiple(of: Self.blockLength) else { return }
    let block = Array(try await newest(Self.blockLength, where: "retracted_at IS NULL").reversed())
    try await db.execute(
      """
      UPDATE price_span SET is_outline = true
      WHERE history_id = \(history)
        AND first_seen = ANY(\(Self.outline(of: block).map(\.firstSeen)))
      """
    )
  }

  /// `spans` are all that the history has.
  func redrawOutline(of spans: [Span]) async throws {
    let standing = spans.filter { $0.retractedAt == nil }
    let ends = stride(from: Self.blockLength, through: standing.count, by: Self.blockLength)
    let outline = ends.flatMap { Self.outline(of: Array(standing[$0 - Self.blockLength..<$0])) }
    try await db.execute(
      "UPDATE price_span SET is_outline = false WHERE history_id = \(history) AND is_outline"
    )
    try await db.execute(
      """
      UPDATE price_span SET is_outline = true
      FROM unnest(\(outline.map(\.firstSeen))) AS outline (start)
      WHERE history_id = \(history) AND first_seen = start
      """
    )
  }

  /// Each series' lowest and highest span, the first break with the span that ends it, and the last
  /// span.
  private static func outline(of block: [Span]) -> [Span] {
    func isCheaper(_ one: Span, _ other: Span) -> Bool {
      one.amount ?? .zero < other.amount ?? .zero
    }
    let extremes = Dictionary(grouping: block.filter { $0.price != nil }, by: \.series).values
      .flatMap { series in
        [series.min(by: isCheaper), series.max(by: isCheaper)]
      }
    let firstBreak = zip(block, block.dropFirst()).first { span, next in
      span.price == nil || next.firstSeen.timeIntervalSince(span.lastSeen) > Span.longestGap
    }
    return (extremes + [firstBreak?.0, firstBreak?.1, block.last]).compactMap(\.self)
  }
}
