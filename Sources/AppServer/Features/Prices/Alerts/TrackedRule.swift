import API
import Foundation
import Money
import ShopLink

/// A tracking's rule with the conditions on it. Alerts and the replay after a retraction both
/// decide through it.
struct TrackedRule: Decodable, Sendable {
  static let minimumDrops = 0.0...50

  let rule: AlertRule
  var minimumDrop: Double?
  var soldByShop = false

  var remembers: Bool { rule.remembers || soldByShop || minimumDrop ?? 0 > 0 }

  func accepts(_ span: Span?, at shop: String) -> Bool {
    !soldByShop || Seller.isShop(span?.seller, named: shop)
  }

  /// For a rule that is saved while `span` is on offer.
  func states(savedDuring span: Span?, at shop: String) -> AlertStates {
    AlertStates(savedDuring: accepts(span, at: shop) ? span : nil)
  }

  func isMet(by price: Money?, state: AlertState?) -> Bool {
    if soldByShop, state == nil || state?.shopPriceBefore != nil { return false }
    return rule.isMet(by: price, state: state)
  }

  /// True when the rule fires. As `AlertRule.decide`, it fires whether or not that is heard.
  func decide(_ move: PriceMove, at shop: String, states: inout AlertStates, isHeard: Bool) -> Bool
  {
    guard accepts(move.span, at: shop) else {
      rememberShopPrice(before: move, at: shop, in: &states)
      return false
    }
    var step = move.step
    if soldByShop, let previous = move.previous, !accepts(previous, at: shop) {
      step.previous = states[move.series]?.shopPriceBefore.map { Cost(paid: $0) }
    }
    states[move.series]?.shopPriceBefore = nil
    return decide(step, states: &states, isHeard: isHeard)
  }

  func decide(_ step: PriceStep, states: inout AlertStates, isHeard: Bool) -> Bool {
    guard case .always = rule, let minimumDrop, minimumDrop > 0, let previous = step.previous?.paid
    else {
      return rule.decide(step, states: &states, isHeard: isHeard)
    }
    let start = max(states[step.series]?.slidFrom ?? previous, previous)
    let isEnough = step.cost.paid <= start.less(percent: minimumDrop)
    let fires = rule.decide(step, states: &states, isHeard: isHeard && isEnough)
    states[step.series]?.slidFrom = isEnough || step.startsOver ? nil : start
    return fires && isEnough
  }

  private func rememberShopPrice(
    before move: PriceMove,
    at shop: String,
    in states: inout AlertStates
  ) {
    guard !move.span.startsOver else {
      states[move.series] = nil
      return
    }
    guard accepts(move.previous, at: shop), let paid = move.previous?.cost?.paid else { return }
    var state = states[move.series] ?? AlertState(savedAt: Money(paid, move.series.currency))
    state.shopPriceBefore = paid
    states[move.series] = state
  }
}

enum Seller {
  /// Whether the seller's name begins with the shop's. Where none is named the shop sells it,
  /// except on Amazon.
  static func isShop(_ seller: String?, named shop: String) -> Bool {
    guard let seller else { return Marketplace(host: shop) == nil }
    let name = words(of: String(RegistrableDomain.of(shop).prefix { $0 != "." })).joined()
    let all = words(of: seller)
    return [all, Array(all.drop { $0 == "the" })].contains { words in
      words.indices.contains { words[...$0].joined() == name }
    }
  }

  private static func words(of text: String) -> [Substring] {
    text.folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil).split {
      !$0.isLetter && !$0.isNumber
    }
  }
}
