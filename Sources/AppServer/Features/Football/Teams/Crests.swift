import API
import Database
import Jobs
import Media
import Service

/// Fetches each team's crest once, so that no source sees who is browsing.
struct Crests: Sendable {
  static let job = JobKind<FootballTeam.ID>("football-crest", attempts: 3)

  let db: Database
  let media: Media

  /// For a row of `football_team` that a statement calls `team`.
  static func path(of team: SQL) -> SQL { "\(RouteInfo.prefix + "/media/") || \(team).crest_id" }

  static func note(_ addresses: [FootballTeam.ID: String], in tx: Transaction) async throws {
    let changed: [FootballTeam.ID] = try await tx.rows(
      """
      UPDATE football_team
      SET crest_url = given.url
      FROM unnest(\(addresses.map(\.key)), \(addresses.map(\.value))) AS given (id, url)
      WHERE football_team.id = given.id
        AND crest_id IS NULL
        AND crest_url IS DISTINCT FROM given.url
      RETURNING given.id
      """
    )
    for team in changed { try await job.enqueue(team, key: team.description, in: tx) }
  }

  func fetch(_ job: Job<FootballTeam.ID>) async throws {
    let url: String? = try await db.first(
      "SELECT crest_url FROM football_team WHERE id = \(job.work)"
    )
    guard let url else { return }
    do {
      let picture = try await media.fetch(url, as: .fitting(128))
      try await db.execute("UPDATE football_team SET crest_id = \(picture) WHERE id = \(job.work)")
    } catch  where job.isLastAttempt || (error as? Problem)?.status == 422 {
      // A crest that is missing, or an SVG, leaves the team its initials.
    }
  }
}
