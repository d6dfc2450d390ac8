import API
import Database
import Service

struct Statistics: Sendable {
  let library: Library

  func addRoutes(to routes: Router) {
    routes.on(ComicReadingRoutes.statistics) { call in
      let reader = try await library.reader(call.user)
      let (db, read): (Database, SQL) = (library.db, "mark.user_id = \(reader.id) AND is_read")
      return try await ComicStatistics(
        seriesFollowed: db.one("SELECT count(*) FROM comic_follow WHERE user_id = \(reader.id)"),
        seriesFinished: db.one(
          """
          SELECT count(*) FROM comic_series AS series
          WHERE id IN (SELECT series_id FROM comic_mark AS mark JOIN comic_issue ON comic_issue.id = issue_id WHERE \(read))
            AND has_all_issues AND NOT is_ongoing
            AND NOT EXISTS (SELECT FROM comic_issue AS issue \(reader.marks) WHERE series_id = series.id AND is_read IS NOT TRUE)
          """),
        issuesRead: db.one("SELECT count(*) FROM comic_mark AS mark WHERE \(read)"),
        months: db.rows(
          """
          SELECT first_day, count(issue_id) AS issues_read
          FROM unnest(\((-11...0).map { reader.today.firstOfMonth.adding(months: $0) })) AS first_day
          LEFT JOIN comic_mark AS mark ON \(read) AND read_on >= first_day AND read_on < first_day + interval '1 month'
          GROUP BY first_day ORDER BY first_day
          """))
    }
  }
}
