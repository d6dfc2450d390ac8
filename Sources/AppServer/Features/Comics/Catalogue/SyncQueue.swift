import API
import Database
import Foundation
import Jobs
import Runtime

/// The requests that wait to be sent to the catalogues. Nothing is queued for one that is off.
struct SyncQueue: Sendable {
  let clock: WallClock
  let settings: [CatalogueSettings]

  /// The sources that are on, for use after `IN`.
  var activeSources: SQL {
    let allowed = settings.filter(\.mayBeContacted)
    let fixed = allowed.filter { !$0.isSwitchable }
    return """
      (
        SELECT source
        FROM catalogue_state
        WHERE source = ANY(\(allowed.map(\.source)))
          AND (is_switched_on OR source = ANY(\(fixed.map(\.source))))
      )
      """
  }

  /// The better one first.
  func active(in db: some SQLRunner) async throws -> [ComicSource] {
    let active: [ComicSource] = try await db.rows(activeSources)
    return ComicSource.all.filter(active.contains)
  }

  /// Leaves out what was fetched within `freshDays`. True if any of it is waiting.
  @discardableResult
  func enqueue(
    _ kind: SyncRequest.Kind,
    _ subjects: [String],
    from source: ComicSource,
    priority: SyncRequest.Priority,
    freshDays: Double,
    in db: some SQLRunner
  ) async throws -> Bool {
    guard !subjects.isEmpty, try await active(in: db).contains(source) else { return false }
    let now = clock.now
    let wasChanged = try await db.affectsRow(
      """
      INSERT INTO catalogue_request AS old (source, kind, subject, priority, asked_at)
      SELECT \(source), \(kind), subject, \(priority), \(now)
      FROM unnest(\(Set(subjects).sorted())) AS subject
      ON CONFLICT (source, kind, subject)
      DO UPDATE SET
        priority = excluded.priority,
        done_at = NULL,
        asked_at = CASE WHEN old.done_at IS NULL THEN old.asked_at ELSE excluded.asked_at END
      WHERE old.done_at <= \(now - .days(freshDays))
        OR (old.done_at IS NULL AND old.priority > excluded.priority)
      """
    )
    if wasChanged { try await wake(source, in: db) }
    return try await db.one(
      """
      SELECT EXISTS (
        SELECT FROM catalogue_request
        WHERE source = \(source)
          AND kind = \(kind)
          AND subject = ANY(\(subjects))
          AND done_at IS NULL
      )
      """
    )
  }

  func enqueueSeries(
    _ id: ComicSeries.ID,
    priority: SyncRequest.Priority,
    in db: some SQLRunner
  ) async throws {
    let source: ComicSource? = try await db.first(
      "SELECT source FROM comic_series WHERE id = \(id)"
    )
    if let source {
      try await enqueueSeries(where: "id = \(id)", from: source, priority: priority, in: db)
    }
  }

  /// Metron's new issues come with the weeks' releases, and the other's are listed weeks ahead. So
  /// this is seldom needed.
  func enqueueSeries(
    where condition: SQL,
    from source: ComicSource,
    priority: SyncRequest.Priority,
    in db: some SQLRunner
  ) async throws {
    let freshDaysByState: [(SQL, Double)] = [
      ("NOT has_all_issues", 0.05),
      ("has_all_issues AND is_ongoing", 3),
      ("has_all_issues AND NOT is_ongoing", 30),
    ]
    for (state, days) in freshDaysByState {
      let ids: [String] = try await db.rows(
        """
        SELECT \(source.idColumn)::text
        FROM comic_series
        WHERE source = \(source) AND \(state) AND \(condition)
        """
      )
      for kind in [SyncRequest.Kind.series, .issues] {
        try await enqueue(kind, ids, from: source, priority: priority, freshDays: days, in: db)
      }
    }
  }

  /// Only an issue's own page tells its cover price.
  func enqueueCoverPrices(
    where condition: SQL,
    from source: ComicSource,
    in db: some SQLRunner
  ) async throws {
    let ids: [String] = try await db.rows(
      """
      SELECT \(source.idColumn)::text
      FROM comic_issue AS issue
      WHERE \(source.idColumn) IS NOT NULL AND cover_price IS NULL AND \(condition)
      """
    )
    try await enqueue(.issue, ids, from: source, priority: .last, freshDays: 14, in: db)
  }

  func wake(_ source: ComicSource, in db: some SQLRunner) async throws {
    try await source.job.enqueue(Empty(), key: source.rawValue, in: db)
  }

  /// For a statement that has `series`.
  var isWaitingForIssues: SQL {
    """
    EXISTS (
      SELECT FROM catalogue_request
      WHERE source = series.source
        AND source IN \(activeSources)
        AND kind = 'issues'
        AND subject = coalesce(series.metron_id, series.gcd_id)::text
        AND done_at IS NULL
    )
    """
  }
}
