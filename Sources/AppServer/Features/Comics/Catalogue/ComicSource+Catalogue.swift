import API
import Database
import Jobs

/// What differs between the catalogues, apart from their paths and replies.
extension ComicSource: SQLValue {
  /// The better one first.
  static let all: [ComicSource] = [.metron, .gcd]

  var name: String { self == .gcd ? "The Grand Comics Database" : "Metron" }

  /// The column of `comic_series` and `comic_issue` that holds its id.
  var idColumn: SQL { self == .gcd ? "gcd_id" : "metron_id" }

  /// Always enqueued under one key, so one server at a time talks to each catalogue.
  var job: JobKind<Empty> { JobKind("sync-\(rawValue)", concurrency: 1, timeLimit: 5 * 60) }

  /// The Grand Comics Database allows a visitor 30 requests an hour. Upkeep leaves a third to those
  /// who are waiting.
  func hourlyLimit(for priority: SyncRequest.Priority) -> Int? {
    guard self == .gcd else { return nil }
    return [.first, .asked].contains(priority) ? 30 : 20
  }
}
