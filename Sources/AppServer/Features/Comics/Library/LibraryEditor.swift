import API
import Database
import Money
import Service

/// What one user changes, within a transaction.
struct LibraryEditor {
  static let mostIssues = 5000
  private static let mostSeries = 5000

  let user: User.ID
  let tx: Transaction

  /// A user's changes take turns, so that counts hold and nothing is added twice.
  init(user: User.ID, tx: Transaction) async throws {
    self.user = user
    self.tx = tx
    try await tx.lock("comics of \(user)")
  }

  func addSeries(
    _ new: NewComicSeries,
    volume: Int? = nil,
    runKey: String? = nil
  ) async throws -> ComicSeries.ID {
    let series = try ComicFieldRules.series(new)
    let count: Int = try await tx.one("SELECT count(*) FROM comic_series WHERE owner_id = \(user)")
    guard count < Self.mostSeries else {
      throw Problem(409, "too-many", .tooManySeries(limit: Self.mostSeries))
    }
    return try await tx.one(
      """
      INSERT INTO comic_series (
        owner_id, title, year, end_year, volume, publisher, description, has_all_issues, run_key
      )
      VALUES (
        \(user), \(series.title), \(series.year), \(series.endYear),
        \(volume?.checked("volume", in: 0...9999)), \(series.publisher), \(series.description),
        true, \(runKey?.checked("runKey", length: 1...100))
      )
      RETURNING id
      """
    )
  }

  /// Call `reorderIssues` afterwards.
  @discardableResult
  func addIssues(_ new: [NewComicIssue], to series: ComicSeries.ID) async throws -> [ComicIssue.ID]
  {
    let existing: Int = try await tx.one(
      "SELECT coalesce(max(position) + 1, 0) FROM comic_issue WHERE series_id = \(series)"
    )
    guard existing + new.count <= Self.mostIssues else {
      throw Problem.invalid(
        "issues",
        "may be \(Self.mostIssues) at most in one series",
        .tooManyIssuesInSeries(limit: Self.mostIssues)
      )
    }
    let issues = try new.enumerated().map { index, issue in
      try ComicFieldRules.issue(issue, at: "issues[\(index)].")
    }
    let ids = issues.map { _ in ComicIssue.ID() }
    try await tx.execute(
      """
      INSERT INTO comic_issue (
        series_id, id, number, number_key, on_sale_date, title, description, position, cover_price,
        cover_price_currency
      )
      SELECT \(series), *
      FROM unnest(
        \(ids), \(issues.map(\.number)), \(issues.map { IssueNumber($0.number).key }),
        \(issues.map(\.onSaleDate)), \(issues.map(\.title)), \(issues.map(\.description)),
        \(issues.indices.map { $0 + existing }), \(issues.map(\.coverPrice?.amount)),
        \(issues.map(\.coverPrice?.currency))
      )
      """
    )
    return ids
  }

  /// False if the issue has one already, or is the catalogue's.
  @discardableResult
  func addCoverPrice(_ given: Money, to issue: ComicIssue.ID) async throws -> Bool {
    let price = try given.checkedPositive("coverPrice")
    return try await tx.affectsRow(
      """
      UPDATE comic_issue
      SET cover_price = \(price.amount), cover_price_currency = \(price.currency)
      WHERE id = \(issue)
        AND cover_price IS NULL
        AND series_id IN (SELECT id FROM comic_series WHERE owner_id = \(user))
      """
    )
  }

  @discardableResult
  func follow(_ series: ComicSeries.ID, queue: SyncQueue) async throws -> Bool {
    try await queue.enqueueSeries(series, priority: .first, in: tx)
    return try await tx.affectsRow(
      """
      INSERT INTO comic_follow (user_id, series_id)
      SELECT \(user), id
      FROM comic_series
      WHERE id = \(series)
      ON CONFLICT DO NOTHING
      """
    )
  }

  /// Adds to what is known, and takes nothing back. True if anything was new.
  @discardableResult
  func mark(
    _ issue: ComicIssue.ID,
    isRead: Bool,
    on day: Day? = nil,
    rating: Double? = nil
  ) async throws -> Bool {
    guard isRead || rating != nil else { return false }
    return try await tx.affectsRow(
      """
      INSERT INTO comic_mark AS old (user_id, issue_id, is_read, read_on, rating)
      VALUES (
        \(user), \(issue), \(isRead), \(isRead ? day : nil), \(ComicFieldRules.rating(rating))
      )
      ON CONFLICT (user_id, issue_id)
      DO UPDATE SET
        is_read = old.is_read OR excluded.is_read,
        read_on = coalesce(old.read_on, excluded.read_on),
        rating = coalesce(old.rating, excluded.rating)
      WHERE excluded.is_read > old.is_read OR (old.rating IS NULL AND excluded.rating IS NOT NULL)
      """
    )
  }
}

extension Transaction {
  func reorderIssues(of series: ComicSeries.ID) async throws {
    let issues: [ReadingOrder.Issue] = try await rows(
      """
      SELECT id, number, on_sale_date, cover_date
      FROM comic_issue
      WHERE series_id = \(series)
      ORDER BY position, id
      """
    )
    try await execute(
      """
      UPDATE comic_issue
      SET position = place - 1
      FROM unnest(\(ReadingOrder.sorted(issues))) WITH ORDINALITY AS new (id, place)
      WHERE comic_issue.id = new.id AND position <> place - 1
      """
    )
  }
}
