import API
import Database
import Service

/// What a user has read, and what comes next.
struct ReadingProgressHandlers: Sendable {
  let library: Library
  private var db: Database { library.db }

  func addRoutes(to routes: Router) {
    routes.on(ComicReadingRoutes.toRead) { call in
      try await toRead(for: library.view(for: call.user), window: OffsetPage(call.page))
    }
    routes.on(ComicReadingRoutes.read) { call in
      let view = try await library.view(for: call.user)
      _ = try await markRead(where: "issue.id = \(view.issue(call.path).id)", by: view)
      return try await view.issue(call.path)
    }
    routes.on(ComicReadingRoutes.readUpTo) { call in
      let view = try await library.view(for: call.user)
      let last = try await view.issue(call.path)
      let before: SQL =
        "position < (SELECT position FROM comic_issue WHERE id = \(last.id)) AND \(view.isOnSale)"
      return ComicIssueIds(
        issueIds: try await markRead(
          where: "series_id = \(last.seriesId) AND (issue.id = \(last.id) OR \(before))",
          by: view
        )
      )
    }
    routes.perform(ComicReadingRoutes.unread) { call in
      try await markUnread([library.view(for: call.user).issue(call.path).id], by: call.user)
    }
    routes.perform(ComicReadingRoutes.unreadMany) { call in
      try await markUnread(call.input.issueIds, by: call.user)
    }
    routes.on(ComicReadingRoutes.rate) { call in
      let view = try await library.view(for: call.user)
      try await db.execute(
        """
        INSERT INTO comic_mark (user_id, issue_id, is_read, read_on, rating)
        VALUES (
          \(view.user), \(view.issue(call.path).id), false, NULL,
          \(ComicFieldRules.rating(call.input.rating))
        )
        ON CONFLICT (user_id, issue_id)
        DO UPDATE SET rating = excluded.rating
        """
      )
      return try await view.issue(call.path)
    }
  }

  /// By title, so that a row stays under the finger that marks it. While a series' early issues are
  /// still to be fetched, its next one is not known.
  private func toRead(for view: LibraryView, window: OffsetPage) async throws -> Page<ComicToRead> {
    let next: SQL = """
      issue.id IN (
        SELECT (
          SELECT issue.id
          FROM comic_issue AS issue
          \(view.joinMarks)
          WHERE series_id = series.id AND is_read IS NOT TRUE AND \(view.isOnSale)
          ORDER BY position LIMIT 1
        )
        FROM comic_series AS series
        WHERE \(view.isFollowed) AND (has_all_issues OR NOT \(view.isSynced))
      )
      """
    let issues = try await view.issues(
      where: next,
      order: "title_key, year, series_id",
      window: window
    )
    let series = try await view.series(where: "series.id = ANY(\(issues.map(\.seriesId)))")
    let toRead = issues.compactMap { issue -> ComicToRead? in
      guard let own = series.first(where: { $0.id == issue.seriesId }) else { return nil }
      return ComicToRead(series: own, issue: issue)
    }
    return try window.page(toRead)
  }

  /// Gives those that were unread.
  private func markRead(where condition: SQL, by view: LibraryView) async throws -> [ComicIssue.ID]
  {
    try await db.rows(
      """
      INSERT INTO comic_mark AS old (user_id, issue_id, is_read, read_on)
      SELECT \(view.user), id, true, \(view.today)
      FROM comic_issue AS issue
      WHERE \(condition)
      ORDER BY id
      ON CONFLICT (user_id, issue_id)
      DO UPDATE SET is_read = true, read_on = excluded.read_on
      WHERE NOT old.is_read
      RETURNING issue_id
      """
    )
  }

  private func markUnread(_ issues: [ComicIssue.ID], by user: User.ID) async throws {
    try await db.execute(
      """
      UPDATE comic_mark
      SET is_read = false, read_on = NULL
      WHERE user_id = \(user) AND issue_id = ANY(\(issues))
      """
    )
  }
}
