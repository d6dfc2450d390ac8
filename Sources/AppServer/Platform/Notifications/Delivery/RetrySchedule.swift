import Foundation
import Runtime

/// When a failing destination is tried again: doubling from 15 seconds up to six hours.
enum RetrySchedule {
  /// A message that fails at this age is given up. It is still in the inbox.
  static let patience = TimeInterval.days(3)

  /// `jitter`, from 0 to 1, spreads out the deliveries that one outage failed together.
  static func delay(afterAttempt attempt: Int, requested: Double?, jitter: Double) -> Double {
    let backoff = min(15 * Double(1 << min(attempt - 1, 20)), .hours(6)) * (1 + jitter) / 2
    return max(backoff, min(requested ?? 0, patience) * (1 + jitter / 10))
  }
}
