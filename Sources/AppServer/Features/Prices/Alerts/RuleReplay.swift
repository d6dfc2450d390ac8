import API
import Foundation

/// Runs rules over prices that were already seen.
struct RuleReplay {
  /// Every price that counts.
  let moves: [PriceMove]
  private let standing: [Span]
  private let shop: String

  /// `shop` matters only to a rule that insists on it as the seller.
  init(_ spans: [Span], at shop: String = "") {
    self.shop = shop
    standing = spans.filter { $0.retractedAt == nil }
    moves = PastPrices.moves(in: standing).filter { !$0.span.isUnsure }
  }

  /// As if the rule had been saved at `start`. `isHeard` tells which firings reached the user.
  func run(
    _ watch: TrackedRule,
    from start: Date,
    isHeard: (PriceEntry.ID) -> Bool = { _ in true }
  ) -> (states: AlertStates, firings: [PriceMove]) {
    let inForce = standing.last { $0.firstSeen <= start }
    var states = watch.states(savedDuring: inForce?.isUnsure == true ? nil : inForce, at: shop)
    var firings: [PriceMove] = []
    for move in moves where move.span.firstSeen > start {
      if watch.decide(move, at: shop, states: &states, isHeard: isHeard(move.span.id)) {
        firings.append(move)
      }
    }
    return (states, firings)
  }
}
