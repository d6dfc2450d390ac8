import API
import Database
import Foundation

extension CatalogueWriter {
  func store(fromMetron body: Data, for request: SyncRequest) async throws -> Bool {
    switch request.kind {
    case .series:
      let series: MetronSeries = try body.catalogueReply()
      _ = try await save(series, title: series.title)
      return false
    case .search:
      let page: CataloguePage<MetronSeries> = try body.catalogueReply()
      for series in page.results { _ = try await save(series, title: series.title) }
      return page.next != nil
    case .publisher:
      return false
    case .issue:
      try await save([body.catalogueReply()], for: request)
      return false
    case .releases, .issues:
      let page: CataloguePage<MetronIssue> = try body.catalogueReply()
      try await save(page.results, for: request)
      return page.next != nil
    }
  }

  private func save(_ series: MetronSeries, title: String?) async throws -> ComicSeries.ID? {
    guard let id = series.id, let title else { return nil }
    return try await tx.one(
      """
      INSERT INTO comic_series AS old (
        metron_id, title, year, end_year, volume, publisher, description, source_url, is_ongoing,
        announced_count
      )
      VALUES (
        \(id), \(title), \(series.yearBegan), \(series.yearEnd), \(series.volume),
        \(series.publisher?.name), nullif(\(series.desc), ''), \(series.resourceUrl),
        \(series.isOngoing ?? true), \(series.issueCount ?? 0)
      )
      ON CONFLICT (metron_id) DO UPDATE SET
        title = CASE WHEN \(series.status != nil) THEN excluded.title ELSE old.title END,
        end_year = CASE WHEN \(series.status != nil) THEN excluded.end_year ELSE old.end_year END,
        year = coalesce(excluded.year, old.year),
        volume = coalesce(excluded.volume, old.volume),
        publisher = coalesce(excluded.publisher, old.publisher),
        description = coalesce(excluded.description, old.description),
        source_url = coalesce(excluded.source_url, old.source_url),
        is_ongoing = coalesce(\(series.isOngoing), old.is_ongoing),
        announced_count = coalesce(\(series.issueCount), old.announced_count)
      RETURNING id
      """
    )
  }

  /// A row of a list may not say which series it is in. Then only what is beyond doubt will do.
  private func series(
    of issue: MetronIssue,
    for request: SyncRequest
  ) async throws -> ComicSeries.ID? {
    var series = issue.series
    series.publisher = issue.publisher ?? series.publisher
    if let id = try await save(series, title: issue.seriesTitle) { return id }
    if request.kind == .issues {
      return try await tx.first(
        "SELECT id FROM comic_series WHERE metron_id = \(Int(request.subject))"
      )
    }
    if let id: ComicSeries.ID = try await tx.first(
      "SELECT series_id FROM comic_issue WHERE metron_id = \(issue.id)"
    ) {
      return id
    }
    let namesakes: [ComicSeries.ID] = try await tx.rows(
      """
      SELECT id
      FROM comic_series
      WHERE owner_id IS NULL
        AND title_key = comic_title_key(\(issue.seriesTitle))
        AND year = \(series.yearBegan)
        AND volume = \(series.volume)
      """
    )
    return namesakes.count == 1 ? namesakes[0] : nil
  }

  private func save(_ issues: [MetronIssue], for request: SyncRequest) async throws {
    // An issue that has moved leaves a gap in its old series.
    var touched = Set<ComicSeries.ID>(
      try await tx.rows(
        "SELECT series_id FROM comic_issue WHERE metron_id = ANY(\(issues.map(\.id)))"
      )
    )
    var unplaced: [String] = []
    for issue in issues {
      guard let series = try await series(of: issue, for: request) else {
        unplaced.append("\(issue.id)")
        continue
      }
      touched.insert(series)
      try await save(issue.listed, in: series)
      if request.kind == .issue { try await save(issue.details, ofIssue: issue.id) }
    }
    for series in touched { try await tx.reorderIssues(of: series) }
    guard request.kind == .releases else { return }
    try await queue.enqueue(.issue, unplaced, from: source, priority: .upkeep, freshDays: 1, in: tx)
    let withoutPublisher: [String] = try await tx.rows(
      """
      SELECT metron_id::text
      FROM comic_series
      WHERE id = ANY(\(Array(touched))) AND publisher IS NULL
      """
    )
    try await queue.enqueue(
      .series,
      withoutPublisher,
      from: source,
      priority: .upkeep,
      freshDays: 1,
      in: tx
    )
  }
}
