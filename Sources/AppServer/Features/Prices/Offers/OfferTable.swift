import API
import Database
import Foundation

/// The stored offers of one history.
struct OfferTable {
  let history: PriceHistory.ID
  let db: any SQLRunner

  /// Oldest first.
  func all(where condition: SQL) async throws -> [OfferSpan] {
    try await db.rows(
      """
      SELECT \(OfferSpan.columns) FROM offer_span WHERE history_id = \(history) AND \(condition)
      ORDER BY first_seen
      """
    )
  }

  /// Newest first.
  func newest(_ count: Int, where condition: SQL) async throws -> [OfferSpan] {
    try await db.rows(
      """
      SELECT \(OfferSpan.columns) FROM offer_span WHERE history_id = \(history) AND \(condition)
      ORDER BY first_seen DESC, id DESC LIMIT \(count)
      """
    )
  }

  func current() async throws -> [OfferSpan] {
    try await all(where: "is_current AND \(OfferSpan.counts)")
  }

  /// What the last reading of each history showed, whether it counts or not.
  static func lastShown(
    in histories: [PriceHistory.ID],
    db: any SQLRunner
  ) async throws -> [PriceHistory.ID: [OfferSpan]] {
    struct Row: Decodable {
      let history: PriceHistory.ID
      let span: OfferSpan
    }
    let rows: [Row] = try await db.rows(
      """
      SELECT history, \(OfferSpan.columns) FROM unnest(\(few: histories)) AS history
      JOIN offer_span ON history_id = history AND is_current
      """
    )
    return Dictionary(grouping: rows, by: \.history).mapValues { $0.map(\.span) }
  }

  /// The last price that Magpie read in the series of `offer`.
  func latest(
    like offer: OfferSpan,
    where condition: SQL = OfferSpan.counts
  ) async throws -> OfferSpan? {
    try await newest(1, where: "\(Self.isInSeries(of: offer)) AND \(condition)").first
  }

  static func isInSeries(of offer: OfferSpan) -> SQL {
    """
    kind = \(offer.kind) AND currency = \(offer.currency)
      AND destination IS NOT DISTINCT FROM \(offer.destination)
    AND NOT is_imported
    """
  }

  func save(_ span: OfferSpan) async throws {
    try await save([span])
  }

  func save(_ spans: [OfferSpan]) async throws {
    try await Self.save([history: spans], in: db)
  }

  /// A span that is stored already keeps its id and its retraction.
  static func save(_ offers: [PriceHistory.ID: [OfferSpan]], in db: some SQLRunner) async throws {
    let histories = offers.flatMap { history, spans in spans.map { _ in history } }
    let spans = offers.flatMap(\.value)
    guard !spans.isEmpty else { return }
    try await db.execute(
      """
      INSERT INTO offer_span (history_id, \(OfferSpan.columns))
      SELECT * FROM unnest(
        \(few: histories), \(spans.map(\.id)), \(spans.map(\.kind)), \(spans.map(\.firstSeen)),
        \(spans.map(\.lastSeen)), \(spans.map(\.reader)), \(spans.map(\.isCurrent)),
        \(spans.map(\.isHeld)), \(spans.map(\.amount)), \(spans.map(\.currency)),
        \(spans.map(\.destination)), \(spans.map(\.shipping)), \(spans.map(\.seller)),
        \(spans.map(\.retractedAt)), \(spans.map(\.isImported)))
      ON CONFLICT (history_id, kind, first_seen)
      DO UPDATE SET (last_seen, reader, is_current, is_held, seller) =
        (excluded.last_seen, excluded.reader, excluded.is_current, excluded.is_held,
        excluded.seller)
      """
    )
  }

  func copy(from other: PriceHistory.ID) async throws {
    try await db.execute(
      """
      INSERT INTO offer_span (history_id, \(OfferSpan.columns))
      SELECT \(history), \(OfferSpan.columns) FROM offer_span WHERE history_id = \(other)
      """
    )
    try await db.execute(
      """
      UPDATE price_history SET (variant_name, variants, unit_price) =
        (SELECT variant_name, variants, unit_price FROM price_history WHERE id = \(other))
      WHERE id = \(history)
      """
    )
  }
}
