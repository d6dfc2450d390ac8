import API
import Imports

extension [FileRow<ComicImporter.Item>] {
  /// Gives a year to the series that have none. Titles are relaunched, so one title may be several series: a new one
  /// starts where the numbers go back to 1, or to one that came out more than a year before.
  func guessingYears(date: (Int, IssueReference) -> Day?) throws -> Self {
    let items = map { try? $0.item.get() }
    let open = items.enumerated().compactMap { index, item in
      item.flatMap { $0.issue.year == nil ? (index: index, issue: $0.issue, date: date(index, $0.issue)) : nil }
    }
    var years: [Int: Int] = [:]
    for rows in Dictionary(
      grouping: open, by: { [$0.issue.series.lowercased(), $0.issue.publisher, $0.issue.volume?.description] }
    ).values {
      let dated = rows.compactMap { row in
        row.date.map { (date: $0, number: IssueNumber(row.issue.number), index: row.index) }
      }
      var start: Day?
      var seen: [String: Day] = [:]
      for (date, number, index) in dated.sorted(by: { $0 < $1 }) {
        let earlier = number.key.isEmpty ? nil : seen[number.key] ?? (number.key == "1" ? start : nil)
        if earlier.map({ $0.distance(to: date) > 366 }) ?? (start == nil) { (start, seen) = (date, [:]) }
        seen[number.key] = seen[number.key] ?? date
        years[index] = start?.year
      }
      // What has no date yet belongs to the latest.
      for row in rows where row.date == nil { years[row.index] = start?.year }
    }
    return try enumerated().map { index, row in
      guard var item = items[index], let year = years[index] else { return row }
      (item.issue.year, item.issue.isYearGuessed) = (year, true)
      return try FileRow(row.place, label: row.label) { item }
    }
  }
}
