import Database
import Foundation

/// The `job` table, as one worker sees it.
public struct JobQueue: Sendable {
  struct Claim: Decodable, Sendable {
    let id: Int
    let kind: String
    let payload: String
    let attempts: Int
    /// Tells this claim from a later one on the same job, should the lease run out.
    let claim: UUID
  }

  public static let migrations = [
    Migration(
      "jobs", 1,
      """
      CREATE TABLE job (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        kind text NOT NULL,
        key text,
        payload jsonb NOT NULL,
        run_at timestamptz NOT NULL,
        again_at timestamptz,
        attempts int NOT NULL DEFAULT 0,
        claim uuid,
        claimant int,
        lease_until timestamptz,
        last_error text,
        failed_at timestamptz,
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX job_due ON job (kind, run_at, id) WHERE failed_at IS NULL;
      CREATE UNIQUE INDEX job_key ON job (kind, key) WHERE failed_at IS NULL;
      """)
  ]

  let db: Database

  func addRecurring(_ kinds: [String]) async throws {
    try await db.execute(
      """
      INSERT INTO job (kind, key, payload, run_at) SELECT unnest(\(kinds)), 'recurring', '{}', '-infinity'
      ON CONFLICT DO NOTHING
      """)
  }

  func claim(_ wanted: [(kind: String, slots: Int, lease: Int)], as claimant: Int, now: Date) async throws -> [Claim] {
    try await db.rows(
      """
      WITH due AS MATERIALIZED (
        SELECT due.id, wanted.lease
        FROM unnest(\(wanted.map(\.kind)), \(wanted.map(\.slots)), \(wanted.map(\.lease))) AS wanted (kind, slots, lease),
        LATERAL (
          SELECT id FROM job
          WHERE kind = wanted.kind AND failed_at IS NULL AND run_at <= \(now) AND claim_is_free(claimant, lease_until)
          ORDER BY run_at, id LIMIT wanted.slots FOR UPDATE SKIP LOCKED) AS due)
      UPDATE job SET claim = gen_random_uuid(), claimant = \(claimant), attempts = attempts + 1, again_at = NULL,
        lease_until = clock_timestamp() + due.lease * interval '1 second'
      FROM due WHERE job.id = due.id
      RETURNING job.id, kind, payload::text, attempts, claim
      """)
  }

  func finish(_ job: Claim) async throws {
    let deleted = try await db.execute("DELETE FROM job WHERE \(owned(job)) AND again_at IS NULL")
    if deleted == 0 { try await release(job, until: .distantFuture, attempts: 0, error: nil) }
  }

  /// Gives the job back. If it was enqueued again meanwhile, the earlier time counts.
  func release(_ job: Claim, until time: Date, attempts: Int, error: String?) async throws {
    try await db.execute(
      """
      UPDATE job SET claim = NULL, claimant = NULL, run_at = least(\(time), again_at), again_at = NULL,
        attempts = \(attempts), last_error = \(error.map(Self.storable))
      WHERE \(owned(job))
      """)
  }

  func fail(_ job: Claim, error: String, now: Date) async throws {
    try await db.execute(
      "UPDATE job SET claimant = NULL, failed_at = \(now), last_error = \(Self.storable(error)) WHERE \(owned(job))")
  }

  private func owned(_ job: Claim) -> SQL { "id = \(job.id) AND claim = \(job.claim)" }

  private static func storable(_ error: String) -> String { String(error.prefix(1000).filter { $0 != "\0" }) }
}
