import API
import Database
import Foundation
import Runtime

/// When a history is checked next, which is how each shop's budget goes to what matters.
struct CheckSchedule: Sendable {
  /// What those who follow a history ask of it.
  struct Demand: Decodable, Sendable {
    /// Someone tracks it at the usual interval, compares it, or can still return it.
    var isWatched = false
    /// The shortest interval that any tracker asked for.
    var wantedMinutes: Int?
  }

  /// Under `Span.longestGap`, so that a product checked on time has no gaps.
  static let longest: TimeInterval = .days(2)
  private static let longestWhenGone: TimeInterval = .days(7)
  private static let soon: TimeInterval = 300

  let usual: TimeInterval
  let shortest: TimeInterval

  var shortestMinutes: Int { max(1, Int((shortest / 60).rounded(.up))) }

  func nextCheck(after check: PriceHistory.CheckState, demand: Demand) -> Date {
    guard let since = check.waitingSince else { return check.nextCheckAt }
    let doubling = Double(1 << min(max(check.failures - 1, 0), 16))
    // Someone is waiting for a first price, so the first retries come soon.
    guard check.readAt != nil else { return since + min(Self.soon * doubling, Self.longest) }
    let isVolatile = check.volatileUntil.map { $0 > since } ?? false
    let healthy = healthyInterval(demand: demand, isVolatile: isVolatile)
    if check.status.isGone { return since + min(healthy * 2 * doubling, Self.longestWhenGone) }
    let backedOff = min(healthy * doubling, max(Self.longest, usual))
    return since + (check.held == nil ? backedOff : min(Self.soon * doubling, backedOff))
  }

  private func healthyInterval(demand: Demand, isVolatile: Bool) -> TimeInterval {
    var intervals: [TimeInterval] = []
    if let minutes = demand.wantedMinutes { intervals.append(max(Double(minutes) * 60, shortest)) }
    if demand.isWatched {
      intervals.append(isVolatile ? max(usual / 2, min(shortest, usual)) : usual)
    }
    return intervals.min() ?? usual * 4
  }
}

extension CheckSchedule {
  /// Sets the next check of each, by what its followers ask now.
  func plan(
    _ histories: [PriceHistory],
    now: Date,
    in db: some SQLRunner
  ) async throws -> [PriceHistory] {
    // Two forms, so that an own history finds its one user by index, among many trackers.
    let own = Self.demand(of: "user_id = history.owner", now: now)
    let shared = Self.demand(
      of: HistoryTable.followsPublic("user_id", of: "history.product"),
      now: now
    )
    let demands: [Demand] = try await db.rows(
      """
      SELECT demand.*
      FROM unnest(\(few: histories.map(\.product)), \(histories.map(\.owner)))
        WITH ORDINALITY AS history (product, owner, place),
      LATERAL (
        \(own) WHERE history.owner IS NOT NULL UNION ALL \(shared) WHERE history.owner IS NULL
      ) AS demand
      ORDER BY place
      """
    )
    return zip(histories, demands).map { history, demand in
      var planned = history
      planned.check.nextCheckAt = nextCheck(after: history.check, demand: demand)
      return planned
    }
  }

  private static func demand(of followers: SQL, now: Date) -> SQL {
    let concerns: SQL = "product_id = history.product AND \(followers)"
    return """
      SELECT (SELECT interval_minutes FROM tracking WHERE \(concerns) AND NOT paused
        AND interval_minutes IS NOT NULL
          ORDER BY interval_minutes LIMIT 1) AS wanted_minutes,
        EXISTS (SELECT FROM tracking WHERE \(concerns) AND NOT paused AND interval_minutes IS NULL
          OFFSET 0)
          OR EXISTS (SELECT FROM comparison_member JOIN comparison ON comparison.id = comparison_id
          WHERE \(concerns) OFFSET 0)
          OR EXISTS (SELECT FROM purchase WHERE \(concerns)
          AND return_until >= \(now - .days(1))::date OFFSET 0) AS is_watched
      """
  }
}
