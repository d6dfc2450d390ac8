import API
import Database
import Foundation
import ScraperContract

/// What a report changes: the prices to retract, and how the page is read from now on.
struct CorrectionPlan: Sendable {
  var wrongSpans: [Span] = []
  /// Nil when the way of reading stays.
  var method: ReadingMethod?
  /// The page as it was just read with `method`.
  var page: Reading?

  /// While a report waits, the same wrong amount may open a new span, as it does after days without
  /// a check.
  mutating func addRepeats(in spans: [Span]) {
    for (before, span) in zip(spans, spans.dropFirst()) {
      guard span.hasSamePrice(as: before), span.selector == before.selector else { continue }
      let followsWrong = wrongSpans.contains { wrong in
        // Stored times are rounded, so a second's gap still counts.
        let overlaps =
          wrong.firstSeen - 1 <= before.lastSeen && before.firstSeen <= wrong.lastSeen + 1
        return overlaps && wrong.isFetched && wrong.hasSamePrice(as: before)
      }
      if followsWrong { wrongSpans.append(span) }
    }
  }

  /// The same readings in any history. Each history has its own spans for them, so they are told by
  /// amount and time.
  var sameReadings: SQL {
    let observed = wrongSpans.filter(\.isFetched)
    return """
      origin IN ('check', 'demo') AND status = 'in_stock' AND EXISTS (
        SELECT FROM unnest(\(observed.map(\.amount)), \(observed.map(\.selector)),
          \(observed.map(\.firstSeen)),
          \(observed.map(\.lastSeen))) AS wrong (amount, selector, first_seen, last_seen)
        WHERE wrong.amount = price_span.amount
          AND wrong.selector IS NOT DISTINCT FROM price_span.selector
          AND wrong.first_seen - interval '1 second' <= price_span.last_seen
          AND price_span.first_seen <= wrong.last_seen + interval '1 second')
      """
  }
}

extension CorrectionScope: SQLValue {}
