import API
import Database
import Service

struct StatisticsHandlers: Sendable {
  let library: Library

  func addRoutes(to routes: Router) {
    routes.on(ComicReadingRoutes.statistics) { call in
      let view = try await library.view(for: call.user)
      let db: Database = library.db
      let read: SQL = "mark.user_id = \(view.user) AND is_read"
      let lastTwelveMonths = (-11...0).map { view.today.firstOfMonth.adding(months: $0) }
      return try await ComicStatistics(
        seriesFollowed: db.one("SELECT count(*) FROM comic_follow WHERE user_id = \(view.user)"),
        seriesFinished: db.one(
          """
          SELECT count(*)
          FROM comic_series AS series
          WHERE
            id IN (
              SELECT series_id
              FROM comic_mark AS mark
              JOIN comic_issue ON comic_issue.id = issue_id
              WHERE \(read)
            )
            AND has_all_issues
            AND NOT is_ongoing
            AND NOT EXISTS (
              SELECT FROM comic_issue AS issue
              \(view.joinMarks)
              WHERE series_id = series.id AND is_read IS NOT TRUE
            )
          """
        ),
        issuesRead: db.one("SELECT count(*) FROM comic_mark AS mark WHERE \(read)"),
        months: db.rows(
          """
          SELECT first_day, count(issue_id) AS issues_read
          FROM unnest(\(lastTwelveMonths)) AS first_day
          LEFT JOIN comic_mark AS mark
            ON \(read) AND read_on >= first_day AND read_on < first_day + interval '1 month'
          GROUP BY first_day
          ORDER BY first_day
          """
        )
      )
    }
  }
}
