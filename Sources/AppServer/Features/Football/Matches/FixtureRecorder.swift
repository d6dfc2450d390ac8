import API
import Database
import Foundation
import Runtime
import Service

/// Writes down what sources and files tell, together with the alerts, settlements and forecasts
/// that follow.
struct FixtureRecorder: Sendable {
  /// Two reports of the same pairing this close in time are one match.
  private static let sameMatchWindow: TimeInterval = .hours(36)

  let context: Context
  let names: TeamNames
  let alerts: MatchAlerts
  let settlement: Settlement

  /// `asOf` is when the source was asked. Answers how many matches were new.
  @discardableResult
  func record(_ fixtures: [Fixture], asOf: Date, in tx: Transaction) async throws -> Int {
    try await tx.lock("football")
    let references = fixtures.compactMap(\.reference)
    let stored = try await StoredMatch.all(
      where: "game.reference = ANY(\(references))",
      withDetails: true,
      in: tx
    )
    var known = Dictionary(stored.map { ($0.reference, $0) }) { first, _ in first }
    let teams = try await register(fixtures, in: tx)
    var added = 0
    var changed = [FootballMatch.ID]()
    var confirmed = [FootballMatch.ID]()
    var leaguesToRefit: Set<FootballLeague.ID> = []
    for fixture in fixtures {
      guard let home = teams[fixture.home], let away = teams[fixture.away], home != away else {
        continue
      }
      var old = known.removeValue(forKey: fixture.reference)
      if old == nil { old = try await findStored(fixture, home, away, in: tx) }
      guard let old else {
        changed.append(try await insert(fixture, home, away, asOf: asOf, in: tx))
        leaguesToRefit.insert(fixture.league.id)
        added += 1
        continue
      }
      guard let next = Self.merging(fixture, into: old, asOf: asOf) else { continue }
      confirmed.append(old.id)
      let hasSameTeams = home == old.homeID && away == old.awayID
      let isSameFixture =
        hasSameTeams && next.reference == old.reference && next.kickOff == old.kickOff
      let isUnchanged = isSameFixture && next.play == old.play && next.details == old.details
      guard !isUnchanged else { continue }
      try await update(old, to: next, home, away, in: tx)
      changed.append(old.id)
      if next.play.status == .finished || !isSameFixture { leaguesToRefit.insert(old.leagueID) }
    }
    let now = context.clock.now
    try await tx.execute(
      "UPDATE football_match SET observed_at = \(asOf) WHERE id = ANY(\(confirmed))"
    )
    try await tx.execute(
      "UPDATE football_league SET last_result_at = \(now) WHERE id = ANY(\(Array(leaguesToRefit)))"
    )
    for league in leaguesToRefit { try await Forecasts.renew(league, now: now, in: tx) }
    guard !changed.isEmpty else { return 0 }
    try await settlement.settle(where: "match_ids && \(changed)", in: tx)
    try await tx.publishFootball()
    return added
  }

  /// Gives each name's team. Only a league's own source renames a team, because files abbreviate.
  func teams(
    named all: Set<String>,
    renaming: Bool,
    in tx: Transaction
  ) async throws -> [String: FootballTeam.ID] {
    let teams = all.sorted().map { (name: $0, key: names.key(of: $0)) }
    let ids = teams.map { FootballTeam.ID(derivedFrom: "team \($0.key)") }
    try await tx.execute(
      """
      INSERT INTO football_team (id, name, key)
      SELECT DISTINCT ON (id) *
      FROM unnest(\(ids), \(teams.map(\.name)), \(teams.map(\.key))) AS team (id, name, key)
      ON CONFLICT (id) DO UPDATE SET name = excluded.name
      WHERE \(renaming) AND football_team.name <> excluded.name
      """
    )
    return Dictionary(uniqueKeysWithValues: zip(teams.map(\.name), ids))
  }

  /// Nil when the report is stale. A file only adds to a result that a source has given.
  private static func merging(_ fixture: Fixture, into old: StoredMatch, asOf: Date) -> Fixture? {
    var next = fixture
    if fixture.reference == nil, old.reference != nil {
      next.reference = old.reference
      next.kickOff = old.kickOff
      next.round = old.round
      next.details = old.details ?? fixture.details
      if old.play.regular != nil { next.play = old.play }
    } else {
      // Stored times are rounded to the microsecond.
      guard asOf + 0.001 >= old.observedAt,
        let play = old.play.updated(by: fixture.play, isMoved: fixture.kickOff > old.kickOff)
      else { return nil }
      next.play = play
    }
    next.details.shots = fixture.details.shots ?? old.details?.shots
    next.details.shotsOnTarget = fixture.details.shotsOnTarget ?? old.details?.shotsOnTarget
    return next
  }

  private func register(
    _ fixtures: [Fixture],
    in tx: Transaction
  ) async throws -> [String: FootballTeam.ID] {
    for league in Set(fixtures.map(\.league)) {
      try await tx.execute(
        """
        INSERT INTO football_league (id, name, country, reference)
        VALUES (\(league.id), \(league.name), \(league.country), \(league.reference))
        ON CONFLICT (id) DO UPDATE SET reference = coalesce(
          excluded.reference, football_league.reference
        )
        """
      )
    }
    let teams = try await teams(
      named: Set(fixtures.flatMap { [$0.home, $0.away] }),
      renaming: fixtures.first?.league.reference != nil,
      in: tx
    )
    var crests: [FootballTeam.ID: String] = [:]
    for fixture in fixtures {
      if let team = teams[fixture.home], let crest = fixture.homeCrest { crests[team] = crest }
      if let team = teams[fixture.away], let crest = fixture.awayCrest { crests[team] = crest }
    }
    try await Crests.note(crests, in: tx)
    return teams
  }

  /// The same match, which may be stored from another source or a file. One with the fixture's own
  /// reference is preferred.
  private func findStored(
    _ fixture: Fixture,
    _ home: FootballTeam.ID,
    _ away: FootballTeam.ID,
    in tx: Transaction
  ) async throws -> StoredMatch? {
    let earliest = fixture.kickOff - Self.sameMatchWindow
    let latest = fixture.kickOff + Self.sameMatchWindow
    let isAtSameTime: SQL = "kick_off BETWEEN \(earliest) AND \(latest)"
    let isUntimedInSameRound: SQL = """
      play->>'isTimeOpen' = 'true'
      AND (league_id, season, round) = (\(fixture.league.id), \(fixture.season), \(fixture.round))
      """
    let candidates = try await StoredMatch.all(
      where: """
        game.reference = \(fixture.reference)
        OR (
          (home_id, away_id) = (\(home), \(away)) AND (\(isAtSameTime) OR \(isUntimedInSameRound))
        )
        """,
      withDetails: true,
      in: tx
    )
    return candidates.first { $0.reference == fixture.reference } ?? candidates.first
  }

  private func insert(
    _ fixture: Fixture,
    _ home: FootballTeam.ID,
    _ away: FootballTeam.ID,
    asOf: Date,
    in tx: Transaction
  ) async throws -> FootballMatch.ID {
    let id = fixture.reference.map(FootballMatch.ID.init(derivedFrom:)) ?? FootballMatch.ID()
    try await tx.execute(
      """
      INSERT INTO football_match (
        id, reference, league_id, home_id, away_id, kick_off, season, round, play, details,
        observed_at
      )
      VALUES (
        \(id), \(fixture.reference), \(fixture.league.id), \(home), \(away), \(fixture.kickOff),
        \(fixture.season), \(fixture.round), \(json: fixture.play), \(json: fixture.details),
        \(asOf)
      )
      ON CONFLICT (id) DO NOTHING
      """
    )
    return id
  }

  private func update(
    _ old: StoredMatch,
    to next: Fixture,
    _ home: FootballTeam.ID,
    _ away: FootballTeam.ID,
    in tx: Transaction
  ) async throws {
    try await tx.execute(
      """
      UPDATE football_match
      SET (reference, home_id, away_id, kick_off, round, play, details) = (
        \(next.reference), \(home), \(away), \(next.kickOff), \(next.round), \(json: next.play),
        \(json: next.details)
      )
      WHERE id = \(old.id)
      """
    )
    // After an outage, yesterday's goals are no news.
    guard context.clock.now < next.kickOff + MatchState.longest,
      let match = try await StoredMatch.all(where: "game.id = \(old.id)", in: tx).first
    else { return }
    try await alerts.announce(
      MatchChange.between(old.play, and: next.play, events: next.details.events),
      of: match,
      in: tx
    )
  }
}
