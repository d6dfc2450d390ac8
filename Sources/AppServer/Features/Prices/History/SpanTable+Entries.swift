import API
import Database
import Foundation
import Money

/// One change of price, with the spans that it stands for.
struct HistoryEntry {
  private(set) var entry: PriceEntry
  /// Newest first.
  private(set) var spans: [Span]

  init?(_ span: Span) {
    guard let price = span.price else { return nil }
    spans = [span]
    entry = PriceEntry(
      id: span.id,
      observedAt: span.firstSeen,
      lastSeenAt: span.lastSeen,
      price: price,
      listPrice: span.money(span.listPrice),
      shipping: span.money(span.shipping),
      seller: span.seller,
      evidence: span.evidenceSource.map {
        PriceEvidence(source: $0, text: span.evidenceText ?? "")
      },
      origin: span.origin,
      retractedAt: span.retractedAt
    )
    entry.destination = span.destination
    entry.confidence = span.confidence
    entry.isUnsure = span.isUnsure
  }

  /// Takes in the price before it. False when that is another entry.
  fileprivate mutating func reachBack(to older: HistoryEntry) -> Bool {
    guard let first = spans.last, let before = older.spans.first else { return false }
    guard first.series == before.series, first.isImported == before.isImported else { return false }
    guard first.amount == before.amount else {
      let isReadAlike = !first.startsOver && first.selector == before.selector
      if isReadAlike {
        entry.change = PriceChange(from: before.price, to: first.price, at: first.firstSeen)
      }
      return false
    }
    var merged = older.entry
    merged.lastSeenAt = entry.lastSeenAt
    merged.isUnsure = entry.isUnsure
    entry = merged
    spans.append(before)
    return true
  }
}

extension SpanTable {
  private static let priced: SQL = "status = 'in_stock' AND currency IS NOT NULL"

  /// At least `count` entries if there are so many, newest first. It reads back only as far as they
  /// reach.
  func entries(_ count: Int, before end: Date = .distantFuture) async throws -> [HistoryEntry] {
    var entries: [HistoryEntry] = []
    var cursor = end
    // An entry is whole once the one before it has begun.
    while entries.count <= count {
      let batchSize = 2 * count + 16
      let spans = try await newest(
        batchSize,
        where: "\(Self.priced) AND retracted_at IS NULL AND first_seen < \(cursor)"
      )
      for older in spans.compactMap(HistoryEntry.init) {
        let isMerged = !entries.isEmpty && entries[entries.count - 1].reachBack(to: older)
        if !isMerged { entries.append(older) }
      }
      guard spans.count == batchSize, let oldest = spans.last else { break }
      cursor = oldest.firstSeen
    }
    return Array(entries.prefix(count))
  }

  func retractedEntries(
    _ count: Int,
    between start: Date,
    and end: Date
  ) async throws -> [PriceEntry] {
    let condition: SQL =
      """
      \(Self.priced) AND retracted_at IS NOT NULL AND first_seen >= \(start) AND first_seen < \(end)
      """
    return try await newest(count, where: condition).compactMap { HistoryEntry($0)?.entry }
  }
}
