import API
import Database
import Foundation
import Runtime
import Service

/// When each poll last ran, and what is left of each quota. It is in PostgreSQL, so it holds across
/// servers and restarts. Its table `football_errand` has one row for each poll.
struct PollLog: Sendable {
  struct State: Decodable {
    let doneAt: Date?
    /// Of the latest request.
    let failure: String?
  }

  private struct Entry: Decodable {
    let provider: String
    let name: String
    let triedAt: Date
    let failures: Int
  }

  let context: Context

  private var db: Database { context.db }

  func due(among polls: [Poll]) async throws -> [Poll] {
    guard !polls.isEmpty else { return [] }
    let entries: [Entry] = try await db.rows(
      """
      SELECT provider, name, tried_at, failures
      FROM football_errand
      WHERE name = ANY(\(polls.map(\.name)))
      """
    )
    return polls.filter { poll in
      let last = entries.first { $0.name == poll.name && $0.provider == poll.provider.name }
      guard let last else { return true }
      let pause = Self.pause(before: poll, afterFailures: last.failures)
      return context.clock.now >= last.triedAt + pause
    }
  }

  /// After a failure, it doubles from 30 seconds to an hour, or to five minutes for live scores.
  private static func pause(before poll: Poll, afterFailures failures: Int) -> TimeInterval {
    guard failures > 0 else { return poll.interval }
    let longest: TimeInterval = poll.isLive ? .minutes(5) : .hours(1)
    return min(30 * exp2(Double(failures - 1)), longest)
  }

  /// Counts the request, unless the provider is paused or its quota is used up.
  func begin(_ poll: Poll) async throws -> Bool {
    let provider = poll.provider
    let now = context.clock.now
    return try await db.transaction { tx in
      try await tx.lock("football \(provider.name)")
      return try await tx.affectsRow(
        """
        INSERT INTO football_request (provider, is_live, sent_at)
        SELECT \(provider.name), \(poll.isLive), \(now)
        FROM football_request
        WHERE provider = \(provider.name) AND sent_at > \(now - provider.window)
        HAVING count(*) < \(provider.quota)
          AND (
            \(poll.isLive)
            OR count(*) FILTER (WHERE NOT is_live) < \(provider.quota - provider.reservedForLive)
          )
          AND NOT EXISTS (
            SELECT FROM football_errand
            WHERE provider = \(provider.name) AND provider_paused_until > \(now)
          )
        """
      )
    }
  }

  func end(_ poll: Poll, begunAt: Date, failure: SourceFailure?, in db: some SQLRunner) async throws
  {
    let doneAt = failure == nil ? begunAt : nil
    let failures = failure == nil ? 0 : 1
    let message = failure?.description.tidied(limit: 300)
    let pausedUntil = failure?.pause.map { context.clock.now + $0 }
    try await db.execute(
      """
      INSERT INTO football_errand AS last (
        provider, name, tried_at, done_at, failures, failure, provider_paused_until
      )
      VALUES (
        \(poll.provider.name), \(poll.name), \(begunAt), \(doneAt), \(failures), \(message),
        \(pausedUntil)
      )
      ON CONFLICT (provider, name) DO UPDATE SET
        tried_at = excluded.tried_at,
        done_at = coalesce(excluded.done_at, last.done_at),
        failures = excluded.failures * (last.failures + 1),
        failure = excluded.failure,
        provider_paused_until = excluded.provider_paused_until
      """
    )
  }

  func state(where condition: SQL) async throws -> State {
    try await db.one(
      """
      SELECT max(done_at) AS done_at, (array_agg(failure ORDER BY tried_at DESC))[1] AS failure
      FROM football_errand
      WHERE \(condition)
      """
    )
  }

  /// Of several sources, one that fails is the one named. `polls` narrows them down.
  func freshness(of providers: [String], polls: SQL = "true") async throws -> FootballFreshness {
    var updatedAt: Date?
    var failing: String?
    for provider in providers {
      let state = try await state(where: "provider = \(provider) AND \(polls)")
      updatedAt = [updatedAt, state.doneAt].compactMap(\.self).max()
      if state.failure != nil { failing = failing ?? provider }
    }
    let all = providers.isEmpty ? nil : providers.joined(separator: ", ")
    return FootballFreshness(
      updatedAt: updatedAt,
      isFailing: failing != nil,
      source: failing ?? all
    )
  }

  func healthCheck(of providers: [String]) -> HealthCheck {
    HealthCheck("Football", needsDatabase: true) {
      for provider in providers {
        guard let failure = try await state(where: "provider = \(provider)").failure else {
          continue
        }
        return .warning(
          "\(provider): \(failure)",
          mend: "Check the source's key, leagues and address in docs/football.md."
        )
      }
      return .good("Matches and news come from \(providers.joined(separator: ", ")).")
    }
  }

  func prune() async throws {
    let now = context.clock.now
    try await db.execute("DELETE FROM football_request WHERE sent_at < \(now - .days(1))")
    try await db.execute("DELETE FROM football_errand WHERE tried_at < \(now - .days(60))")
    try await db.execute(
      """
      DELETE FROM football_goal_alert
      USING football_match
      WHERE id = match_id AND kick_off < \(now - MatchState.longest)
      """
    )
  }
}
