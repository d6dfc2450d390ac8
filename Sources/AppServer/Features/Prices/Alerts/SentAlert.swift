import API
import Foundation

/// One reason of a notification about a price.
struct SentAlert: Decodable, Sendable {
  let spanID: PriceEntry.ID
  let userID: User.ID
  let notificationID: InboxItem.ID
  let reason: AlertReason
}

/// Tells the alerts about retracted prices, and those about right prices that only a wrong one made
/// news.
struct AlertReview {
  private let retracted: Set<PriceEntry.ID>
  /// The prices that came right after a retracted one.
  private let followers: Set<PriceEntry.ID>
  private let moves: [PriceEntry.ID: PriceMove]

  init(spans: [Span], replay: RuleReplay) {
    let prices = spans.filter { !$0.isImported && $0.status == .inStock }
    retracted = Set(prices.filter { $0.retractedAt != nil }.map(\.id))
    followers = Set(
      zip(prices, prices.dropFirst()).compactMap { before, span in
        before.retractedAt == nil ? nil : span.id
      }
    )
    moves = Dictionary(replay.moves.map { ($0.span.id, $0) }) { _, later in later }
  }

  /// `tracker` is the user's rule, with what it does over the corrected history.
  func isMistaken(_ alert: SentAlert, tracker: ReplayedRule?) -> Bool {
    guard !retracted.contains(alert.spanID) else { return true }
    guard let move = moves[alert.spanID] else { return false }
    let followsRetracted = followers.contains(alert.spanID)
    if alert.reason == .rule, let tracker, tracker.savedAt < move.span.firstSeen {
      let state = tracker.states[move.series]
      let missesThreshold =
        tracker.rule.threshold(state) != nil && !tracker.rule.isMet(by: move.paid, state: state)
      return !tracker.firings.contains(alert.spanID) && (followsRetracted || missesThreshold)
    }
    guard followsRetracted else { return false }
    switch alert.reason {
    case .rule, .comparison: return !move.isDrop
    case .rise: return !move.isRise
    case .restock, .low, .purchase, .unsure: return false
    }
  }
}

struct ReplayedRule {
  let rule: AlertRule
  let savedAt: Date
  let states: AlertStates
  let firings: Set<PriceEntry.ID>
}
