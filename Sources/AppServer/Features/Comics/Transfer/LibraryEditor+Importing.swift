import API
import Database
import Service

extension LibraryEditor {
  struct Placed: Decodable {
    let id: ComicIssue.ID
    let seriesID: ComicSeries.ID
    let isOwn: Bool
    let isNew: Bool
  }

  /// The issue that is meant, in the user's own series or the catalogue.
  func find(_ reference: IssueReference) async throws -> Placed? {
    let sameDay: SQL =
      "\(reference.isYearGuessed) AND abs(on_sale_date - \(reference.onSaleDate)) <= 14"
    let inCatalogue: SQL = reference.isYearGuessed ? sameDay : reference.sameYear
    let continued: SQL =
      "\(reference.continuesRun == true) AND year <= \(reference.year) AND on_sale_date IS NULL"
    let columns: SQL = """
      issue.id, series_id, owner_id IS NOT NULL AS is_own, false AS is_new
      FROM comic_issue AS issue
      JOIN comic_series AS series ON series.id = series_id
      """
    return try await tx.first(
      """
      SELECT *
      FROM (
        SELECT
          CASE WHEN run_key IS NOT DISTINCT FROM \(reference.runKey) THEN 1 ELSE 2 END AS doubt,
          \(columns)
        WHERE \(reference.sameTitle)
          AND number_key = \(IssueNumber(reference.number).key)
          AND (number_key <> '' OR issue.title IS NOT DISTINCT FROM \(reference.title))
          AND (
            (owner_id IS NULL AND \(reference.isNamesake != true) AND \(inCatalogue))
            OR (owner_id = \(user) AND ((\(reference.sameRun)) OR (\(sameDay)) OR (\(continued))))
          )
        UNION ALL
        SELECT 0, \(columns)
        WHERE issue.metron_id = \(reference.metronID)
      ) AS candidate
      ORDER BY is_own DESC, doubt, id LIMIT 1
      """
    )
  }

  /// What matches nothing becomes the user's own. Call `sortImportedIssues` after the last.
  func place(_ reference: IssueReference) async throws -> Placed {
    let placed =
      if let found = try await find(reference) { found } else { try await add(reference) }
    if placed.isOwn, let key = reference.runKey {
      try await tx.execute(
        "UPDATE comic_series SET run_key = \(key) WHERE id = \(placed.seriesID) AND run_key IS NULL"
      )
    }
    // A reprint may have come before its original in the file.
    if !placed.isNew, let day = reference.onSaleDate {
      try await tx.execute(
        """
        UPDATE comic_issue
        SET on_sale_date = \(day)
        WHERE id = \(placed.id)
          AND on_sale_date > \(day)
          AND (SELECT needs_sorting FROM comic_series WHERE id = series_id)
        """
      )
    }
    return placed
  }

  func sortImportedIssues() async throws {
    let unsorted: [ComicSeries.ID] = try await tx.rows(
      """
      UPDATE comic_series
      SET needs_sorting = false
      WHERE owner_id = \(user) AND needs_sorting
      RETURNING id
      """
    )
    for series in unsorted { try await tx.reorderIssues(of: series) }
  }

  private func add(_ reference: IssueReference) async throws -> Placed {
    let continued: SQL = """
      \(reference.continuesRun == true)
      AND year <= \(reference.year)
      AND NOT EXISTS (
        SELECT FROM comic_issue
        WHERE series_id = series.id
          AND number_key <> ''
          AND number_key = \(IssueNumber(reference.number).key)
      )
      """
    let known: ComicSeries.ID? = try await tx.first(
      """
      SELECT id
      FROM comic_series AS series
      WHERE owner_id = \(user)
        AND \(reference.sameTitle)
        AND ((\(reference.sameRun)) OR (\(continued)))
      ORDER BY year DESC, run_key IS DISTINCT FROM \(reference.runKey), id LIMIT 1
      """
    )
    let new = NewComicSeries(
      title: reference.series,
      year: reference.year,
      publisher: reference.publisher
    )
    let seriesID =
      if let known { known } else {
        try await addSeries(new, volume: reference.volume, runKey: reference.runKey)
      }
    let issue = try ComicFieldRules.issue(
      NewComicIssue(
        number: reference.number,
        onSaleDate: reference.onSaleDate,
        title: reference.title
      )
    )
    let id = try await addIssues([issue], to: seriesID)[0]
    try await tx.execute(
      "UPDATE comic_series SET needs_sorting = true WHERE id = \(seriesID) AND NOT needs_sorting"
    )
    return Placed(id: id, seriesID: seriesID, isOwn: true, isNew: true)
  }
}

/// Conditions on `comic_series`.
extension IssueReference {
  fileprivate var sameTitle: SQL { "title_key = comic_title_key(\(series))" }
  fileprivate var sameYear: SQL {
    "year IS NOT DISTINCT FROM \(year) AND (\(volume == nil) OR volume = \(volume))"
  }

  /// A series and a reference of which only one has a database's id may well be the same.
  fileprivate var sameRun: SQL {
    guard let runKey else { return "\(sameYear) AND coalesce(run_key, '') NOT LIKE '%#%'" }
    return "\(sameYear) AND (run_key = \(runKey) OR (run_key IS NULL AND \(!runKey.contains("#"))))"
  }
}
