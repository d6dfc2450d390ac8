import API
import Accounts
import Agenda
import Database
import Foundation

struct FollowedMatches: AgendaSource {
  let db: Database

  func items(for user: User, on days: ClosedRange<Day>) async throws -> [AgendaItem] {
    let matches = try await StoredMatch.all(
      where: """
        kick_off::date BETWEEN \(days.lowerBound) - 2 AND \(days.upperBound) + 2 AND status NOT IN ('postponed', 'cancelled')
          AND game.id IN (SELECT football_match.id FROM football_follow JOIN football_match ON team_id = home_id OR team_id = away_id
            WHERE user_id = \(user.id))
        """, in: db)
    return matches.map {
      AgendaItem(
        id: "football-\($0.id)", kind: "football-match", title: "\($0.home) – \($0.away)", detail: $0.league,
        date: Day($0.kickOff, in: user.zone), startsAt: $0.kickOff, endsAt: $0.kickOff + 2 * 3600, path: $0.id.matchPath
      )
    }.filter { days.contains($0.date) }
  }
}
