import API
import Money

/// Finds the charges that repeat.
enum Recurrence {
  private struct Key: Hashable {
    let merchant: String
    let currency: Currency
  }

  /// How many of the latest series a new price is tried as the continuation of.
  private static let mostSeriesTried = 20

  static func proposals(in payments: [Payment]) -> [SubscriptionProposal] {
    let fromBanks = payments.filter { !$0.isFromReceipt }.map(\.charge)
    let boilerplate = Boilerplate(of: fromBanks.map(\.text))
    // Receipts say nothing of the time after them.
    let lastDay = fromBanks.map(\.date).max()

    var groups: [Key: (merchant: Merchant, payments: [Payment])] = [:]
    for payment in payments where !payment.charge.text.isEmpty {
      let merchant = Merchant(payment.charge.text, without: boilerplate)
      let key = Key(merchant: merchant.key, currency: payment.charge.cost.currency)
      groups[key, default: (merchant, [])].payments.append(payment)
    }
    let all = groups.values.flatMap { merchant, payments in
      let byDate = payments.sorted { $0.charge.date < $1.charge.date }
      return proposals(for: merchant, byDate, lastDay: lastDay)
    }
    return all.sorted { $0.order < $1.order }
  }

  private static func proposals(
    for merchant: Merchant,
    _ payments: [Payment],
    lastDay: Day?
  ) -> [SubscriptionProposal] {
    let isExpected = merchant.isWellKnown || payments.contains { $0.statedPeriod != nil }
    func propose(_ payments: [Payment], isAlone: Bool) -> SubscriptionProposal? {
      guard let series = ChargeSeries(payments),
        series.isLikelySubscription(isExpected: isExpected, isAlone: isAlone)
      else { return nil }
      return SubscriptionProposal(
        subscription: series.subscription(named: merchant.name, seenUntil: lastDay),
        isCertain: series.isCertain(isExpected: isExpected, isAlone: isAlone),
        isKnown: false,
        charges: payments.map(\.charge)
      )
    }

    if let whole = propose(payments, isAlone: true) { return [whole] }
    let parts = splitByPrice(payments).compactMap { propose($0, isAlone: false) }
    guard parts.isEmpty, isExpected, let last = payments.last else { return parts }
    let guess = NewSubscription(
      name: merchant.name,
      cost: last.charge.cost,
      period: last.statedPeriod ?? .monthly,
      startDate: last.charge.date
    )
    return [
      SubscriptionProposal(
        subscription: guess,
        isCertain: false,
        isKnown: false,
        charges: payments.map(\.charge)
      )
    ]
  }

  /// One merchant may sell several subscriptions, and other things besides. The payments of each
  /// amount are a series, unless they continue an earlier one at a new price.
  private static func splitByPrice(_ payments: [Payment]) -> [[Payment]] {
    func start(of run: [Payment]) -> (Day, Amount) {
      (run[0].charge.date, run[0].charge.cost.amount)
    }
    let byAmount = Dictionary(grouping: payments, by: \.charge.cost.amount).values
    var series: [[Payment]] = []
    for run in byAmount.sorted(by: { start(of: $0) < start(of: $1) }) {
      let recent = series.indices.suffix(mostSeriesTried)
      if let index = recent.first(where: { continues(series[$0], with: run) }) {
        series[index] += run
      } else if run.count > 1 {
        series.append(run)
      }
    }
    return series
  }

  private static func continues(_ earlier: [Payment], with later: [Payment]) -> Bool {
    guard let last = earlier.last, let next = later.first,
      last.isAlike(next, within: ChargeSeries.largestPriceChange),
      let joined = ChargeSeries(earlier + later)
    else { return false }
    return joined.period == ChargeSeries(earlier)?.period
  }
}

extension SubscriptionProposal {
  fileprivate var order: (Int, String, Currency, Amount) {
    (isCertain ? 0 : 1, subscription.name, subscription.cost.currency, subscription.cost.amount)
  }
}
