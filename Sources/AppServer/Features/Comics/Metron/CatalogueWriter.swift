import API
import Database
import Foundation
import Runtime

/// Puts Metron's replies into the catalogue.
struct CatalogueWriter {
  let queue: SyncQueue
  let tx: Transaction

  /// True if there is a further page.
  func store(_ body: Data, for request: SyncRequest) async throws -> Bool {
    switch request.kind {
    case .series:
      let series: MetronSeries = try body.metronReply()
      _ = try await save(series, title: series.title)
      return false
    case .search:
      let page: MetronPage<MetronSeries> = try body.metronReply()
      for series in page.results { _ = try await save(series, title: series.title) }
      return page.next != nil
    case .issue:
      try await save([body.metronReply()], for: request)
      return false
    case .releases, .issues:
      let page: MetronPage<MetronIssue> = try body.metronReply()
      try await save(page.results, for: request)
      return page.next != nil
    }
  }

  /// A delayed or withdrawn issue just drops out of a list, so each one that was not seen is asked for by itself.
  func finish(_ request: SyncRequest, wasFound: Bool) async throws {
    let listed: SQL
    switch request.kind {
    case .issue where !wasFound: return try await withdraw(Int(request.subject))
    case .issue, .series, .search: return
    case .releases:
      let days = request.subject.split(separator: " ").map { Day(String($0)) }
      listed = "on_sale_date BETWEEN \(days[0]) AND \(days[1])"
    case .issues:
      try await tx.execute("UPDATE comic_series SET has_all_issues = true WHERE metron_id = \(Int(request.subject))")
      listed = "series_id = (SELECT id FROM comic_series WHERE metron_id = \(Int(request.subject)))"
    }
    guard wasFound else { return }
    let missing: [String] = try await tx.rows(
      "SELECT metron_id::text FROM comic_issue WHERE \(listed) AND seen_at < \(request.askedAt)")
    try await queue.want(.issue, missing, priority: .upkeep, freshDays: 0, in: tx)
  }

  private func save(_ series: MetronSeries, title: String?) async throws -> ComicSeries.ID? {
    guard let id = series.id, let title else { return nil }
    return try await tx.one(
      """
      INSERT INTO comic_series AS old (metron_id, title, year, end_year, volume, publisher, description, source_url, is_ongoing, announced_count)
      VALUES (\(id), \(title), \(series.yearBegan), \(series.yearEnd), \(series.volume), \(series.publisher?.name),
        nullif(\(series.desc), ''), \(series.resourceUrl), \(series.isOngoing ?? true), \(series.issueCount ?? 0))
      ON CONFLICT (metron_id) DO UPDATE SET
        title = CASE WHEN \(series.status != nil) THEN excluded.title ELSE old.title END,
        end_year = CASE WHEN \(series.status != nil) THEN excluded.end_year ELSE old.end_year END,
        year = coalesce(excluded.year, old.year), volume = coalesce(excluded.volume, old.volume),
        publisher = coalesce(excluded.publisher, old.publisher), description = coalesce(excluded.description, old.description),
        source_url = coalesce(excluded.source_url, old.source_url), is_ongoing = coalesce(\(series.isOngoing), old.is_ongoing),
        announced_count = coalesce(\(series.issueCount), old.announced_count)
      RETURNING id
      """)
  }

  /// A row of a list may not say which series it is in. Then only what is beyond doubt will do.
  private func series(of issue: MetronIssue, for request: SyncRequest) async throws -> ComicSeries.ID? {
    var series = issue.series
    series.publisher = issue.publisher ?? series.publisher
    if let id = try await save(series, title: issue.seriesTitle) { return id }
    if request.kind == .issues {
      return try await tx.first("SELECT id FROM comic_series WHERE metron_id = \(Int(request.subject))")
    }
    if let id: ComicSeries.ID = try await tx.first("SELECT series_id FROM comic_issue WHERE metron_id = \(issue.id)") {
      return id
    }
    let namesakes: [ComicSeries.ID] = try await tx.rows(
      """
      SELECT id FROM comic_series WHERE owner_id IS NULL AND title_key = comic_title_key(\(issue.seriesTitle))
        AND year = \(series.yearBegan) AND volume = \(series.volume)
      """)
    return namesakes.count == 1 ? namesakes[0] : nil
  }

  private func save(_ issues: [MetronIssue], for request: SyncRequest) async throws {
    // An issue that has moved leaves a gap in its old series.
    var touched = Set<ComicSeries.ID>(
      try await tx.rows("SELECT series_id FROM comic_issue WHERE metron_id = ANY(\(issues.map(\.id)))"))
    var unplaced: [String] = []
    for issue in issues {
      guard let series = try await series(of: issue, for: request) else {
        unplaced.append("\(issue.id)")
        continue
      }
      touched.insert(series)
      try await save(issue, in: series, hasDetails: request.kind == .issue)
    }
    for series in touched { try await tx.reorderIssues(of: series) }
    guard request.kind == .releases else { return }
    try await queue.want(.issue, unplaced, priority: .upkeep, freshDays: 1, in: tx)
    let withoutPublisher: [String] = try await tx.rows(
      "SELECT metron_id::text FROM comic_series WHERE id = ANY(\(Array(touched))) AND publisher IS NULL")
    try await queue.want(.series, withoutPublisher, priority: .upkeep, freshDays: 1, in: tx)
  }

  private func save(_ issue: MetronIssue, in series: ComicSeries.ID, hasDetails: Bool) async throws {
    try await tx.execute(
      "DELETE FROM picture WHERE id = (SELECT cover_id FROM comic_issue WHERE metron_id = \(issue.id) AND image_url <> \(issue.image))"
    )
    try await tx.execute(
      """
      INSERT INTO comic_issue (series_id, metron_id, number, number_key, on_sale_date, cover_date, image_url, seen_at)
      VALUES (\(series), \(issue.id), nullif(\(issue.number), ''), \(IssueNumber(issue.number).key), \(issue.storeDate), \(issue.coverDate),
        \(issue.image), \(queue.clock.now))
      ON CONFLICT (metron_id) DO UPDATE SET (series_id, number, number_key, on_sale_date, cover_date, image_url, seen_at) =
        (excluded.series_id, excluded.number, excluded.number_key, excluded.on_sale_date, excluded.cover_date, excluded.image_url, excluded.seen_at)
      """)
    guard hasDetails else { return }
    let title = issue.title?.isEmpty == false ? issue.title : issue.name?.joined(separator: "; ")
    let creators = (issue.credits ?? []).map { ComicCreator(name: $0.creator, roles: ($0.role ?? []).map(\.name)) }
    try await tx.execute(
      """
      UPDATE comic_issue SET title = nullif(\(title), ''), description = nullif(\(issue.desc), ''), creators = \(json: creators),
        source_url = \(issue.resourceUrl) WHERE metron_id = \(issue.id)
      """)
  }

  /// What someone has read, rated or listed stays, but is no longer to come.
  private func withdraw(_ metronID: Int?) async throws {
    let series: ComicSeries.ID? = try await tx.first(
      """
      UPDATE comic_issue SET seen_at = NULL, on_sale_date = CASE WHEN on_sale_date < \(Day(queue.clock.now, in: .gmt)) THEN on_sale_date END
      WHERE metron_id = \(metronID) RETURNING series_id
      """)
    try await tx.execute(
      """
      DELETE FROM comic_issue AS issue WHERE metron_id = \(metronID) AND NOT EXISTS (SELECT FROM comic_mark WHERE issue_id = issue.id)
        AND NOT EXISTS (SELECT FROM comic_list_entry WHERE issue_id = issue.id)
      """)
    if let series { try await tx.reorderIssues(of: series) }
  }
}
