import API
import Money
import Rates

/// When a subscription is charged, and how much.
struct BillingSchedule: Codable, Equatable, Sendable {
  struct Charge: Equatable {
    let date: Day
    let cost: Money
  }

  /// The cost and period before any change.
  var cost: Money
  var period: SubscriptionPeriod
  var startDate: Day
  /// In order of date.
  var priceChanges: [SubscriptionPriceChange] = []
  var pauses: [SubscriptionPause] = []
  var trialEnd: Day?
  var endDate: Day?
  var notice: SubscriptionPeriod?

  var firstCharge: Day { trialEnd ?? startDate }

  func cost(on day: Day) -> Money {
    priceChanges.last { $0.from <= max(day, firstCharge) }?.cost ?? cost
  }

  func period(on day: Day) -> SubscriptionPeriod {
    let changesSoFar = priceChanges.filter { $0.from <= max(day, firstCharge) }
    return changesSoFar.compactMap(\.period).last ?? period
  }

  /// Both ends are included; without `last`, it looks as far ahead as it takes.
  func charges(from first: Day, through last: Day? = nil, limit: Int = .max) -> [Charge] {
    var stop = firstDayWithoutCharges
    if let last { stop = min(stop, last.advanced(by: 1)) }
    // Renewals are counted from the first charge, and afresh from each change of the period.
    let changesOfPeriod = priceChanges.filter { $0.period != nil && $0.from > firstCharge }
    let anchors = [firstCharge] + changesOfPeriod.map(\.from)
    var found: [Charge] = []
    for (anchor, nextAnchor) in zip(anchors, anchors.dropFirst() + [stop]) {
      let period = period(on: anchor)
      // The renewals that surely come before `first` are skipped.
      var count = period.recurs ? max(0, anchor.distance(to: first) / period.longestLength) : 0
      while found.count < limit, period.recurs || count == 0 {
        let date = period.date(count, after: anchor)
        guard date < min(nextAnchor, stop) else { break }
        if date >= first, !isPaused(on: date) {
          found.append(Charge(date: date, cost: cost(on: date)))
        }
        count += 1
      }
    }
    return found
  }

  func nextCharge(from day: Day) -> Charge? { charges(from: day, limit: 1).first }

  func lifetimeCost(through day: Day) -> [Money] {
    charges(from: startDate, through: day).map(\.cost).sumsByCurrency
  }

  /// The last days on which notice can be given. There are none once the subscription has an end.
  func noticeDeadlines(from first: Day, through last: Day, limit: Int = .max) -> [Day] {
    guard let notice, endDate == nil else { return [] }
    // Counting months there and back can lose up to three days.
    let slack = 3
    let renewals = charges(
      from: notice.date(1, after: first),
      through: notice.date(1, after: last).advanced(by: slack),
      limit: limit
    )
    let deadlines = renewals.filter { $0.date > startDate }.map { notice.date(-1, after: $0.date) }
    return Set(deadlines.filter { $0 >= first && $0 <= last }).sorted()
  }

  func nextNoticeDeadline(from day: Day) -> Day? {
    noticeDeadlines(from: day, through: Self.horizon, limit: 6).first
  }

  /// The day of the first charge that notice given today can stop. Today's own charge has been
  /// made.
  func earliestEnd(on today: Day) -> Day? {
    guard endDate == nil else { return nil }
    let tomorrow = today.advanced(by: 1)
    let afterNotice = max(tomorrow, notice?.date(1, after: today) ?? tomorrow)
    guard let stoppable = nextCharge(from: afterNotice) else {
      return period(on: today).recurs ? max(afterNotice, startDate) : nil
    }
    return stoppable.date
  }

  func status(on day: Day) -> Subscription.Status {
    if let endDate, endDate <= day { return .ended }
    if isPaused(on: day) { return .paused }
    if day < startDate { return .upcoming }
    if day < firstCharge { return .trial }
    let hasChargesToCome = period(on: day).recurs || nextCharge(from: day) != nil
    return hasChargesToCome ? .active : .ended
  }

  /// Whether it belongs in the monthly and yearly spend.
  func isRunning(on day: Day) -> Bool {
    !isPaused(on: day) && period(on: day).recurs && nextCharge(from: day) != nil
  }

  private func isPaused(on day: Day) -> Bool {
    pauses.contains { pause in pause.from <= day && day < (pause.until ?? Self.horizon) }
  }

  /// The end, or the start of a pause that has no end.
  private var firstDayWithoutCharges: Day {
    let openPauses = pauses.filter { $0.until == nil }
    return openPauses.map(\.from).reduce(min(endDate ?? Self.horizon, Self.horizon), min)
  }

  private static let horizon = Day(daysSince1970: 0).adding(months: 12 * 7000)
}
