import API
import Money

/// Adds up in one currency, and remembers which others it had no rate for.
struct SpendConverter {
  let rates: ExchangeRates
  let currency: Currency
  private(set) var unconverted: Set<Currency> = []

  init(rates: ExchangeRates, currency: Currency) {
    self.rates = rates
    self.currency = currency
  }

  mutating func sum(_ costs: [Money], over divisor: Int64 = 1) -> Money {
    var converted: [Amount] = []
    for cost in costs.sumsByCurrency {
      if let known = rates.convert(cost, to: currency) {
        converted.append(known.amount)
      } else {
        unconverted.insert(cost.currency)
      }
    }
    return Money(converted.sum.scaled(by: 1, over: divisor) ?? .largest, currency).rounded
  }
}
