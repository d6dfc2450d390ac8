import API
import Money

/// Payments to one merchant that keep to an interval. Whether they are a subscription also depends
/// on two things outside them: `isExpected` says that the merchant is a known service or that a
/// receipt names a period, and `isAlone` that nothing else was paid to the merchant.
struct ChargeSeries {
  /// As a fraction of the lower price.
  static let largestPriceChange = 0.5
  /// Exchange rates move a charge by a little each time.
  private static let exchangeRateNoise = 0.03

  private let payments: [Payment]
  private let interval: ChargeInterval
  /// Which renewal each payment is, counted from 0.
  private let renewalNumbers: [Int]

  var period: SubscriptionPeriod { interval.period }

  /// `payments` are in order of date. Of the intervals that fit, it takes the one that leaves the
  /// fewest renewals missing.
  init?(_ payments: [Payment]) {
    guard payments.count > 1 else { return nil }
    let dates = payments.map(\.charge.date)
    let fitting = ChargeInterval.all.compactMap { interval -> ChargeSeries? in
      guard let numbers = interval.renewalNumbers(of: dates) else { return nil }
      return ChargeSeries(payments: payments, interval: interval, renewalNumbers: numbers)
    }
    guard let best = fitting.min(by: { $0.missingCount < $1.missingCount }) else { return nil }
    self = best
  }

  private init(payments: [Payment], interval: ChargeInterval, renewalNumbers: [Int]) {
    self.payments = payments
    self.interval = interval
    self.renewalNumbers = renewalNumbers
  }

  func isLikelySubscription(isExpected: Bool, isAlone: Bool) -> Bool {
    let hasSteadyPrice = priceJumps * 3 <= payments.count || risesYearly
    if isExpected { return hasSteadyPrice || priceJumps == 1 }
    guard hasSteadyPrice else { return false }
    let isCertain = isCertain(isExpected: false, isAlone: isAlone)
    if isAlone { return isCertain || period.unit != .week }
    // Among a shop's other sales, a few equal amounts, or ones with many gaps, are chance.
    let hasFewGaps = missingCount * 6 <= payments.count
    return isCertain && hasFewGaps
  }

  func isCertain(isExpected: Bool, isAlone: Bool) -> Bool {
    let hasOtherEvidence = isExpected || (isAlone && priceJumps == 0)
    let needed = hasOtherEvidence ? interval.convincingCount : interval.convincingCount + 1
    return payments.count >= needed
  }

  /// It has ended if two renewals in a row are missing before the statement's `lastDay`.
  func subscription(named name: String, seenUntil lastDay: Day?) -> NewSubscription {
    let costs = payments.map(\.charge.cost)
    let changed = costs.indices.dropFirst().filter { index in costs[index] != costs[index - 1] }
    let priceChanges = changed.suffix(BillingSchedule.mostPriceChanges).map { index in
      SubscriptionPriceChange(from: date(ofRenewal: renewalNumbers[index]), cost: costs[index])
    }
    var endDate: Day?
    if let lastDay, lastDay > date(ofRenewal: lastRenewal + 2) {
      endDate = date(ofRenewal: lastRenewal + 1)
    }
    return NewSubscription(
      name: name,
      cost: costs[0],
      period: period,
      startDate: payments[0].charge.date,
      priceChanges: priceChanges,
      endDate: endDate
    )
  }

  private var lastRenewal: Int { renewalNumbers[renewalNumbers.count - 1] }
  private var missingCount: Int { lastRenewal + 1 - payments.count }
  private var steps: [(Payment, Payment)] { Array(zip(payments, payments.dropFirst())) }

  private var priceJumps: Int {
    steps.count { earlier, later in !earlier.isAlike(later, within: Self.exchangeRateNoise) }
  }

  private var risesYearly: Bool {
    guard period == .yearly else { return false }
    return steps.allSatisfy { earlier, later in
      let isNoLower = later.charge.cost.amount >= earlier.charge.cost.amount
      return isNoLower && earlier.isAlike(later, within: Self.largestPriceChange)
    }
  }

  private func date(ofRenewal number: Int) -> Day {
    period.date(number, after: payments[0].charge.date)
  }
}

extension Payment {
  func isAlike(_ other: Payment, within fraction: Double) -> Bool {
    let amount = charge.cost.amount.approximation
    let otherAmount = other.charge.cost.amount.approximation
    return abs(amount - otherAmount) <= fraction * min(amount, otherAmount)
  }
}
