import API
import Accounts
import Database
import Foundation
import Runtime
import Service

/// The match screens. They read the database alone, so no number of watchers costs a request to the
/// source.
struct MatchHandlers: Sendable {
  private static let formLength = 5
  /// Many may watch one match, and not each of them needs a write.
  private static let secondsBetweenNotes: TimeInterval = 20

  let context: Context
  /// The names of those that are switched on.
  let sources: [String]

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(FootballMatchRoutes.events) { _ in EventStream(topics: ["football"]) }
    routes.on(FootballMatchRoutes.day) { call in
      let zone = try await zone(named: call.input.timeZone, of: call.caller?.id)
      return try await day(call.input.date ?? Day(context.clock.now, in: zone), in: zone)
    }
    routes.on(FootballMatchRoutes.list) { call in try await list(call.input, page: call.page) }
    routes.on(FootballMatchRoutes.report) { call in try await report(of: call.path) }
  }

  /// Without a time of its own, it gives that of the last answer. A `reference` tells which source
  /// is meant.
  func freshness(updatedAt: Date?, reference: String? = nil) async throws -> FootballFreshness {
    let reference = reference ?? ""
    let named = sources.filter { reference.hasPrefix("\($0):") }
    var freshness = try await PollLog(context: context).freshness(
      of: named.isEmpty ? sources : named
    )
    freshness.updatedAt = updatedAt ?? freshness.updatedAt
    return freshness
  }

  private func report(of id: FootballMatch.ID) async throws -> FootballReport {
    let match = try await StoredMatch.all(where: "game.id = \(id)", withDetails: true, in: db).first
      .orNotFound(.noSuchMatch)
    let details = match.details ?? MatchDetails()
    try await noteWatched([match])
    var report = FootballReport(
      match: match.shown(at: context.clock.now),
      events: details.events,
      homeLineUp: details.homeLineUp,
      awayLineUp: details.awayLineUp,
      statistics: details.statistics,
      venue: details.venue,
      forecast: match.forecast,
      providerChances: match.providerChances,
      bookmakerChances: match.odds?.chancesWithoutMargin,
      freshness: try await freshness(updatedAt: match.observedAt, reference: match.reference)
    )
    let home = match.homeID
    let away = match.awayID
    report.homeForm = try await results(before: match, where: "\(home) IN (home_id, away_id)")
    report.awayForm = try await results(before: match, where: "\(away) IN (home_id, away_id)")
    report.meetings = try await results(
      before: match,
      where: "(home_id, away_id) IN ((\(home), \(away)), (\(away), \(home)))"
    )
    return report
  }

  private func results(
    before match: StoredMatch,
    where condition: SQL
  ) async throws -> [FootballMatch] {
    let last: SQL = """
      SELECT id
      FROM football_match
      WHERE status = 'finished' AND kick_off < \(match.kickOff) AND \(condition)
      ORDER BY kick_off DESC LIMIT \(Self.formLength)
      """
    let matches = try await StoredMatch.all(where: "game.id IN (\(last))", in: db)
    return matches.reversed().map { match in match.shown(at: match.kickOff) }
  }

  private func zone(named name: String?, of user: User.ID?) async throws -> TimeZone {
    guard let name else {
      guard let user else { return .gmt }
      return try await db.user(user).zone
    }
    guard name.wholeMatch(of: /[A-Za-z][A-Za-z0-9_+\/-]{1,60}/) != nil,
      let zone = TimeZone(identifier: name)
    else {
      throw Problem.invalid(
        "timeZone",
        "must be an IANA name, such as Europe/Rome",
        .unknownTimeZone
      )
    }
    return zone
  }

  private func day(_ date: Day, in zone: TimeZone) async throws -> FootballDay {
    struct Neighbours: Decodable {
      let previous: Date?
      let next: Date?
    }
    _ = try date.year.checked("date", in: 1850...2200)
    let start = date.start(in: zone)
    let end = date.advanced(by: 1).start(in: zone)
    let matches = try await StoredMatch.all(
      where: "kick_off >= \(start) AND kick_off < \(end)",
      in: db
    )
    let around: Neighbours = try await db.one(
      """
      SELECT (SELECT max(kick_off) FROM football_match WHERE kick_off < \(start)) AS previous,
        (SELECT min(kick_off) FROM football_match WHERE kick_off >= \(end)) AS next
      """
    )
    try await noteWatched(matches)
    let byLeague = matches.sorted { one, other in
      (one.country ?? "", one.league) < (other.country ?? "", other.league)
    }
    // While matches are played, the day is only as fresh as the stalest of them.
    let stalestLive = matches.filter(\.play.isUnderWay).map(\.observedAt).min()
    let updatedAt = stalestLive ?? matches.map(\.observedAt).max()
    return FootballDay(
      date: date,
      matches: byLeague.map { $0.shown(at: context.clock.now) },
      previous: around.previous.map { Day($0, in: zone) },
      next: around.next.map { Day($0, in: zone) },
      freshness: try await freshness(updatedAt: updatedAt)
    )
  }

  private func list(
    _ query: FootballMatchQuery,
    page: PageRequest
  ) async throws -> Page<FootballMatch> {
    var conditions: [SQL] = ["true"]
    if let ids = query.ids { conditions.append("game.id = ANY(\(ids))") }
    if let team = query.teamId { conditions.append("(home_id = \(team) OR away_id = \(team))") }
    if let from = query.from {
      conditions.append("kick_off >= \(from)::timestamp AT TIME ZONE 'UTC'")
    }
    conditions.append(
      try page.afterCursor(
        SortKey<Date, FootballMatch.ID>.self,
        by: "kick_off, game.id",
        order: .forward
      )
    )
    let matches = try await StoredMatch.all(
      where: conditions.joined(separator: " AND "),
      limit: page.rowsToFetch,
      in: db
    )
    try await noteWatched(matches)
    return try page.page(
      matches,
      key: { SortKey($0.kickOff, $0.id) },
      item: { $0.shown(at: context.clock.now) }
    )
  }

  /// Skips locked rows, so that a reader never waits for a poll.
  private func noteWatched(_ matches: [StoredMatch]) async throws {
    let now = context.clock.now
    let kickOffs = (now - MatchState.longest)...(now + .minutes(2))
    let near = matches.filter { $0.play.status != .finished && kickOffs.contains($0.kickOff) }
    guard !near.isEmpty else { return }
    try await db.execute(
      """
      UPDATE football_match
      SET watched_at = \(now)
      WHERE id IN (
        SELECT id
        FROM football_match
        WHERE id = ANY(\(near.map(\.id)))
          AND coalesce(watched_at < \(now - Self.secondsBetweenNotes), true)
        FOR NO KEY UPDATE SKIP LOCKED
      )
      """
    )
  }
}
