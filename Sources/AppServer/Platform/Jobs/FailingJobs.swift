import API
import Database
import Foundation

/// What the administrator sees of the queue. Payloads stay out of it, because they may be private.
public struct FailingJobs: Sendable {
  private let db: Database

  public init(db: Database) {
    self.db = db
  }

  public func list(before id: Int?, limit: Int) async throws -> [FailingJob] {
    try await db.rows(
      """
      SELECT id::text, kind, attempts, last_error AS error, created_at,
        CASE WHEN failed_at IS NULL THEN greatest(run_at, created_at) END AS retry_at
      FROM job WHERE last_error IS NOT NULL AND job.id < \(id ?? .max) ORDER BY job.id DESC
      LIMIT \(limit)
      """
    )
  }

  /// False when there is no such job, or the same work is waiting already.
  public func retry(_ id: Int) async throws -> Bool {
    try await db.affectsRow(
      """
      UPDATE job SET failed_at = NULL, run_at = '-infinity', attempts = 0
      WHERE id = \(id) AND last_error IS NOT NULL AND NOT EXISTS (
        SELECT FROM job AS twin
        WHERE (twin.kind, twin.key) = (job.kind, job.key) AND twin.id <> job.id
          AND twin.failed_at IS NULL)
      """
    )
  }

  public func prune(failedBefore time: Date) async throws {
    try await db.execute("DELETE FROM job WHERE failed_at < \(time)")
  }
}
