import API
import Foundation
import Money

/// A new price, and what alerts compare it with.
struct PriceMove: Sendable {
  let span: Span
  let price: Money
  let cost: Cost
  let series: Series
  /// The last price of its series. Being out of stock in between changes nothing.
  var previous: Span?
  /// The sudden rise that this price returns from, which only one run saw.
  var dismissed: Span?
  var lowestBefore: Amount?
  var isRestock = false
  /// It differs from the price before it, but perhaps only by who was shown the page. It counts as
  /// no change.
  var isHeldBack = false
  /// The price before it was of another series.
  var switchesSeries = false
  /// The first price for another country than the last one. It is no news, however low.
  var isNewDestination = false

  init?(to span: Span) {
    guard let price = span.price, let cost = span.cost, let series = span.series else { return nil }
    self.span = span
    self.price = price
    self.cost = cost
    self.series = series
  }

  /// Of the price on the shelf.
  var change: PriceChange? { PriceChange(from: previous?.price, to: price, at: span.firstSeen) }
  /// The price less the coupon.
  var paid: Money { Money(cost.paid, price.currency) }
  var paidChange: PriceChange? {
    PriceChange(from: span.money(previous?.cost?.paid), to: paid, at: span.firstSeen)
  }

  var isDrop: Bool { previous?.cost.map(cost.isDrop) ?? false }
  var isRise: Bool { dismissed == nil && change?.direction == .up && paidChange?.direction == .up }

  var isAllTimeLow: Bool {
    guard let lowestBefore, price.amount < lowestBefore else { return false }
    return previous == nil || isDrop
  }
}

extension PriceChange {
  /// Nil across currencies.
  init?(from old: Money?, to new: Money?, at time: Date) {
    guard let old, let new, old.currency == new.currency, old.amount > .zero else { return nil }
    let difference = new.amount - old.amount
    let direction: Direction =
      if difference < .zero { .down } else if difference > .zero { .up } else { .unchanged }
    self.init(
      direction: direction,
      from: old,
      amount: Money(difference, new.currency),
      percent: difference.percent(of: old.amount),
      at: time
    )
  }
}
