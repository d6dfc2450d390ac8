import API
import Database
import Foundation

extension CatalogueWriter {
  func store(fromGCD body: Data, for request: SyncRequest) async throws -> Bool {
    let subject = Int(request.subject)
    switch request.kind {
    case .search:
      let page: CataloguePage<GCDSeries> = try body.catalogueReply()
      for series in page.results { try await save(series) }
      return page.next != nil
    case .series:
      try await save(body.catalogueReply() as GCDSeries)
      let unnamed: [String] = try await tx.rows(
        """
        SELECT gcd_publisher_id::text
        FROM comic_series
        WHERE gcd_id = \(subject) AND gcd_publisher_id IS NOT NULL AND publisher IS NULL
        """
      )
      try await queue.enqueue(
        .publisher,
        unnamed,
        from: source,
        priority: .upkeep,
        freshDays: 1,
        in: tx
      )
    case .publisher:
      let publisher: GCDPublisher = try body.catalogueReply()
      try await tx.execute(
        "UPDATE comic_series SET publisher = \(publisher.name) WHERE gcd_publisher_id = \(subject)"
      )
    case .issues:
      let page: CataloguePage<GCDIssue> = try body.catalogueReply()
      try await save(
        page.results.compactMap { row in row.issueId.map(row.listed) },
        inSeries: subject
      )
      return page.next != nil
    case .issue:
      let issue: GCDIssue = try body.catalogueReply()
      guard let subject else { break }
      try await save([issue.listed(as: subject)], inSeries: issue.series?.id)
      try await save(issue.details(as: subject), ofIssue: subject)
    case .releases:
      break
    }
    return false
  }

  /// A publisher's name takes a request of its own, so it is copied from another of its series
  /// where that has it.
  private func save(_ series: GCDSeries) async throws {
    let id = series.apiUrl.id
    try await tx.execute(
      """
      INSERT INTO comic_series (
        gcd_id, title, year, end_year, language, description, source_url, is_ongoing,
        announced_count, gcd_publisher_id, publisher
      )
      VALUES (
        \(id), \(series.name), \(series.yearBegan), \(series.yearEnded), \(series.language),
        nullif(\(series.notes), ''), \("https://www.comics.org/series/\(id)/"),
        \(series.yearEnded == nil), \(series.issueCount), \(series.publisher?.id),
        (SELECT max(publisher) FROM comic_series WHERE gcd_publisher_id = \(series.publisher?.id))
      )
      ON CONFLICT (gcd_id) DO UPDATE SET
        title = excluded.title,
        year = excluded.year,
        end_year = excluded.end_year,
        language = excluded.language,
        description = excluded.description,
        is_ongoing = excluded.is_ongoing,
        announced_count = excluded.announced_count,
        gcd_publisher_id = excluded.gcd_publisher_id,
        publisher = excluded.publisher
      """
    )
  }

  private func save(_ issues: [ListedIssue], inSeries gcdID: Int?) async throws {
    let series: ComicSeries.ID? = try await tx.first(
      "SELECT id FROM comic_series WHERE gcd_id = \(gcdID)"
    )
    guard let series else { return }
    // An issue that has moved leaves a gap in its old series.
    let former: [ComicSeries.ID] = try await tx.rows(
      "SELECT series_id FROM comic_issue WHERE gcd_id = ANY(\(issues.map(\.id)))"
    )
    for issue in issues { try await save(issue, in: series) }
    for touched in Set(former + [series]) { try await tx.reorderIssues(of: touched) }
  }
}
