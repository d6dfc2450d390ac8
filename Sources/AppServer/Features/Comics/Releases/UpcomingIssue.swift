import API
import Database

/// An issue of a followed series that goes on sale.
struct UpcomingIssue: Decodable {
  let userID: User.ID
  let id: ComicIssue.ID
  let seriesTitle: String
  let number: String?
  let title: String?
  let onSaleDate: Day

  var name: String { comicName(seriesTitle, number: number) }
  var path: String { "/comics/issues/\(id)" }

  static func all(
    on days: ClosedRange<Day>,
    where condition: SQL,
    in db: some SQLRunner
  ) async throws -> [UpcomingIssue] {
    try await db.rows(
      """
      SELECT user_id, issue.id, series.title AS series_title, number, issue.title, on_sale_date
      FROM comic_follow AS follow
      JOIN comic_series AS series ON series.id = follow.series_id
      JOIN comic_issue AS issue ON issue.series_id = series.id
      WHERE on_sale_date BETWEEN \(days.lowerBound) AND \(days.upperBound) AND \(condition)
      ORDER BY title_key, position
      """
    )
  }
}
