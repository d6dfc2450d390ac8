import API
import Database
import Service

/// An issue as a file names it.
struct IssueReference: Payload {
  var series: String
  var year: Int?
  /// The file gives no year, so it is that of the earliest issue.
  var isYearGuessed = false
  var volume: Int?
  var publisher: String?
  var number: String?
  var title: String?
  var onSaleDate: Day?
  var metronID: Int?
}

extension Shelf {
  struct Placed: Decodable {
    let id: ComicIssue.ID
    let seriesID: ComicSeries.ID
    let isOwn: Bool
    let isNew: Bool
  }

  /// The issue that is meant, in the user's own series or the catalogue. What matches nothing becomes the user's own.
  func place(_ reference: IssueReference) async throws -> Placed {
    let key = IssueNumber(reference.number).key
    let sameTitle: SQL = "title_key = comic_title_key(\(reference.series))"
    let sameRun: SQL =
      "year IS NOT DISTINCT FROM \(reference.year) AND (\(reference.volume == nil) OR volume = \(reference.volume))"
    let sameIssue: SQL =
      reference.isYearGuessed
      ? "(abs(on_sale_date - \(reference.onSaleDate)) <= 14 OR (owner_id IS NOT NULL AND \(sameRun)))" : sameRun
    let columns: SQL = """
      issue.id, series_id, owner_id IS NOT NULL AS is_own, false AS is_new FROM comic_issue AS issue JOIN comic_series AS series ON series.id = series_id
      """
    let found: Placed? = try await tx.first(
      """
      SELECT * FROM (
        SELECT 1 AS doubt, \(columns) WHERE (owner_id IS NULL OR owner_id = \(user)) AND \(sameTitle) AND \(sameIssue)
          AND number_key = \(key) AND (number_key <> '' OR issue.title IS NOT DISTINCT FROM \(reference.title))
        UNION ALL SELECT 0, \(columns) WHERE issue.metron_id = \(reference.metronID)) AS candidate
      ORDER BY is_own DESC, doubt, id LIMIT 1
      """)
    if let found { return found }

    var series: ComicSeries.ID? = try await tx.first(
      "SELECT id FROM comic_series WHERE owner_id = \(user) AND \(sameTitle) AND \(sameRun) ORDER BY id LIMIT 1")
    if series == nil {
      series = try await addSeries(
        NewComicSeries(title: reference.series, year: reference.year, publisher: reference.publisher),
        volume: reference.volume)
    }
    let seriesID = try series.orNotFound("series")
    let issue = try Fields.issue(
      NewComicIssue(number: reference.number, onSaleDate: reference.onSaleDate, title: reference.title))
    let id = try await addIssues([issue], to: seriesID)[0]
    try await tx.reorderIssues(of: seriesID)
    return Placed(id: id, seriesID: seriesID, isOwn: true, isNew: true)
  }
}
