import API
import Money

/// A period that charges may keep to, give or take weekends and holidays.
struct ChargeInterval {
  let period: SubscriptionPeriod
  private let days: Double
  private let slack: Double
  /// So many charges leave little room for chance.
  let convincingCount: Int

  static let all = [
    ChargeInterval(period: .init(every: 1, unit: .week), days: 7, slack: 1, convincingCount: 5),
    ChargeInterval(period: .init(every: 2, unit: .week), days: 14, slack: 2, convincingCount: 4),
    ChargeInterval(period: .init(every: 4, unit: .week), days: 28, slack: 0.5, convincingCount: 4),
    ChargeInterval(period: .monthly, days: 30.44, slack: 5.6, convincingCount: 3),
    ChargeInterval(period: .init(every: 2, unit: .month), days: 60.9, slack: 6, convincingCount: 3),
    ChargeInterval(period: .init(every: 3, unit: .month), days: 91.3, slack: 7, convincingCount: 3),
    ChargeInterval(
      period: .init(every: 6, unit: .month),
      days: 182.6,
      slack: 8,
      convincingCount: 3
    ),
    ChargeInterval(period: .yearly, days: 365.25, slack: 10, convincingCount: 2),
  ]

  /// Which renewal each date is, counted from 0. Nil unless they fit; a few may be missing.
  func renewalNumbers(of dates: [Day]) -> [Int]? {
    var numbers = [0]
    var number = 0
    for (earlier, later) in zip(dates, dates.dropFirst()) {
      let gap = Double(earlier.distance(to: later))
      let steps = (gap / days).rounded()
      guard (1...4).contains(steps), abs(gap - steps * days) <= slack else { return nil }
      number += Int(steps)
      numbers.append(number)
    }
    let missing = number + 1 - dates.count
    guard missing * 2 < dates.count else { return nil }
    // One February is no reason to call it four weeks.
    if period.unit == .week, dates.count < 3 { return nil }
    return numbers
  }
}
