import API
import Foundation
import Money

/// A product's spans as one viewer sees them: oldest first, with none that was retracted.
struct History: Sendable {
  /// After a longer time without a reading, the price in between is unknown.
  static let longestGap: TimeInterval = 3 * 86400

  let spans: [Span]

  /// `since` hides what was read before the viewer could know of the product. Imported spans fill only the time
  /// before Magpie's own first reading.
  init(_ all: [Span], since: Date = .distantPast, viewer: User.ID? = nil) {
    var own = all.filter { $0.owner == nil && $0.retractedAt == nil && $0.lastSeen >= since }
    if let first = own.first { own[0].firstSeen = max(first.firstSeen, since) }
    let start = own.first?.firstSeen ?? .distantFuture
    var imported = all.filter { $0.owner != nil && $0.owner == viewer && $0.retractedAt == nil && $0.firstSeen < start }
    if let last = imported.last { imported[imported.count - 1].lastSeen = min(last.lastSeen, start) }
    spans = imported + own
  }

  var currency: Currency? { spans.last { $0.price != nil }?.currency }

  /// The spans with a price in the current currency, each with the time until which that price is known.
  var priced: [(span: Span, price: Money, until: Date)] {
    let currency = currency
    return spans.indices.compactMap { index in
      guard let price = spans[index].price, price.currency == currency else { return nil }
      return (spans[index], price, end(of: index))
    }
  }

  /// A price holds until the check that finds another, unless that check came too late to tell.
  func end(of index: Int) -> Date {
    guard index + 1 < spans.count,
      spans[index + 1].firstSeen.timeIntervalSince(spans[index].lastSeen) <= Self.longestGap
    else { return spans[index].lastSeen }
    return spans[index + 1].firstSeen
  }

  /// Every span with a price, beside the one that it is compared with.
  var moves: [Move] {
    var moves: [Move] = []
    var established: Span?
    var lowest: [Currency: Amount] = [:]
    for (index, span) in spans.enumerated() {
      guard let price = span.price else { continue }
      let before = moves.last?.span
      // Another reader's figures say nothing about a change either.
      let startsOver =
        span.startsOver
        || before.map { $0.currency != span.currency || ($0.owner == nil) != (span.owner == nil) } == true
      if startsOver { established = nil }
      let dismissed = before?.isFleetingRise == true && before?.amount ?? .zero > price.amount ? before : nil
      moves.append(
        Move(
          span: span, price: price, previous: startsOver ? nil : dismissed == nil ? before : established,
          dismissed: dismissed?.amount, startsOver: startsOver,
          isRestock: index > 0 && spans[index - 1].status != .inStock && spans[index - 1].owner == span.owner,
          lowestBefore: lowest[price.currency]))
      if !span.isFleetingRise { established = span }
      lowest[price.currency] = min(lowest[price.currency] ?? price.amount, price.amount)
    }
    return moves
  }

  /// What it can be bought for now. Out of stock there is none, so a rule saved then starts from the next price.
  var offeredPrice: Money? { spans.last { $0.owner == nil }?.price }

  /// The price at `time`, or else the first one after it.
  func price(at time: Date) -> Money? {
    let priced = priced.filter { $0.span.owner == nil }
    return (priced.last { $0.span.firstSeen <= time } ?? priced.first)?.price
  }
}

/// A price, and what alerts compare it with.
struct Move: Sendable {
  let span: Span
  let price: Money
  /// The last price in stock. Being out of stock in between changes nothing.
  let previous: Span?
  /// The sudden rise that this price returns from, which only one run saw.
  let dismissed: Amount?
  /// The currency or the way of reading changed: a new series begins, and nothing fires.
  let startsOver: Bool
  let isRestock: Bool
  let lowestBefore: Amount?

  var change: PriceChange? { PriceChange(from: previous?.price, to: price, at: span.firstSeen) }
}
