import Database
import Foundation
import Runtime

/// Notices that the clock jumped ahead and has been put right, and has the modules mend what it
/// dated meanwhile.
public struct ClockWatch: Sendable {
  public static let migrations = [
    Migration(
      "clock",
      1,
      """
      -- The latest time seen, and the last gap of over a day before it.
      CREATE TABLE clock_mark (seen_at timestamptz NOT NULL, jumped_from timestamptz NOT NULL, jumped_to timestamptz NOT NULL);
      INSERT INTO clock_mark (seen_at, jumped_from, jumped_to) VALUES (now(), now(), now());
      """
    )
  ]

  private let context: Context
  private let registry: Registry

  public init(context: Context, registry: Registry) {
    self.context = context
    self.registry = registry
  }

  public func look() async throws {
    let now = context.clock.now
    // A clock that is behind, as on a machine that has lost its time, must not rewrite what is
    // right.
    let hasComeBack: Bool = try await context.db.one(
      """
      SELECT \(now) BETWEEN jumped_from AND jumped_to - interval '1 hour'
        AND seen_at < jumped_to + interval '30 days'
      FROM clock_mark
      """
    )
    if hasComeBack {
      context.log.warning("The clock was ahead; mending what it dated")
      for repair in registry.clockRepairs.all { try await repair(now) }
      try await context.db.execute(
        "UPDATE clock_mark SET seen_at = \(now), jumped_from = \(now), jumped_to = \(now)"
      )
    }
    try await context.db.execute(
      """
      UPDATE clock_mark SET seen_at = \(now),
        jumped_from = CASE WHEN seen_at < \(now - .days(1)) THEN seen_at ELSE jumped_from END,
        jumped_to = CASE WHEN seen_at < \(now - .days(1)) THEN \(now) ELSE jumped_to END
      WHERE seen_at < \(now)
      """
    )
  }

  /// Until the task is cancelled. A server must start, and go on, although this cannot write.
  public func keepLooking() async {
    await repeating(every: .seconds(60)) {
      do { try await look() } catch {
        if !Task.isCancelled {
          context.log.warning("The clock could not be checked", ["error": "\(error)"])
        }
      }
    }
  }
}
