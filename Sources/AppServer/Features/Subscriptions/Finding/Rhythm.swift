import API
import Money

/// A period that charges may keep to, give or take weekends and holidays.
struct Rhythm {
  let period: SubscriptionPeriod
  private let days: Double
  private let slack: Double
  /// So many charges leave little room for chance.
  let convincingCount: Int

  static let all = [
    Rhythm(period: .init(every: 1, unit: .week), days: 7, slack: 1, convincingCount: 5),
    Rhythm(period: .init(every: 2, unit: .week), days: 14, slack: 2, convincingCount: 4),
    Rhythm(period: .init(every: 4, unit: .week), days: 28, slack: 0.5, convincingCount: 4),
    Rhythm(period: .monthly, days: 30.44, slack: 5.6, convincingCount: 3),
    Rhythm(period: .init(every: 2, unit: .month), days: 60.9, slack: 6, convincingCount: 3),
    Rhythm(period: .init(every: 3, unit: .month), days: 91.3, slack: 7, convincingCount: 3),
    Rhythm(period: .init(every: 6, unit: .month), days: 182.6, slack: 8, convincingCount: 3),
    Rhythm(period: .yearly, days: 365.25, slack: 10, convincingCount: 2),
  ]

  /// Which renewal each date is, counted from 0. Nil unless they fit; a few may be missing.
  func places(of dates: [Day]) -> [Int]? {
    var places = [0]
    for (earlier, later) in zip(dates, dates.dropFirst()) {
      let gap = Double(earlier.distance(to: later))
      let steps = (gap / days).rounded()
      guard (1...4).contains(steps), abs(gap - steps * days) <= slack else { return nil }
      places.append(places[places.count - 1] + Int(steps))
    }
    let missing = places[places.count - 1] + 1 - dates.count
    // One February is no reason to call it four weeks.
    guard missing * 2 < dates.count, period.unit != .week || dates.count >= 3 else { return nil }
    return places
  }
}
