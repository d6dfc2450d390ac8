import Money

/// The European Central Bank's reference rates.
public struct ExchangeRates: Payload, Equatable {
  /// Nil while Magpie has no rates.
  public var date: Day?
  /// How much of each currency one euro buys.
  public var perEuro: [String: Amount]

  public init(date: Day? = nil, perEuro: [String: Amount]) {
    self.date = date
    self.perEuro = perEuro
  }

  /// Nil without a rate for either currency. Rounded to the smallest unit.
  public func convert(_ money: Money, to currency: Currency) -> Money? {
    guard money.currency != currency else { return money }
    guard let from = perEuro[money.currency.code], let to = perEuro[currency.code] else {
      return nil
    }
    return money.amount.scaled(by: to.millionths, over: from.millionths).map {
      Money($0, currency).roundedUnlessTiny
    }
  }

  /// Nil also when there is nothing to convert.
  public func conversion(of money: Money?, to currency: Currency?) -> ConvertedMoney? {
    guard let money, let currency, let date, money.currency != currency else { return nil }
    return convert(money, to: currency).map { ConvertedMoney(value: $0, rateDate: date) }
  }
}

public struct ConvertedMoney: Payload, Equatable {
  public var value: Money
  public var rateDate: Day

  public init(value: Money, rateDate: Day) {
    self.value = value
    self.rateDate = rateDate
  }
}

public enum RateRoutes {
  public static let get = Route<Empty, Empty, ExchangeRates>(
    "getRates",
    .get,
    "/rates",
    access: .visitor,
    summary: "The exchange rates in use"
  )

  static let group = RouteGroup("Rates", [get])
}
