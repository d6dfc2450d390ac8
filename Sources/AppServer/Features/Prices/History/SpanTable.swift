import API
import Database
import Foundation
import Runtime

/// The stored spans of one history.
struct SpanTable {
  static let columns: SQL = """
    id, first_seen, last_seen, runs, reader, is_sudden_rise, starts_over, is_unsure, status, amount,
    currency, destination, shipping, list_price, coupon, coupon_text, seller, evidence_source,
    evidence_text, place, selector, confidence, origin, retracted_at
    """

  /// The year 2. `Date.distantPast` is before the first year that PostgreSQL reads.
  static let beginningOfTime = Date.distantPast + .days(400)

  let history: PriceHistory.ID
  let db: any SQLRunner

  /// Oldest first.
  func all(where condition: SQL = "true") async throws -> [Span] {
    try await db.rows(
      """
      SELECT \(Self.columns) FROM price_span WHERE history_id = \(history) AND \(condition)
      ORDER BY first_seen, id
      """
    )
  }

  /// Newest first.
  func newest(_ count: Int, where condition: SQL = "true") async throws -> [Span] {
    try await db.rows(
      """
      SELECT \(Self.columns) FROM price_span WHERE history_id = \(history) AND \(condition)
      ORDER BY first_seen DESC, id DESC LIMIT \(count)
      """
    )
  }

  /// The last span of each history.
  static func newest(
    of histories: [PriceHistory.ID],
    in db: any SQLRunner
  ) async throws -> [PriceHistory.ID: Span] {
    struct Row: Decodable {
      let history: PriceHistory.ID
      let span: Span
    }
    guard !histories.isEmpty else { return [:] }
    let rows: [Row] = try await db.rows(
      """
      SELECT history, span.* FROM unnest(\(few: histories)) AS history, LATERAL (
        SELECT \(columns) FROM price_span WHERE history_id = history
        ORDER BY first_seen DESC, id DESC LIMIT 1) AS span
      """
    )
    return Dictionary(uniqueKeysWithValues: rows.map { ($0.history, $0.span) })
  }

  /// Those that were not retracted, from the one that was in force at `time`.
  func all(since time: Date) async throws -> [Span] {
    try await all(where: "retracted_at IS NULL AND first_seen >= \(start(ofSpanAt: time))")
  }

  func start(ofSpanAt time: Date) -> SQL {
    """
    coalesce((SELECT max(first_seen) FROM price_span
      WHERE history_id = \(history) AND retracted_at IS NULL
        AND first_seen <= \(time)), '-infinity')
    """
  }

  func insert(_ spans: [Span]) async throws {
    try await db.execute(
      """
      INSERT INTO price_span (history_id, \(Self.columns))
      SELECT \(history), * FROM unnest(
        \(spans.map(\.id)), \(spans.map(\.firstSeen)), \(spans.map(\.lastSeen)),
        \(spans.map(\.runs)), \(spans.map(\.reader)), \(spans.map(\.isSuddenRise)),
        \(spans.map(\.startsOver)), \(spans.map(\.isUnsure)), \(spans.map(\.status)),
        \(spans.map(\.amount)), \(spans.map(\.currency)), \(spans.map(\.destination)),
        \(spans.map(\.shipping)), \(spans.map(\.listPrice)), \(spans.map(\.coupon)),
        \(spans.map(\.couponText)), \(spans.map(\.seller)), \(spans.map(\.evidenceSource)),
        \(spans.map(\.evidenceText)), \(spans.map(\.place)), \(spans.map(\.selector)),
        \(spans.map(\.confidence)), \(spans.map(\.origin)), \(spans.map(\.retractedAt)))
      """
    )
  }

  /// Stores what changes about the last span of each history when it is seen again.
  static func extend(_ lastSpans: [PriceHistory.ID: Span], in db: some SQLRunner) async throws {
    let spans = lastSpans.values
    try await db.execute(
      """
      UPDATE price_span
      SET last_seen = seen.last_seen, runs = seen.runs, reader = seen.reader, place = seen.place,
        confidence = seen.confidence, evidence_text = seen.evidence_text
      FROM unnest(
        \(few: Array(lastSpans.keys)), \(spans.map(\.id)), \(spans.map(\.lastSeen)),
        \(spans.map(\.runs)), \(spans.map(\.reader)), \(spans.map(\.place)),
        \(spans.map(\.confidence)), \(spans.map(\.evidenceText)))
        AS seen (history, id, last_seen, runs, reader, place, confidence, evidence_text),
      LATERAL (
        SELECT first_seen FROM price_span WHERE history_id = seen.history
        ORDER BY first_seen DESC LIMIT 1) AS last
      WHERE history_id = seen.history AND price_span.id = seen.id
        AND price_span.first_seen = last.first_seen
      """
    )
  }

  func copy(from other: PriceHistory.ID) async throws {
    try await db.execute(
      """
      INSERT INTO price_span (history_id, is_outline, \(Self.columns))
      SELECT \(history), is_outline, \(Self.columns) FROM price_span WHERE history_id = \(other)
      """
    )
  }
}
