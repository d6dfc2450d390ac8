import API
import Database
import Foundation
import Money
import Runtime
import Service

/// Puts one source's replies into the catalogue.
struct CatalogueWriter {
  /// What a list tells of an issue.
  struct ListedIssue {
    let id: Int
    let number: String?
    let onSaleDate: Day?
    let coverDate: Day?
    let image: String?
  }

  /// What only its own page tells.
  struct IssueDetails {
    let title: String?
    let description: String?
    let creators: [ComicCreator]
    let url: String?
    let coverPrice: Money?
  }

  let source: ComicSource
  let queue: SyncQueue
  let tx: Transaction

  private var idColumn: SQL { source.idColumn }

  /// True if there is a further page.
  func store(_ body: Data, for request: SyncRequest) async throws -> Bool {
    source == .gcd
      ? try await store(fromGCD: body, for: request)
      : try await store(fromMetron: body, for: request)
  }

  /// A delayed or withdrawn issue just drops out of a list, so each one that was not seen is asked
  /// for by itself.
  func finish(_ request: SyncRequest, wasFound: Bool) async throws {
    let listed: SQL
    switch request.kind {
    case .issue where !wasFound: return try await withdraw(Int(request.subject))
    case .issue, .series, .search, .publisher: return
    case .releases:
      let days = request.subject.split(separator: " ").map { Day(String($0)) }
      listed = "on_sale_date BETWEEN \(days[0]) AND \(days[1])"
    case .issues:
      try await tx.execute(
        "UPDATE comic_series SET has_all_issues = true WHERE \(idColumn) = \(Int(request.subject))"
      )
      listed =
        "series_id = (SELECT id FROM comic_series WHERE \(idColumn) = \(Int(request.subject)))"
    }
    guard wasFound else { return }
    let missing: [String] = try await tx.rows(
      """
      SELECT \(idColumn)::text
      FROM comic_issue
      WHERE \(idColumn) IS NOT NULL AND \(listed) AND seen_at < \(request.askedAt)
      """
    )
    try await queue.enqueue(.issue, missing, from: source, priority: .upkeep, freshDays: 0, in: tx)
  }

  func save(_ issue: ListedIssue, in series: ComicSeries.ID) async throws {
    try await tx.execute(
      """
      DELETE FROM picture
      WHERE id = (
        SELECT cover_id
        FROM comic_issue
        WHERE \(idColumn) = \(issue.id) AND image_url <> \(issue.image)
      )
      """
    )
    try await tx.execute(
      """
      INSERT INTO comic_issue (
        series_id, \(idColumn), number, number_key, on_sale_date, cover_date, image_url, seen_at
      )
      VALUES (
        \(series), \(issue.id), nullif(\(issue.number), ''), \(IssueNumber(issue.number).key),
        \(issue.onSaleDate), \(issue.coverDate), \(issue.image), \(queue.clock.now)
      )
      ON CONFLICT (\(idColumn)) DO UPDATE SET (
        series_id, number, number_key, on_sale_date, cover_date, image_url, seen_at
      ) = (
        excluded.series_id, excluded.number, excluded.number_key, excluded.on_sale_date,
        excluded.cover_date, excluded.image_url, excluded.seen_at
      )
      """
    )
  }

  func save(_ details: IssueDetails, ofIssue id: Int) async throws {
    let price = details.coverPrice.flatMap { try? $0.checkedPositive("price") }
    try await tx.execute(
      """
      UPDATE comic_issue
      SET title = nullif(\(details.title), ''),
        description = nullif(\(details.description), ''),
        creators = \(json: details.creators),
        source_url = \(details.url),
        cover_price = \(price?.amount),
        cover_price_currency = \(price?.currency)
      WHERE \(idColumn) = \(id)
      """
    )
  }

  /// What someone has read, rated, listed or collected stays, but is no longer to come.
  private func withdraw(_ id: Int?) async throws {
    let series: ComicSeries.ID? = try await tx.first(
      """
      UPDATE comic_issue
      SET seen_at = NULL,
        on_sale_date = CASE
          WHEN on_sale_date < \(Day(queue.clock.now, in: .gmt)) THEN on_sale_date END
      WHERE \(idColumn) = \(id)
      RETURNING series_id
      """
    )
    try await tx.execute(
      """
      DELETE FROM comic_issue AS issue
      WHERE \(idColumn) = \(id)
        AND NOT EXISTS (SELECT FROM comic_mark WHERE issue_id = issue.id)
        AND NOT EXISTS (SELECT FROM comic_list_entry WHERE issue_id = issue.id)
        AND NOT EXISTS (SELECT FROM comic_holding WHERE issue_id = issue.id AND kind IS NOT NULL)
      """
    )
    if let series { try await tx.reorderIssues(of: series) }
  }
}
