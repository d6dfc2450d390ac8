import API
import Accounts
import Database
import Money
import Rates

extension Alerts {
  /// The cheapest before and after are valued at the same rates, so only a shop's own change can fire a rule.
  func comparisonAlerts(_ stored: StoredHistory, in tx: Transaction) async throws -> [Alert] {
    var alerts: [Alert] = []
    for comparison in try await Comparisons.records(where: Comparisons.holding(stored.product), locking: true, in: tx) {
      let offers = try await Offers(of: comparison, justRead: stored.product, rates: rates.current(in: tx), in: tx)
      let history = stored.seen(by: comparison.userID)
      guard let move = history.moves.last, let cheapest = offers.ranked.first else { continue }
      let others = offers.ranked.filter { $0.product != stored.product }.map(\.total.amount)
      var state = comparison.state
      // What a listing cost before it sold out says nothing to someone who is still waiting for their threshold.
      let isWaiting =
        state.lastAlert == nil && comparison.rule.threshold(state) != nil
        && !comparison.rule.isMet(by: state.baseline, state: state)
      let own = move.isRestock && isWaiting ? nil : offers.converted(move.previous?.total)?.amount
      let previous = (others + [own].compactMap(\.self)).min()
      if state.baseline == nil, let previous { state = AlertState(savedAt: Money(previous, offers.currency)) }
      let step = PriceStep(
        price: cheapest.total, previous: previous, time: move.span.firstSeen, startsOver: move.startsOver)
      let fires = comparison.rule.decide(step, state: &state)
      try await tx.execute("UPDATE comparison SET state = \(json: state) WHERE id = \(comparison.id)")
      guard fires else { continue }
      let change = PriceChange(from: previous.map { Money($0, offers.currency) }, to: cheapest.total, at: step.time)
      let name = AlertText.short(comparison.name)
      let text = AlertText(
        title: LocalizedText(
          en: "Cheapest at \(cheapest.shop): \(name)", it: "Il più conveniente è \(cheapest.shop): \(name)"),
        body: LocalizedText { language in
          let included = language == .it ? "Spedizione e coupon inclusi." : "Shipping and coupon included."
          return
            "\(AlertText.sentence(cheapest.total, after: change, in: language)) \(included) \(Verdict(history, language: language).text)"
        })
      alerts.append(
        Alert(users: [comparison.userID], reason: .comparison, text: text, source: comparison.id.description))
    }
    return alerts
  }
}
