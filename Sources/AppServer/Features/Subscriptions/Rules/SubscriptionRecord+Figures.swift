import API
import Money
import Rates

extension SubscriptionRecord {
  /// What one participant pays for each period.
  struct Terms: Equatable {
    let share: Money
    let period: SubscriptionPeriod
  }

  /// Every figure of the list and the overview. They look ahead, because the last charge may be at
  /// an old price.
  func figures(for user: User.ID, on today: Day) -> SubscriptionFigures {
    let start = schedule.nextCharge(from: today)?.date ?? today
    let cost = schedule.cost(on: start)
    let period = schedule.period(on: start)
    // Charges of another plan or currency cannot be averaged with these.
    let coming = schedule.charges(from: start, through: start.adding(months: 12).advanced(by: -1))
      .prefix { schedule.period(on: $0.date) == period && $0.cost.currency == cost.currency }
    func average(of costs: [Money], timesAYear: Int64) -> SubscriptionSpend {
      func average(_ costs: [Money]) -> Money {
        let yearly = period.yearlyCost(of: Money(costs.map(\.amount).sum, cost.currency))
        return Money(
          yearly.amount.scaled(by: 1, over: Int64(costs.count) * timesAYear) ?? .largest,
          cost.currency
        )
      }
      return SubscriptionSpend(
        share: average(costs.map { share(of: $0, for: user) }),
        total: average(costs)
      )
    }
    return SubscriptionFigures(
      cost: cost,
      period: period,
      share: share(of: cost, for: user),
      monthly: average(of: [cost], timesAYear: 12),
      yearly: average(of: coming.isEmpty ? [cost] : coming.map(\.cost), timesAYear: 1)
    )
  }

  /// The first day from `day` on for which this record and `old` give the user different terms.
  func firstChange(
    from old: SubscriptionRecord,
    for user: User.ID,
    since day: Day
  ) -> (day: Day, old: Terms?, new: Terms?)? {
    let changeDays = (old.schedule.priceChanges + schedule.priceChanges).map(\.from)
    let endDays = [old.schedule.endDate, schedule.endDate].compactMap(\.self)
    let laterDays = (changeDays + endDays).filter { $0 > day }
    for candidate in [day] + laterDays.sorted() {
      let oldTerms = old.terms(for: user, on: candidate)
      let newTerms = terms(for: user, on: candidate)
      if oldTerms != newTerms { return (candidate, oldTerms, newTerms) }
    }
    return nil
  }

  private func terms(for user: User.ID, on day: Day) -> Terms? {
    guard schedule.status(on: day) != .ended else { return nil }
    return Terms(
      share: share(of: schedule.cost(on: day), for: user),
      period: schedule.period(on: day)
    )
  }
}

extension SubscriptionFigures {
  /// Sums are made of the exact figures, and rounded once.
  var rounded: SubscriptionFigures {
    var shown = self
    shown.monthly = SubscriptionSpend(share: monthly.share.rounded, total: monthly.total.rounded)
    shown.yearly = SubscriptionSpend(share: yearly.share.rounded, total: yearly.total.rounded)
    return shown
  }
}
