import API
import Database
import Foundation
import Service

/// Leagues, tables, and the teams that users follow.
struct Teams: Sendable {
  static let maximumFollows = 200

  private static let columns: SQL = "id, name, \(Crests.path(of: "football_team")) AS crest"

  private struct League: Decodable {
    let league: FootballLeague
    let standings: [FootballStanding]?
    let standingsAt: Date?
    let scorers: [FootballScorer]?
    let reference: String?
  }

  let matches: MatchHandlers

  private var db: Database { matches.context.db }

  func addRoutes(to routes: Router) {
    routes.on(FootballTeamRoutes.leagues) { call in
      try await call.page.slice(
        of: db.rows("SELECT id, name, country FROM football_league ORDER BY country, name")
      )
    }
    routes.on(FootballTeamRoutes.table) { call in try await table(of: call.path) }
    routes.on(FootballTeamRoutes.team) { call in try await team(call.path) }
    routes.on(FootballTeamRoutes.search) { call in
      let text = try (call.input.q ?? "").checked("q", length: 0...100)
      return try await call.page.slice(
        of: db.rows(
          """
          SELECT \(Self.columns)
          FROM football_team
          WHERE
            (
              strpos(lower(name), lower(\(text))) > 0
              OR strpos(key, \(TeamNames().key(of: text))) > 0
            )
            AND (
              id IN (SELECT home_id FROM football_match)
              OR id IN (SELECT away_id FROM football_match)
            )
          ORDER BY key
          """
        )
      )
    }
    routes.on(FootballTeamRoutes.followed) { call in
      try await call.page.slice(of: Self.followed(by: call.user, in: db))
    }
    routes.perform(FootballTeamRoutes.follow) { call in
      let user = try call.user
      let team = try await team(call.path)
      try await db.transaction { tx in try await Self.follow(team.id, as: user, in: tx) }
    }
    routes.perform(FootballTeamRoutes.unfollow) { call in
      try await db.execute(
        "DELETE FROM football_follow WHERE user_id = \(call.user) AND team_id = \(call.path)"
      )
    }
  }

  static func followed(by user: User.ID, in db: some SQLRunner) async throws -> [FootballTeam] {
    try await db.rows(
      """
      SELECT \(Self.columns)
      FROM football_team
      JOIN football_follow ON team_id = id
      WHERE user_id = \(user)
      ORDER BY key
      """
    )
  }

  static func follow(_ team: FootballTeam.ID, as user: User.ID, in tx: Transaction) async throws {
    try await tx.execute(
      """
      INSERT INTO football_follow (user_id, team_id)
      VALUES (\(user), \(team))
      ON CONFLICT DO NOTHING
      """
    )
    let count: Int = try await tx.one(
      "SELECT count(*) FROM football_follow WHERE user_id = \(user)"
    )
    guard count <= maximumFollows else {
      throw Problem(409, "too-many-teams", .tooManyTeams(limit: maximumFollows))
    }
  }

  private func team(_ id: FootballTeam.ID) async throws -> FootballTeam {
    try await db.first(
      "SELECT \(Self.columns) FROM football_team WHERE id = \(id)",
      as: FootballTeam.self
    ).orNotFound(.noSuchTeam)
  }

  private func table(of id: FootballLeague.ID) async throws -> FootballTable {
    let found = try await db.first(
      """
      SELECT id, name, country, standings, standings_at, scorers, reference
      FROM football_league
      WHERE id = \(id)
      """,
      as: League.self
    ).orNotFound(.noSuchLeague)
    if let rows = found.standings, !rows.isEmpty {
      var table = FootballTable(
        league: found.league,
        rows: rows,
        isComputed: false,
        freshness: try await matches.freshness(
          updatedAt: found.standingsAt,
          reference: found.reference
        )
      )
      table.scorers = found.scorers ?? []
      return table
    }
    let season = try await StoredMatch.all(
      where:
        """
        league_id = \(id)
        AND season = (SELECT max(season) FROM football_match WHERE league_id = \(id))
        """,
      in: db
    )
    return FootballTable(
      league: found.league,
      rows: FootballStanding.table(from: season.map { $0.shown(at: $0.kickOff) }),
      isComputed: true,
      freshness: try await matches.freshness(
        updatedAt: season.map(\.observedAt).max(),
        reference: season.last?.reference
      )
    )
  }
}
