import API
import Database
import Money
import Service

/// Which list an issue is on, and for an owned one what it cost and since when.
struct Holding: Payload {
  var kind: ComicHolding?
  var paid: Money?
  var acquiredOn: Day?

  /// A gift costs nothing, which is not the same as a price that is not known.
  func validated() throws -> Holding {
    guard kind == .owned else { return Holding(kind: kind) }
    if let paid, paid.amount != .zero { _ = try paid.checkedPositive("paid") }
    _ = try acquiredOn?.year.checked("acquiredOn", in: ComicFieldRules.years)
    return self
  }
}

extension ComicHolding: SQLValue {}

/// The SQL that tells which list an issue is on.
enum Holdings {
  /// An issue's own row decides, and without one its series' place on the pull list.
  static let kind: SQL = """
    CASE
    WHEN held.issue_id IS NOT NULL THEN held.kind
    WHEN issue.on_sale_date >= pull.pulled_since THEN 'pulled' END
    """
  static let cost: SQL = """
    coalesce(paid, cover_price) AS cost,
    coalesce(paid_currency, cover_price_currency) AS cost_currency
    """
  static let everyonesIssues = issues(where: "true")

  /// What `kind` needs, for a statement that has `issue`.
  static func joins(for user: User.ID) -> SQL {
    """
    LEFT JOIN comic_holding AS held ON held.issue_id = issue.id AND held.user_id = \(user)
    LEFT JOIN LATERAL (
      SELECT pulled_since
      FROM comic_follow
      WHERE series_id = issue.series_id AND user_id = \(user)
    ) AS pull ON true
    """
  }

  static func isOn(_ list: ComicHolding, of user: User.ID) -> SQL {
    "issue.id IN (\(issues(where: "user_id = \(user)"))) AND \(kind) = \(list)"
  }

  private static func issues(where condition: SQL) -> SQL {
    """
    SELECT issue_id
    FROM comic_holding
    WHERE kind IS NOT NULL AND \(condition)
    UNION
    SELECT id
    FROM comic_issue
    JOIN comic_follow USING (series_id)
    WHERE on_sale_date >= pulled_since AND \(condition)
    """
  }
}

extension LibraryEditor {
  /// Adds to what is known, and takes nothing back: an owned issue stays owned. True if anything
  /// was new.
  @discardableResult
  func hold(_ issue: ComicIssue.ID, as given: Holding) async throws -> Bool {
    let holding = try given.validated()
    guard holding.kind != nil else { return false }
    return try await tx.affectsRow(
      """
      \(insert(holding, of: issue))
      SET kind = excluded.kind,
        paid = coalesce(old.paid, excluded.paid),
        paid_currency = coalesce(old.paid_currency, excluded.paid_currency),
        acquired_on = coalesce(old.acquired_on, excluded.acquired_on)
      WHERE old.kind IS NULL
        OR (
          excluded.kind = 'owned'
          AND (
            old.kind <> 'owned'
            OR (old.paid IS NULL AND excluded.paid IS NOT NULL)
            OR (old.acquired_on IS NULL AND excluded.acquired_on IS NOT NULL)
          )
        )
      """
    )
  }

  func replaceHolding(of issue: ComicIssue.ID, with holding: Holding) async throws {
    try await tx.execute(
      """
      \(insert(holding.validated(), of: issue)) SET (kind, paid, paid_currency, acquired_on) =
        (excluded.kind, excluded.paid, excluded.paid_currency, excluded.acquired_on)
      """
    )
  }

  /// The series is followed already.
  func pull(_ series: ComicSeries.ID, since day: Day) async throws {
    try await tx.execute(
      """
      UPDATE comic_follow
      SET pulled_since = coalesce(pulled_since, \(day))
      WHERE user_id = \(user) AND series_id = \(series)
      """
    )
  }

  private func insert(_ holding: Holding, of issue: ComicIssue.ID) -> SQL {
    """
    INSERT INTO comic_holding AS old (user_id, issue_id, kind, paid, paid_currency, acquired_on)
    VALUES (
      \(user), \(issue), \(holding.kind), \(holding.paid?.amount), \(holding.paid?.currency),
      \(holding.acquiredOn)
    )
    ON CONFLICT (user_id, issue_id) DO UPDATE
    """
  }
}
