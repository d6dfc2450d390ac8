import API
import Database
import Service

extension LibraryEditor {
  /// Komga's date is often the cover's, which runs up to three months ahead of the day on sale.
  private static let nearDays = 120

  /// The issue that a book is. What matches nothing beyond doubt becomes the user's own.
  func issue(for book: KomgaBook) async throws -> ComicIssue.ID {
    let run = ComicGeeksFile.run(in: book.seriesTitle)
    var reference = IssueReference(
      series: run.title,
      year: run.year,
      number: book.metadata.number,
      onSaleDate: book.metadata.releaseDate
    )
    // Two of Komga's series may have one title.
    reference.runKey = "komga:\(book.seriesId)"
    if IssueNumber(reference.number).key.isEmpty { reference.title = book.metadata.title }
    if let known = try await onlyIssue(like: reference) { return known }
    return try await place(reference).id
  }

  /// The year decides, or else the date. With neither, only a series that the user follows or has
  /// is taken.
  private func onlyIssue(like book: IssueReference) async throws -> ComicIssue.ID? {
    struct Candidate: Decodable {
      let id: ComicIssue.ID
      let isKept: Bool
    }
    let candidates: [Candidate] = try await tx.rows(
      """
      SELECT issue.id, is_kept
      FROM comic_issue AS issue
      JOIN comic_series AS series ON series.id = series_id,
        LATERAL (
          SELECT owner_id IS NOT NULL
            OR series.id IN (SELECT series_id FROM comic_follow WHERE user_id = \(user)) AS is_kept
        ) AS kept
      WHERE title_key = comic_title_key(\(book.series))
        AND number_key = \(IssueNumber(book.number).key)
        AND number_key <> ''
        AND (owner_id IS NULL OR owner_id = \(user))
        AND (run_key LIKE 'komga:%' AND run_key <> \(book.runKey)) IS NOT TRUE
        AND coalesce(
          year = \(book.year),
          abs(coalesce(on_sale_date, cover_date) - \(book.onSaleDate)) <= \(Self.nearDays), is_kept
        )
      """
    )
    let kept = candidates.filter(\.isKept)
    let best = kept.isEmpty ? candidates : kept
    return best.count == 1 ? best[0].id : nil
  }
}
