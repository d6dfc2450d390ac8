import Foundation
import Money
import Runtime

/// The server and the user's browser can be shown different prices at the same time: with and
/// without tax, or a member's. Their taking turns must not look like a price that moves.
struct Disagreement: Codable, Sendable {
  static let sameMoment: TimeInterval = .hours(1)

  /// The last price from the source that did not give the latest one.
  let other: Span
  /// The latest price was taken as no change, although it differs from the one before it.
  let isHeldBack: Bool

  /// What `new`, which is from the same source as `other`, is compared with. Nil when it lies
  /// between the two.
  func base(for new: Span, after latest: Span) -> Span? {
    guard let paid = new.cost?.paid, let own = other.cost?.paid, let last = latest.cost?.paid else {
      return latest
    }
    // Now that both agree, a change that was held back is known to be real.
    guard paid != last else { return isHeldBack ? other : latest }
    if paid < min(own, last) { return own < last ? other : latest }
    if paid > max(own, last) { return own > last ? other : latest }
    return nil
  }
}
