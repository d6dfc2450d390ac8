import API
import Database
import Foundation
import Jobs
import Runtime

/// One thing to fetch from Metron, and the page that it has got to.
struct SyncRequest: Decodable {
  enum Kind: String, Decodable, SQLValue {
    /// The subject is two days, with a space between.
    case releases
    case series, issues, issue, search
  }

  enum Priority: Int, SQLValue {
    /// The coming weeks, and a series that has just been followed.
    case first
    /// Someone is looking at it.
    case asked
    case upkeep
  }

  let kind: Kind
  let subject: String
  let page: Int
  let askedAt: Date

  var row: SQL { "kind = \(kind) AND subject = \(subject)" }

  /// Built here and never taken from a reply's `next`, so that the account's secret goes to one address only.
  var path: String {
    let days = subject.split(separator: " ")
    let escaped =
      subject.addingPercentEncoding(
        withAllowedCharacters: CharacterSet(charactersIn: "abcdefghijklmnopqrstuvwxyz0123456789")) ?? ""
    return switch kind {
    case .releases:
      "/issue/?store_date_range_after=\(days.first ?? "")&store_date_range_before=\(days.last ?? "")&page=\(page)"
    case .series: "/series/\(subject)/"
    case .issues: "/issue/?series_id=\(subject)&page=\(page)"
    case .issue: "/issue/\(subject)/"
    case .search: "/series/?name=\(escaped)&page=\(page)"
    }
  }
}

/// What is wanted from Metron. Without an account, nothing is.
struct SyncQueue: Sendable {
  /// Always enqueued under one key, so one server at a time talks to Metron.
  static let job = JobKind<Empty>("sync-metron", concurrency: 1, timeLimit: 300)

  let clock: WallClock
  let isOn: Bool

  /// Leaves out what was fetched within `freshDays`. True if any of it is waiting.
  @discardableResult
  func want(
    _ kind: SyncRequest.Kind, _ subjects: [String], priority: SyncRequest.Priority, freshDays: Double,
    in db: some SQLRunner
  ) async throws -> Bool {
    guard isOn, !subjects.isEmpty else { return false }
    let now = clock.now
    let changed = try await db.execute(
      """
      INSERT INTO metron_request AS old (kind, subject, priority, asked_at)
      SELECT \(kind), subject, \(priority), \(now) FROM unnest(\(Set(subjects).sorted())) AS subject
      ON CONFLICT (kind, subject) DO UPDATE SET priority = excluded.priority, done_at = NULL,
        asked_at = CASE WHEN old.done_at IS NULL THEN old.asked_at ELSE excluded.asked_at END
      WHERE old.done_at <= \(now - freshDays * 86400) OR (old.done_at IS NULL AND old.priority > excluded.priority)
      """)
    if changed > 0 { try await wake(in: db) }
    return try await db.one(
      "SELECT EXISTS (SELECT FROM metron_request WHERE kind = \(kind) AND subject = ANY(\(subjects)) AND done_at IS NULL)"
    )
  }

  func wantSeries(_ id: ComicSeries.ID, priority: SyncRequest.Priority, in db: some SQLRunner) async throws {
    try await wantSeries(where: "id = \(id)", priority: priority, in: db)
  }

  /// New issues come with the weeks' releases, so a series' own pages are seldom needed again.
  func wantSeries(where condition: SQL, priority: SyncRequest.Priority, in db: some SQLRunner) async throws {
    guard isOn else { return }
    for (state, days) in [
      ("NOT has_all_issues", 0.05), ("has_all_issues AND is_ongoing", 3), ("has_all_issues AND NOT is_ongoing", 30),
    ] as [(SQL, Double)] {
      let ids: [String] = try await db.rows(
        "SELECT metron_id::text FROM comic_series WHERE metron_id IS NOT NULL AND \(state) AND \(condition)")
      for kind in [SyncRequest.Kind.series, .issues] {
        try await want(kind, ids, priority: priority, freshDays: days, in: db)
      }
    }
  }

  func wake(in db: some SQLRunner) async throws { try await Self.job.enqueue(Empty(), key: "metron", in: db) }

  func isWaiting(_ kind: SyncRequest.Kind, for metronID: SQL) -> SQL {
    "\(isOn) AND EXISTS (SELECT FROM metron_request WHERE kind = \(kind) AND subject = \(metronID)::text AND done_at IS NULL)"
  }
}
