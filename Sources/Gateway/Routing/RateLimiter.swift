import Synchronization

/// Lets each address send a burst, and then a steady rate.
final class RateLimiter: Sendable {
  static let requestsPerSecond = 100
  static let burst = 1000
  private static let addressesKept = 50_000

  /// For each address, when it will have its whole burst again.
  private let restedAt = Mutex<[String: ContinuousClock.Instant]>([:])

  /// Nil when the request may go ahead.
  func secondsToWait(for address: String, now: ContinuousClock.Instant) -> Int? {
    let cost = Duration.seconds(1) / Self.requestsPerSecond
    return restedAt.withLock { restedAt in
      if restedAt.count >= Self.addressesKept {
        restedAt = restedAt.filter { $0.value > now + .seconds(1) }
      }
      let next = max(restedAt[address] ?? now, now) + cost
      let excess = next - now - cost * Self.burst
      guard excess <= .zero else { return Int(excess.components.seconds) + 1 }
      restedAt[address] = next
      return nil
    }
  }
}
