import API
import Accounts
import Database
import Runtime
import Service

/// One user's view. Conditions may name `series`, `issue`, `mark` and `held`. It asks the pool, so
/// it is not for transactions.
struct LibraryView: Sendable {
  let user: User.ID
  let today: Day
  let queue: SyncQueue
  let db: Database

  var isVisible: SQL { "(series.owner_id IS NULL OR series.owner_id = \(user))" }
  var isFollowed: SQL {
    "series.id IN (SELECT series_id FROM comic_follow WHERE user_id = \(user))"
  }
  var isOnSale: SQL { "coalesce(issue.on_sale_date, issue.cover_date, '-infinity') <= \(today)" }
  /// The series is that of a catalogue that is on.
  var isSynced: SQL { "coalesce(series.source IN \(queue.activeSources), false)" }
  var joinMarks: SQL {
    "LEFT JOIN comic_mark AS mark ON mark.issue_id = issue.id AND mark.user_id = \(user)"
  }

  func series(_ id: ComicSeries.ID) async throws -> ComicSeries {
    try await series(where: "series.id = \(id)").first.orNotFound(.noSuchSeries)
  }

  func issue(_ id: ComicIssue.ID) async throws -> ComicIssue {
    try await issues(where: "issue.id = \(id)").first.orNotFound(.noSuchIssue)
  }

  func series(
    where condition: SQL,
    order: SQL = "title_key, year",
    window: OffsetPage? = nil
  ) async throws -> [ComicSeries] {
    try await db.rows(
      """
      SELECT series.*, owner_id IS NOT NULL AS is_own, \(isFollowed) AS is_followed, read_count,
        series.id IN (
          SELECT series_id
          FROM comic_follow
          WHERE user_id = \(user) AND pulled_since IS NOT NULL
        ) AS is_pulled,
        greatest(known_count, CASE WHEN NOT has_all_issues THEN announced_count END) AS issue_count,
        (
          SELECT \(Self.coverURL)
          FROM comic_issue
          WHERE series_id = series.id AND cover_id IS NOT NULL
          ORDER BY position LIMIT 1
        ) AS cover_url,
        \(queue.isWaitingForIssues) AS is_fetching
      FROM
        (
          SELECT *
          FROM comic_series AS series
          WHERE \(isVisible) AND \(condition)
          ORDER BY \(order), id \(window?.clause ?? "")
        ) AS series,
        LATERAL (
          SELECT count(*) AS known_count, count(*) FILTER (WHERE is_read) AS read_count
          FROM comic_issue AS issue
          \(joinMarks)
          WHERE series_id = series.id
        ) AS counts
      ORDER BY \(order), id
      """
    )
  }

  /// Covers are fetched once someone has looked.
  func issues(
    where condition: SQL,
    order: SQL = "position",
    window: OffsetPage? = nil
  ) async throws -> [ComicIssue] {
    let issues: [ComicIssue] = try await db.rows(
      """
      SELECT issue.id, series_id, series.title AS series_title, year AS series_year, publisher,
        number, issue.title, on_sale_date, cover_date, \(Self.coverURL) AS cover_url,
        \(isOnSale) AS is_on_sale, owner_id IS NOT NULL AS is_own, \(isFollowed) AS is_followed,
        is_read IS TRUE AS is_read, read_on, rating, source, cover_price, cover_price_currency,
        \(Holdings.kind) AS holding, paid, paid_currency, acquired_on, NULL AS details,
        \(isSynced) AND image_url IS NOT NULL AND cover_id IS NULL AS is_fetching
      FROM comic_issue AS issue
      JOIN comic_series AS series ON series.id = series_id
      \(joinMarks)
      \(Holdings.joins(for: user))
      WHERE \(isVisible) AND \(condition)
      ORDER BY \(order), issue.id \(window?.clause ?? "")
      """
    )
    try await Covers.enqueue(issues.filter(\.isFetching).map(\.id), in: db)
    return issues
  }

  private static var coverURL: SQL { "\(RouteInfo.prefix + "/media/") || cover_id" }
}
