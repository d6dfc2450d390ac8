import API
import Accounts
import Agenda
import Database
import Localization

struct ReleaseAgenda: AgendaSource {
  let db: Database

  /// The id has no date in it, so a calendar moves a delayed issue and does not show it twice.
  func items(for user: User, on days: ClosedRange<Day>) async throws -> [AgendaItem] {
    let issues = try await UpcomingIssue.all(on: days, where: "user_id = \(user.id)", in: db)
    return issues.map { issue in
      AgendaItem(
        id: "comic-release-\(issue.id)",
        kind: "comic-release",
        title: LocalizedText("{name} comes out", ["name": issue.name]).text(in: user.locale),
        detail: issue.title,
        date: issue.onSaleDate,
        path: issue.path
      )
    }
  }
}
