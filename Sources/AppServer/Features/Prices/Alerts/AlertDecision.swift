import API
import Foundation
import Money

/// Who is told of a new price and why, and what their rules remember afterwards. It is pure.
struct AlertDecision {
  /// Each user gets one notification, which gives all their causes.
  private(set) var causes: [User.ID: [AlertCause]] = [:]
  private(set) var trackerStates: [(users: [User.ID], states: AlertStates)] = []
  private(set) var announcedPurchases: [Purchase.ID] = []
  private(set) var comparisonStates: [(id: Comparison.ID, states: AlertStates)] = []

  private let move: PriceMove

  init(_ move: PriceMove, watchers: Watchers) {
    self.move = move
    for group in watchers.trackers { decide(group, at: watchers.shop) }
    for purchase in watchers.purchases { decide(purchase) }
    for comparison in watchers.comparisons { decide(comparison, about: watchers.product) }
    guard move.span.isUnsure else { return }
    // Those who would have been told are asked, and no rule remembers it.
    causes = causes.mapValues { _ in [.tracking(.unsure)] }
    trackerStates = []
    announcedPurchases = []
    comparisonStates = []
  }

  private mutating func decide(_ group: Watchers.Trackers, at shop: String) {
    let watch = group.watch
    var states = group.state
    if let previous = move.previous, previous.isUnsure {
      states = watch.states(savedDuring: previous, at: shop)
    }
    let fires = watch.decide(move, at: shop, states: &states, isHeard: !group.isQuiet)
    if watch.remembers, states != group.state { trackerStates.append((group.users, states)) }
    guard !group.isQuiet, watch.accepts(move.span, at: shop) else { return }
    let cause: AlertCause
    if fires {
      cause = .rule(watch.rule, baseline: states[move.series]?.baseline)
    } else if let reason = flaggedReason(for: group) {
      cause = .tracking(reason)
    } else {
      return
    }
    for user in group.users { causes[user] = [cause] }
  }

  private func flaggedReason(for group: Watchers.Trackers) -> AlertReason? {
    guard !move.span.startsOver else { return nil }
    if group.backInStock, move.isRestock { return .restock }
    if group.allTimeLow, move.isAllTimeLow { return .low }
    return group.rise && move.isRise ? .rise : nil
  }

  /// Fires under the price paid, and again under the lowest price already announced.
  private mutating func decide(_ purchase: Watchers.Returnable) {
    guard !move.span.startsOver, move.previous == nil || move.isDrop else { return }
    guard move.series == Series(currency: purchase.paid.currency, destination: purchase.destination)
    else { return }
    let lowestKnown = min(purchase.paid.amount, purchase.lowestAnnounced ?? purchase.paid.amount)
    guard move.cost.paid < lowestKnown else { return }
    announcedPurchases.append(purchase.id)
    causes[purchase.userID, default: []].append(
      .purchase(paid: purchase.paid, returnUntil: purchase.returnUntil)
    )
  }

  /// The cheapest before and after are valued at the same rates, so only a shop's own change can
  /// fire a rule.
  private mutating func decide(_ watched: Watchers.Compared, about product: Product.ID) {
    let comparison = watched.comparison
    let offers = watched.offers
    let ranked = offers.ranked
    guard let cheapest = ranked.first, cheapest.product == product,
      let listing = offers.listings.first(where: { $0.productID == product })
    else { return }
    let series = Series(currency: offers.currency)
    var states = comparison.state
    let ownTotal =
      isAwaitedRestock(comparison, state: states[series]) ? nil : previousTotal(in: offers)
    let ownPrevious = offers.compared(ownTotal, of: listing)
    let runnerUp = ranked.dropFirst().first?.compared
    let previous = [runnerUp?.amount, ownPrevious?.amount].compactMap(\.self).min()
    let previousMoney = previous.map { Money($0, offers.currency) }
    if states[series] == nil { states = AlertStates(savedAt: previousMoney) }
    // The first price in another currency or for another country is no change.
    let opensSeries = move.switchesSeries && move.previous == nil
    let step = PriceStep(
      series: series,
      cost: Cost(paid: cheapest.compared.amount),
      previous: previous.map { Cost(paid: $0) },
      time: move.span.firstSeen,
      startsOver: move.span.startsOver || opensSeries || offers.hasChangedSize(listing)
    )
    let fires = comparison.rule.decide(step, states: &states)
    if states != comparison.state { comparisonStates.append((comparison.id, states)) }
    guard fires else { return }
    causes[comparison.userID, default: []].append(
      .comparison(
        name: comparison.name,
        shop: cheapest.shop,
        total: cheapest.compared,
        previous: previousMoney,
        unit: offers.unit
      )
    )
  }

  /// What a listing cost before it sold out says nothing to someone who is still waiting for their
  /// threshold.
  private func isAwaitedRestock(_ comparison: ComparisonRecord, state: AlertState?) -> Bool {
    guard move.isRestock, state?.lastAlert == nil, comparison.rule.threshold(state) != nil else {
      return false
    }
    return !comparison.rule.isMet(by: state?.baseline, state: state)
  }

  /// Shipping that the page stops or starts to tell is no change of price.
  private func previousTotal(in offers: Offers) -> Money? {
    guard var previous = move.previous?.cost else { return nil }
    if previous.shipping == nil || move.cost.shipping == nil {
      previous.shipping = move.cost.shipping
    }
    return offers.converted(move.span.money(previous.total))
  }
}
