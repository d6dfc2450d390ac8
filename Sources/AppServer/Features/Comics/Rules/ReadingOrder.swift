import API

enum ReadingOrder {
  struct Issue: Decodable {
    let id: ComicIssue.ID
    let number: String?
    let onSaleDate: Day?
    let coverDate: Day?
  }

  /// By date, then by number. Cover dates run months ahead, so the two kinds are never compared:
  /// the one that more issues have decides. An issue without it follows the last one whose number
  /// is not higher.
  static func sorted(_ issues: [Issue]) -> [ComicIssue.ID] {
    let usesCoverDates =
      issues.count { $0.coverDate != nil } > issues.count { $0.onSaleDate != nil }
    let numbered = issues.map { issue in (issue: issue, number: IssueNumber(issue.number)) }
    let byNumber = numbered.sorted { $0.number < $1.number }.map(\.issue)

    // Each issue with a date leads those without one that follow it in number.
    var undatedAtStart: [ComicIssue.ID] = []
    var groups: [(date: Day, ids: [ComicIssue.ID])] = []
    for issue in byNumber {
      if let date = usesCoverDates ? issue.coverDate : issue.onSaleDate {
        groups.append((date, [issue.id]))
      } else if groups.isEmpty {
        undatedAtStart.append(issue.id)
      } else {
        groups[groups.count - 1].ids.append(issue.id)
      }
    }
    // Sorting is stable, so the issues of one day stay in the order of their numbers.
    return undatedAtStart + groups.sorted { $0.date < $1.date }.flatMap(\.ids)
  }
}
