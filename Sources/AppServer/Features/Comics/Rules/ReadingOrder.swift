import API

enum ReadingOrder {
  struct Issue: Decodable {
    let id: ComicIssue.ID
    let number: String?
    let onSaleDate: Day?
    let coverDate: Day?
  }

  /// By date, then by number. Cover dates run months ahead, so the two kinds are never compared: the one that more
  /// issues have decides. An issue without it follows the last one whose number is not higher.
  static func sorted(_ issues: [Issue]) -> [ComicIssue.ID] {
    let byCover = issues.count { $0.coverDate != nil } > issues.count { $0.onSaleDate != nil }
    let all = issues.map { (id: $0.id, date: byCover ? $0.coverDate : $0.onSaleDate, number: IssueNumber($0.number)) }
      .sorted { $0.number < $1.number }
    let dated = all.enumerated().compactMap { rank, issue in issue.date.map { (date: $0, rank: rank) } }.sorted {
      $0 < $1
    }
    let places = Dictionary(uniqueKeysWithValues: dated.enumerated().map { ($1.rank, $0) })
    var previous = -1
    let keys = all.indices.map { rank in
      previous = places[rank] ?? previous
      return (place: previous, rank: rank)
    }
    return keys.sorted { $0 < $1 }.map { all[$0.rank].id }
  }
}
