import API
import Foundation
import Money

/// What lists and rankings show of a history. It is stored whenever a span is added or retracted.
struct PriceSummary: Codable, Sendable, Equatable {
  private static let sparklineLength = 20

  var price: Money?
  var lastPrice: Money?
  var amountWithoutCurrency: Amount?
  var lastChange: PriceChange?
  var lowest: Amount?
  var highest: Amount?
  var listPrice: Amount?
  var shipping: Amount?
  var total: Amount?
  var coupon: String?
  var seller: String?
  /// Kept as one text, which only lists have to take apart.
  private var recentAmounts = ""
  /// Price times seconds, and seconds, up to `knownUntil`.
  private var weight = 0.0
  private var seconds = 0.0
  private var knownUntil: Date?

  init(_ history: History) {
    let priced = history.priced
    if let current = history.spans.last, current.owner == nil, current.status == .inStock {
      (price, total, knownUntil) = (current.price, current.total?.amount, current.lastSeen)
      (listPrice, shipping, coupon, seller) = (current.listPrice, current.shipping, current.couponText, current.seller)
      amountWithoutCurrency = current.currency == nil ? current.amount : nil
    }
    lastPrice = priced.last?.price
    lowest = priced.map(\.price.amount).min()
    highest = priced.map(\.price.amount).max()
    // A new shipping cost or seller opens a span too, but is no change of price.
    lastChange = history.moves.last { $0.change?.direction != .unchanged || $0.dismissed != nil }?.change
    var sparkline: [Amount] = []
    for (span, price, until) in priced {
      weight += price.amount.approximation * until.timeIntervalSince(span.firstSeen)
      seconds += until.timeIntervalSince(span.firstSeen)
      if sparkline.last != price.amount { sparkline.append(price.amount) }
    }
    recentAmounts = sparkline.suffix(Self.sparklineLength).map(\.description).joined(separator: " ")
  }

  var sparkline: [Amount] { Array(recentAmounts.utf8).split(separator: 32).compactMap(Amount.init(bytes:)) }

  func money(_ amount: Amount?) -> Money? {
    amount.flatMap { amount in lastPrice.map { Money(amount, $0.currency) } }
  }

  /// `readAt` is the last reading, which may have extended the current span since this summary was stored.
  func average(readAt: Date?) -> Money? {
    let extra = price == nil ? 0 : max(0, readAt?.timeIntervalSince(knownUntil ?? .distantFuture) ?? 0)
    guard let lastPrice, seconds + extra > 0 else { return lastPrice }
    let average = (weight + lastPrice.amount.approximation * extra) / (seconds + extra)
    return Money(Amount(millionths: Int64((average * 1e6).rounded())), lastPrice.currency).rounded
  }

  var drop: (amount: Amount, percent: Double)? {
    guard price != nil, let lastChange, lastChange.direction == .down else { return nil }
    return (lastChange.amount.amount.magnitude, -lastChange.percent)
  }

  var range: (amount: Amount, percent: Double)? {
    guard let lowest, let highest, lowest < highest else { return nil }
    return (highest - lowest, (highest - lowest).percent(of: highest))
  }
}
