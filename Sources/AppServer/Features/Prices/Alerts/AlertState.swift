import API
import Foundation
import Money
import Service

/// What a rule remembers between prices.
struct AlertState: Codable, Sendable, Equatable {
  /// The price when the rule was saved, or the first one after that.
  var baseline: Money?
  /// While the price stays under the threshold, it fires again only at or under this.
  var firesAgainAt: Amount?
  var lastAlert: Amount?
  var lastAlertAt: Date?

  /// The state of a rule that is saved while the product costs `price`.
  init(savedAt price: Money?) {
    baseline = price
    firesAgainAt = price.map { $0.amount - Amount(millionths: 1) }
  }
}

/// A new price as a rule sees it.
struct PriceStep: Sendable {
  let price: Money
  let previous: Amount?
  let time: Date
  var startsOver = false
  /// It starts over because the page is read in a new way.
  var isCorrected = false
  /// A price that turned out to be fleeting, and so is no baseline.
  var dismissed: Amount?
}

extension Move {
  var step: PriceStep {
    PriceStep(
      price: price, previous: previous?.amount, time: span.firstSeen, startsOver: startsOver,
      isCorrected: span.startsOver, dismissed: dismissed)
  }
}

extension AlertRule {
  /// The one decision behind alerts, previews and the recomputation after a retraction. True when the rule fires.
  func decide(_ step: PriceStep, state: inout AlertState) -> Bool {
    guard !step.startsOver, state.baseline?.currency ?? step.price.currency == step.price.currency else {
      if !step.isCorrected || !keepsBaseline(state, beside: step.price) { state = AlertState(savedAt: step.price) }
      return false
    }
    if let previous = step.previous, step.dismissed != nil, state.baseline?.amount == step.dismissed {
      state = AlertState(savedAt: Money(previous, step.price.currency))
    }
    let isFirstPrice = state.baseline == nil
    if isFirstPrice { state = AlertState(savedAt: step.price) }
    guard fires(step, state: state, isFirstPrice: isFirstPrice) else { return false }
    (state.lastAlert, state.lastAlertAt) = (step.price.amount, step.time)
    state.firesAgainAt = step.price.amount.less(percent: 1)
    return true
  }

  /// A baseline that was not retracted outlives a correction, unless the corrected price suggests that it was misread too.
  private func keepsBaseline(_ state: AlertState, beside price: Money) -> Bool {
    guard case .percent = self, let baseline = state.baseline, baseline.currency == price.currency else { return false }
    return !isMet(by: price, state: state) && !Finding.isLargeMove(from: baseline.amount, to: price.amount)
  }

  private func fires(_ step: PriceStep, state: AlertState, isFirstPrice: Bool) -> Bool {
    let price = step.price.amount
    switch self {
    case .never, .unknown:
      return false
    case .always(let quietDays):
      guard let previous = step.previous, price < previous else { return false }
      // Alerts inside the quiet time only ever go down, so the last one is the lowest.
      guard let quietDays, let last = state.lastAlert, let time = state.lastAlertAt else { return true }
      return price < last || step.time.timeIntervalSince(time) >= Double(quietDays) * 86400
    case .percent, .target:
      guard let threshold = threshold(state), threshold.currency == step.price.currency, price <= threshold.amount
      else { return false }
      guard !isFirstPrice, let previous = step.previous else { return true }
      // A previous price over the threshold is what re-arms the rule.
      return previous > threshold.amount || (price < previous && price <= state.firesAgainAt ?? price)
    }
  }

  func threshold(_ state: AlertState) -> Money? {
    switch self {
    case .always, .never, .unknown: nil
    case .percent(let percent): state.baseline.map { Money($0.amount.less(percent: percent), $0.currency) }
    case .target(let amount, let currency): (currency ?? state.baseline?.currency).map { Money(amount, $0) }
    }
  }

  /// The highest price that a shop can ask and the rule still fire.
  func shownThreshold(_ state: AlertState) -> Money? {
    threshold(state).map { exact in
      let unit = Amount(units: 1, decimals: exact.currency.decimals) ?? .zero
      return Money(exact.rounded.amount - (exact.rounded.amount > exact.amount ? unit : .zero), exact.currency)
    }
  }

  func isMet(by price: Money?, state: AlertState) -> Bool {
    guard let price, let threshold = threshold(state) else { return false }
    return price.currency == threshold.currency && price.amount <= threshold.amount
  }

  /// Runs the rule over a history as if it had been saved at `start`.
  func replay(_ history: History, from start: Date) -> (state: AlertState, firings: [Move]) {
    var state = AlertState(savedAt: history.spans.last { $0.firstSeen <= start }?.price)
    let firings = history.moves.filter { $0.span.firstSeen > start && decide($0.step, state: &state) }
    return (state, firings)
  }

  /// The rule as it is stored, or a 422.
  func validated(field: String = "rule", currency: Currency?) throws -> AlertRule {
    switch self {
    case .never, .unknown:
      return .never
    case .always(let quietDays):
      return .always(quietDays: try quietDays?.checked("\(field).quietDays", in: 0...365))
    case .percent(let percent):
      guard (0.01...99.99).contains(percent) else {
        throw Problem.invalid("\(field).percent", "must be more than 0 and less than 100")
      }
      return .percent((percent * 100).rounded() / 100)
    case .target(let amount, let given):
      guard amount > .zero else { throw Problem.invalid("\(field).amount", "must be more than zero") }
      if let given, let currency, given != currency {
        throw Problem.invalid("\(field).currency", "must be \(currency), the currency that the price is in")
      }
      return .target(amount, given ?? currency)
    }
  }
}
