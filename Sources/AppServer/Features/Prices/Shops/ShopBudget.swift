import Database
import Foundation
import Runtime
import ShopLink

/// Spaces out the requests to each shop across all servers, and backs off from one that blocks.
struct ShopBudget: Sendable {
  enum Turn: Equatable {
    case taken
    case busy
    /// The shop asked to be left alone.
    case closed(until: Date)
  }

  let db: Database
  let clock: WallClock
  let interval: TimeInterval

  /// The row of `shop` that a link's requests count against.
  static func name(for link: ShopLink) -> String { link.domain }

  /// Books the shop's next turn and waits for it. Scheduled checks take only turns that are free,
  /// so this goes ahead of them.
  func waitForTurn(at shop: String, patience: TimeInterval) async throws -> Turn {
    try await db.execute("INSERT INTO shop (name) VALUES (\(shop)) ON CONFLICT DO NOTHING")
    if let until: Date = try await db.first(
      "SELECT closed_until FROM shop WHERE name = \(shop) AND closed_until > \(clock.now)"
    ) {
      return .closed(until: until)
    }
    guard interval > 0 else { return .taken }
    let wait: Double? = try await db.first(
      """
      UPDATE shop SET next_request_at = greatest(next_request_at,
        clock_timestamp()) + \(interval) * interval '1 second'
      WHERE name = \(shop)
        AND next_request_at <= clock_timestamp() + \(patience) * interval '1 second'
      RETURNING extract(epoch FROM next_request_at - clock_timestamp()) - \(interval)
      """
    )
    guard let wait else { return .busy }
    if wait > 0 { try await Task.sleep(for: .seconds(wait)) }
    return .taken
  }

  /// Call after each request: the interval runs from its end, and the shop may have named a time to
  /// come back.
  func noteRequest(to shop: String, retryAfter: Int?) async throws {
    guard interval > 0 || retryAfter != nil else { return }
    try await db.execute(
      """
      UPDATE shop SET
        next_request_at = greatest(next_request_at,
        clock_timestamp() + \(interval) * interval '1 second'),
        closed_until = greatest(closed_until, \(retryAfter.map { clock.now + Double($0) }))
      WHERE name = \(shop)
      """
    )
  }

  /// Checks that were under way when a pause began do not lengthen it.
  func pause(_ shop: String, seconds: TimeInterval) async throws {
    let now = clock.now
    try await db.execute(
      """
      UPDATE shop SET paused_until = \(now + seconds), blocks = blocks + 1
      WHERE name = \(shop) AND paused_until <= \(now)
      """
    )
  }

  /// Ends Magpie's own pause. A time that the shop named stands.
  func endPause(of shop: String) async throws {
    try await db.execute(
      "UPDATE shop SET paused_until = '-infinity', blocks = 0 WHERE name = \(shop)"
    )
  }
}
