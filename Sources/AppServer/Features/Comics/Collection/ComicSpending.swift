import API
import Database
import Money
import Spending

/// Owned issues, by the day that they were acquired: at the price paid, or else the cover price.
struct ComicSpending: SpendingSource {
  private struct Row: Decodable {
    let id: ComicIssue.ID
    let title: String
    let number: String?
    let acquiredOn: Day
    let cost: Money
  }

  let db: Database

  func lines(for user: User, on days: ClosedRange<Day>) async throws -> [SpendingLine] {
    let rows: [Row] = try await db.rows(
      """
      SELECT issue.id, series.title, number, acquired_on, \(Holdings.cost)
      FROM comic_holding
      JOIN comic_issue AS issue ON issue.id = issue_id
      JOIN comic_series AS series ON series.id = series_id
      WHERE user_id = \(user.id)
        AND kind = 'owned'
        AND coalesce(paid, cover_price) > 0
        AND acquired_on BETWEEN \(days.lowerBound) AND \(days.upperBound)
      """
    )
    return rows.map { row in
      SpendingLine(
        kind: .comics,
        date: row.acquiredOn,
        title: comicName(row.title, number: row.number),
        amount: row.cost,
        path: "/comics/issues/\(row.id)"
      )
    }
  }
}
