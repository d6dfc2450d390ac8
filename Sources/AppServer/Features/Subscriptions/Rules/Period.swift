import API
import Accounts
import Localization
import Money
import Rates
import Service

extension SubscriptionPeriod {
  static let monthly = SubscriptionPeriod(every: 1, unit: .month)
  static let yearly = SubscriptionPeriod(every: 1, unit: .year)

  var recurs: Bool { unit != .once }

  /// Always counted from the anchor, so that a short month moves no later date.
  func date(_ count: Int, after anchor: Day) -> Day {
    switch unit {
    case .day: anchor.advanced(by: count * every)
    case .week: anchor.advanced(by: count * every * 7)
    case .month: anchor.adding(months: count * every)
    case .year: anchor.adding(months: count * every * 12)
    case .once, .unknown: anchor
    }
  }

  /// No period of this kind has more days.
  var longestLength: Int {
    switch unit {
    case .year: every * 366
    case .month: every * 31
    case .week: every * 7
    case .day, .once, .unknown: every
    }
  }

  private var unitsInYear: Int64 { [.day: 365, .week: 52, .month: 12, .year: 1][unit] ?? 0 }

  func yearlyCost(of cost: Money) -> Money {
    Money(cost.amount.scaled(by: unitsInYear, over: Int64(every)) ?? .largest, cost.currency)
  }

  /// Such as `€9.99 every 3 months`.
  func text(of price: some TextArgument) -> LocalizedText {
    switch unit {
    case .day:
      LocalizedText(
        "{price} every day",
        plural: "{price} every {count} days",
        count: every,
        ["price": price]
      )
    case .week:
      LocalizedText(
        "{price} every week",
        plural: "{price} every {count} weeks",
        count: every,
        ["price": price]
      )
    case .month:
      LocalizedText(
        "{price} every month",
        plural: "{price} every {count} months",
        count: every,
        ["price": price]
      )
    case .year:
      LocalizedText(
        "{price} every year",
        plural: "{price} every {count} years",
        count: every,
        ["price": price]
      )
    case .once, .unknown: LocalizedText("{price} once", ["price": price])
    }
  }

  func checked(_ field: String) throws -> Self {
    _ = try every.checked("\(field).every", in: 1...(unit == .year ? 100 : 1000))
    return recurs ? self : SubscriptionPeriod(every: 1, unit: .once)
  }
}
