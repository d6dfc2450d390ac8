import API
import Database
import Money
import Service

/// Replaces a user's own series with the catalogue's, issue by issue.
struct SeriesMatcher: Sendable {
  private struct Pair: Decodable {
    let ownID: ComicIssue.ID
    let otherID: ComicIssue.ID
    let isRead: Bool
    let readOn: Day?
    let rating: Double?
    let holding: ComicHolding?
    let paid: Money?
    let acquiredOn: Day?
  }

  let library: Library
  private var db: Database { library.db }

  func addRoutes(to routes: Router) {
    routes.on(ComicSeriesRoutes.match) { call in
      let view = try await library.view(for: call.user)
      let own = try await view.ownSeries(call.path)
      let other = call.input.seriesId
      let isComplete: Bool? = try await db.first(
        "SELECT has_all_issues FROM comic_series WHERE id = \(other) AND owner_id IS NULL"
      )
      guard let isComplete else {
        throw Problem.invalid(
          "seriesId",
          "must be a series of the catalogue",
          .seriesNotInCatalogue
        )
      }
      guard isComplete else {
        try await library.queue.enqueueSeries(other, priority: .asked, in: db)
        throw Problem(409, "still-fetching", .issuesStillFetching, retryAfter: 10)
      }
      return try await db.transaction { tx in
        try await match(own, to: other, for: view, with: LibraryEditor(user: view.user, tx: tx))
      }
    }
  }

  private func match(
    _ own: ComicSeries,
    to other: ComicSeries.ID,
    for view: LibraryView,
    with editor: LibraryEditor
  ) async throws -> ComicMatch {
    let tx = editor.tx
    // Issues without a number pair up by date. Where the catalogue has a number twice, the nearer
    // date wins.
    let pairs: [Pair] = try await tx.rows(
      """
      SELECT DISTINCT ON (issue.id) issue.id AS own_id, other.id AS other_id,
        is_read IS TRUE AS is_read, read_on, rating, held.kind AS holding, paid, paid_currency,
        acquired_on
      FROM comic_issue AS issue
      \(view.joinMarks)
      \(Holdings.joins(for: view.user))
      JOIN comic_issue AS other
        ON other.series_id = \(other)
          AND CASE
            WHEN issue.number_key = '' THEN other.on_sale_date = issue.on_sale_date
            ELSE other.number_key = issue.number_key END
      WHERE issue.series_id = \(own.id)
      ORDER BY issue.id, abs(other.on_sale_date - issue.on_sale_date), other.position
      """
    )
    for pair in pairs {
      try await editor.mark(pair.otherID, isRead: pair.isRead, on: pair.readOn, rating: pair.rating)
      try await tx.execute(
        """
        UPDATE comic_list_entry AS entry
        SET issue_id = \(pair.otherID)
        WHERE issue_id = \(pair.ownID)
          AND NOT EXISTS (
            SELECT FROM comic_list_entry
            WHERE list_id = entry.list_id AND issue_id = \(pair.otherID)
          )
        """
      )
      try await editor.hold(
        pair.otherID,
        as: Holding(kind: pair.holding, paid: pair.paid, acquiredOn: pair.acquiredOn)
      )
    }
    try await tx.execute("DELETE FROM comic_issue WHERE id = ANY(\(pairs.map(\.ownID)))")
    if own.isFollowed { try await editor.follow(other, queue: library.queue) }
    let pulledSince: Day? = try await tx.first(
      "SELECT pulled_since FROM comic_follow WHERE user_id = \(view.user) AND series_id = \(own.id)"
    )
    if let pulledSince { try await editor.pull(other, since: pulledSince) }
    let remaining: Int = try await tx.one(
      "SELECT count(*) FROM comic_issue WHERE series_id = \(own.id)"
    )
    if remaining == 0 { try await tx.execute("DELETE FROM comic_series WHERE id = \(own.id)") }
    try await tx.reorderIssues(of: own.id)
    return ComicMatch(matchedCount: pairs.count, remainingCount: remaining)
  }
}
