import Database
import Foundation
import Runtime
import Service

/// Decides what to ask the source of matches.
struct MatchPolling: Sendable {
  private struct League: Decodable {
    let code: String
    let hasNewResults: Bool
  }

  /// An open screen reloads every minute.
  private static let watchLasts: TimeInterval = 150

  let context: Context
  let source: any MatchSource

  private var prefix: String { source.provider.name + ":" }

  func livePolls() async throws -> [Poll] {
    let now = context.clock.now
    let matches: [LiveMatch] = try await context.db.rows(
      """
      SELECT details->>'page' AS page, kick_off,
        coalesce(watched_at > \(now - Self.watchLasts), false)
          OR EXISTS (SELECT FROM football_follow WHERE team_id IN (home_id, away_id))
          OR EXISTS (SELECT FROM football_ticket WHERE match_ids @> ARRAY[game.id]) AS is_wanted
      FROM football_match AS game
      WHERE \(SQL.inPlay(at: now)) AND starts_with(reference, \(prefix))
      """
    )
    return matches.isEmpty ? [] : source.live(matches, now: now)
  }

  func routinePolls() async throws -> [Poll] {
    let now = context.clock.now
    let leagues: [League] = try await context.db.rows(
      """
      SELECT substr(reference, \(prefix.count + 1)::integer) AS code,
        coalesce(last_result_at > standings_at, true) AS has_new_results
      FROM football_league
      WHERE starts_with(reference, \(prefix))
        AND EXISTS (
          SELECT FROM football_match
          WHERE league_id = football_league.id AND kick_off > \(now - .days(90))
        )
      ORDER BY standings_at NULLS FIRST
      """
    )
    let tables = leagues.flatMap { league in
      source.tables(of: league.code, now: now).map { poll in
        var poll = poll
        if league.hasNewResults { poll.interval = .minutes(10) }
        return poll
      }
    }
    return source.routine(now: now, leagues: leagues.map(\.code)) + tables
  }
}
