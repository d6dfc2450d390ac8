import API
import Database
import Foundation
import Money

/// What lists and rankings show of a history. It is stored whenever a span is added or retracted.
struct PriceSummary: Decodable, Sendable {
  static let columns: SQL = """
    price, last_amount, price_currency, destination, amount_without_currency, changed_from,
    changed_to, changed_at, lowest, highest, list_price, shipping, total, with_coupon, coupon,
    seller, confidence, is_unsure, recent_amounts, weight, seconds, known_until, origin
    """

  private(set) var price: Money?
  private(set) var destination: String?
  private(set) var amountWithoutCurrency: Amount?
  private(set) var lowest: Amount?
  private(set) var highest: Amount?
  private(set) var listPrice: Amount?
  private(set) var shipping: Amount?
  /// Nil for an unsure price, which is compared with nothing.
  private(set) var total: Amount?
  private(set) var withCoupon: Amount?
  private(set) var coupon: String?
  private(set) var seller: String?
  private(set) var confidence: Double?
  private(set) var isUnsure: Bool?
  /// Of the last reading.
  private(set) var origin: PriceEntry.Origin?
  private var lastAmount: Amount?
  private var priceCurrency: Currency?
  private var changedFrom: Amount?
  private var changedTo: Amount?
  private var changedAt: Date?
  /// Kept as one text, which only lists have to take apart.
  private var recentAmounts: String?
  /// Price times seconds, and seconds, up to `knownUntil`.
  private var weight: Double?
  private var seconds: Double?
  private var knownUntil: Date?

  init(_ past: PastPrices) {
    let series = past[past.shownSeries]
    let statistics = past.statistics
    priceCurrency = past.shownSeries?.currency
    destination = past.shownSeries?.destination
    lastAmount = past.last?.price?.amount ?? series?.latest.amount
    lowest = statistics?.lowest
    highest = statistics?.highest
    weight = statistics?.weight ?? 0
    seconds = statistics?.seconds ?? 0
    recentAmounts = (statistics?.sparkline ?? []).map(\.description).joined(separator: " ")
    isUnsure = past.last?.isUnsure == true
    origin = past.last?.origin
    if let change = series?.lastChange, isUnsure != true {
      changedFrom = change.from.amount
      changedTo = change.from.amount + change.amount.amount
      changedAt = change.at
    }
    if let current = past.last, !current.isImported, current.status == .inStock { show(current) }
  }

  private mutating func show(_ current: Span) {
    price = current.price
    amountWithoutCurrency = current.currency == nil ? current.amount : nil
    listPrice = current.listPrice
    shipping = current.shipping
    coupon = current.couponText
    seller = current.seller
    confidence = current.confidence
    guard let cost = current.cost, !current.isUnsure else { return }
    total = cost.total
    withCoupon = cost.paid == current.amount ? nil : cost.paid
    knownUntil = current.lastSeen
  }

  /// In the order of `columns`.
  var values: SQL {
    """
    \(price?.amount), \(lastAmount), \(priceCurrency), \(destination), \(amountWithoutCurrency),
    \(changedFrom), \(changedTo), \(changedAt), \(lowest), \(highest), \(listPrice), \(shipping),
    \(total), \(withCoupon), \(coupon), \(seller), \(confidence), \(isUnsure), \(recentAmounts),
    \(weight), \(seconds), \(knownUntil), \(origin)
    """
  }

  var series: Series? { priceCurrency.map { Series(currency: $0, destination: destination) } }
  var lastPrice: Money? { money(lastAmount) }
  /// What rules look at: the price less its coupon, unless it is unsure.
  var paid: Money? { isUnsure == true ? nil : money(withCoupon) ?? price }

  var lastChange: PriceChange? {
    changedAt.flatMap { PriceChange(from: money(changedFrom), to: money(changedTo), at: $0) }
  }

  var sparkline: [Amount] {
    Array((recentAmounts ?? "").utf8).split(separator: UInt8(ascii: " ")).compactMap(
      Amount.init(bytes:)
    )
  }

  func money(_ amount: Amount?) -> Money? {
    guard let amount, let priceCurrency else { return nil }
    return Money(amount, priceCurrency)
  }

  /// `readAt` is the last reading, which may have extended the current span since this summary was
  /// stored.
  func average(readAt: Date?) -> Money? {
    let extra = max(0, readAt?.timeIntervalSince(knownUntil ?? .distantFuture) ?? 0)
    guard let lastPrice, let weight, let seconds, seconds + extra > 0 else { return lastPrice }
    let average = (weight + lastPrice.amount.approximation * extra) / (seconds + extra)
    return Money(Amount(millionths: Int64((average * 1e6).rounded())), lastPrice.currency)
      .roundedUnlessTiny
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
