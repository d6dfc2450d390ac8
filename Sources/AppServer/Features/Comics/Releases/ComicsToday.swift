import API
import Accounts
import Database
import Localization
import Today

/// The unread issues of followed series that came out in the last two weeks.
struct ComicsToday: TodaySource {
  private static let daysBack = 14

  let db: Database

  func items(for user: User, on today: Day) async throws -> [TodayItem] {
    let isUnread: SQL =
      """
      NOT EXISTS (
        SELECT FROM comic_mark
        WHERE user_id = \(user.id) AND issue_id = issue.id AND is_read
      )
      """
    let releases = try await UpcomingIssue.all(
      on: today.advanced(by: -Self.daysBack)...today,
      where: "user_id = \(user.id) AND \(isUnread)",
      in: db
    )
    return try releases.map { release in
      TodayItem(
        id: "comic-\(release.id)",
        kind: .read,
        title: release.name,
        detail: release.title,
        date: release.onSaleDate,
        path: release.path,
        action: try TodayAction(
          title: LocalizedText("Mark read").text(in: user.locale),
          request: APIRequest(ComicReadingRoutes.read, release.id),
          undo: APIRequest(ComicReadingRoutes.unread, release.id)
        )
      )
    }
  }
}
