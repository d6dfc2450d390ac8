import API
import Foundation
import Money
import Runtime

/// A new price as a rule sees it.
struct PriceStep: Sendable {
  let series: Series
  let cost: Cost
  var previous: Cost?
  let time: Date
  /// The page is read in a new way.
  var startsOver = false
  var isNewDestination = false
  /// A price that turned out to be fleeting, and so is no baseline.
  var dismissed: Amount?

  var paid: Money { Money(cost.paid, series.currency) }
}

extension PriceMove {
  var step: PriceStep {
    PriceStep(
      series: series,
      cost: cost,
      previous: previous?.cost,
      time: span.firstSeen,
      startsOver: span.startsOver,
      isNewDestination: isNewDestination,
      dismissed: dismissed?.cost?.paid
    )
  }
}

extension AlertRule {
  /// Under its threshold, a rule fires again only for a price this many percent under the last one
  /// alerted.
  private static let furtherPercent = 1.0

  /// False where a decision changes nothing about the next one, which saves a write for each
  /// tracker.
  var remembers: Bool { self != .always() && self != .never }

  /// The one decision behind alerts, previews and the replay after a retraction. True when the rule
  /// fires. A firing that is not heard, as by a paused tracking, leaves the rule ready for the next
  /// fall, however small.
  func decide(_ step: PriceStep, states: inout AlertStates, isHeard: Bool = true) -> Bool {
    guard !step.startsOver else {
      if !keepsBaseline(states[step.series], beside: step.paid) {
        states[step.series] = AlertState(savedAt: step.paid)
      }
      return false
    }
    let known = knownState(before: step, in: states)
    var state = known ?? AlertState(savedAt: step.paid)
    defer { states[step.series] = state }
    guard isReached(by: step, state: state, isFirstPrice: known == nil) else { return false }
    let fires = known == nil || step.previous.map(step.cost.isLess) ?? true
    guard fires, isHeard else {
      state.firesAgainAt = nil
      return fires
    }
    state.lastAlert = step.cost.paid
    state.lastAlertAt = step.time
    state.firesAgainAt = min(
      step.cost.paid.less(percent: Self.furtherPercent),
      step.cost.paid - Amount(millionths: 1)
    )
    return true
  }

  /// Nil when this is the first price that the rule sees of the series.
  private func knownState(before step: PriceStep, in states: AlertStates) -> AlertState? {
    let fromPrevious = step.previous.map {
      AlertState(savedAt: Money($0.paid, step.series.currency))
    }
    guard let state = states[step.series] else {
      // A series that returns goes on where it left off, also for a rule that was saved during
      // another.
      return states.bySeries.isEmpty ? nil : fromPrevious
    }
    return state.baseline.amount == step.dismissed ? fromPrevious ?? state : state
  }

  /// A baseline outlives a new way of reading, unless the new price suggests that it was misread.
  private func keepsBaseline(_ state: AlertState?, beside price: Money) -> Bool {
    guard case .percent = self, let state else { return false }
    return !isMet(by: price, state: state)
      && !PageJudge.isLargeMove(from: state.baseline.amount, to: price.amount)
  }

  private func isReached(by step: PriceStep, state: AlertState, isFirstPrice: Bool) -> Bool {
    let paid = step.cost.paid
    switch self {
    case .never, .unknown:
      return false
    case .always(let quietDays):
      guard let previous = step.previous, step.cost.isDrop(from: previous) else { return false }
      // Alerts inside the quiet time only ever go down, so the last one is the lowest.
      guard let quietDays, let last = state.lastAlert, let time = state.lastAlertAt else {
        return true
      }
      // A clock that was ahead dated it, so nobody knows whether its quiet time is over.
      guard time <= step.time + .days(1) else { return paid != last }
      return paid < last || step.time.timeIntervalSince(time) >= .days(quietDays)
    case .percent, .target:
      guard isMet(by: step.paid, state: state), let threshold = threshold(state) else {
        return false
      }
      if isFirstPrice { return !step.isNewDestination }
      // A previous price over the threshold is what re-arms the rule.
      let isRearmed = step.previous.map { $0.paid > threshold.amount } ?? false
      return isRearmed || paid <= state.firesAgainAt ?? paid
    }
  }

  func threshold(_ state: AlertState?) -> Money? {
    switch self {
    case .always, .never, .unknown:
      return nil
    case .percent(let percent):
      guard let baseline = state?.baseline else { return nil }
      // At the smallest amounts the percentage is lost to rounding, and the baseline must still not
      // meet it.
      let lowered = min(
        baseline.amount.less(percent: percent),
        baseline.amount - Amount(millionths: 1)
      )
      return Money(lowered, baseline.currency)
    case .target(let amount, let currency):
      return (currency ?? state?.baseline.currency).map { Money(amount, $0) }
    }
  }

  /// The highest price that a shop can ask and the rule still fire.
  func shownThreshold(_ state: AlertState?) -> Money? {
    guard let exact = threshold(state) else { return nil }
    let unit = Amount(units: 1, decimals: exact.currency.decimals) ?? .zero
    guard exact.amount >= unit else { return exact }
    let rounded = exact.rounded.amount
    return Money(rounded > exact.amount ? rounded - unit : rounded, exact.currency)
  }

  func isMet(by price: Money?, state: AlertState?) -> Bool {
    guard let price, let threshold = threshold(state) else { return false }
    return price.currency == threshold.currency && price.amount <= threshold.amount
  }
}
