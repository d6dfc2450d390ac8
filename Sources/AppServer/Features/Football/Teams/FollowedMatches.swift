import API
import Accounts
import Agenda
import Database
import Foundation
import Localization
import Runtime
import Today

struct FollowedMatches: AgendaSource, TodaySource {
  let db: Database

  func items(for user: User, on today: Day) async throws -> [TodayItem] {
    try await items(for: user, on: today...today).map { match in
      TodayItem(
        id: match.id,
        kind: .watch,
        title: match.title,
        detail: match.detail,
        startsAt: match.startsAt,
        path: match.path,
        action: TodayAction(
          title: LocalizedText("Follow live").text(in: user.locale),
          link: match.path
        )
      )
    }
  }

  func items(for user: User, on days: ClosedRange<Day>) async throws -> [AgendaItem] {
    let matches = try await StoredMatch.all(
      where: """
        kick_off::date BETWEEN \(days.lowerBound) - 2 AND \(days.upperBound) + 2
        AND status NOT IN ('postponed', 'cancelled')
        AND game.id IN (
          SELECT football_match.id
          FROM football_follow
          JOIN football_match ON team_id = home_id OR team_id = away_id
          WHERE user_id = \(user.id)
        )
        """,
      in: db
    )
    let items = matches.map { match in
      let start = match.play.isTimeOpen == true ? nil : match.kickOff
      return AgendaItem(
        id: "football-\(match.id)",
        kind: "football-match",
        title: "\(match.home) – \(match.away)",
        detail: match.league,
        date: Day(match.kickOff, in: user.zone),
        startsAt: start,
        endsAt: start.map { $0 + .hours(2) },
        path: match.id.matchPath
      )
    }
    return items.filter { days.contains($0.date) }
  }
}
