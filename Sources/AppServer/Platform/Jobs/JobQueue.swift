import Database
import Foundation

/// The `job` table, as one worker sees it.
public struct JobQueue: Sendable {
  private static let longestError = 1000
  struct Claim: Decodable, Sendable {
    let id: Int
    let kind: String
    let payload: String
    let attempts: Int
    /// Tells this claim from a later one on the same job, should the lease run out.
    let claim: UUID
    let owner: String?

    /// Names the owner's part of this kind's slots.
    var shareName: String? { owner.map { "\(kind) \($0)" } }
  }

  struct Wanted {
    let kind: String
    let slots: Int
    var share: Int?
    let lease: Int
  }

  public static let migrations = [
    Migration(
      "jobs",
      1,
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
      """
    ),
    Migration("jobs", 2, "ALTER TABLE job ADD owner text"),
  ]

  let db: Database

  func addRecurring(_ kinds: [String]) async throws {
    try await db.execute(
      """
      INSERT INTO job (kind, key, payload, run_at)
      SELECT unnest(\(kinds)), 'recurring', '{}', '-infinity'
      ON CONFLICT DO NOTHING
      """
    )
  }

  /// `running` counts this worker's jobs by `Claim.shareName`.
  func claim(
    _ wanted: [Wanted],
    running: [String: Int] = [:],
    as claimant: Int,
    now: Date
  ) async throws -> [Claim] {
    try await db.rows(
      """
      WITH due AS MATERIALIZED (
        SELECT due.id, wanted.lease, room,
          row_number() OVER (PARTITION BY wanted.kind, owner ORDER BY run_at, due.id) AS place
        FROM unnest(\(wanted.map(\.kind)), \(wanted.map(\.slots)), \(wanted.map(\.share)),
          \(wanted.map(\.lease))) AS wanted (kind, slots, share, lease),
        LATERAL (
          SELECT id, owner, run_at, room
          FROM job, LATERAL (
            SELECT share - coalesce((\(json: running) ->> (kind || ' ' || owner))::int, 0) AS room
          ) AS owners
          WHERE kind = wanted.kind AND failed_at IS NULL AND run_at <= \(now)
            AND coalesce(room > 0, true) AND claim_is_free(claimant, lease_until)
          ORDER BY run_at, id LIMIT wanted.slots FOR UPDATE OF job SKIP LOCKED) AS due)
      UPDATE job SET claim = gen_random_uuid(), claimant = \(claimant), attempts = attempts + 1,
        again_at = NULL, lease_until = clock_timestamp() + due.lease * interval '1 second'
      FROM due WHERE job.id = due.id AND (room IS NULL OR owner IS NULL OR place <= room)
      RETURNING job.id, kind, payload::text, attempts, claim, owner
      """
    )
  }

  func finish(_ job: Claim) async throws {
    let wasDeleted = try await db.affectsRow(
      "DELETE FROM job WHERE \(owned(job)) AND again_at IS NULL"
    )
    if !wasDeleted { try await release(job, until: .distantFuture, attempts: 0, error: nil) }
  }

  /// Gives the job back. If it was enqueued again meanwhile, the earlier time counts.
  func release(_ job: Claim, until time: Date, attempts: Int, error: String?) async throws {
    try await db.execute(
      """
      UPDATE job SET claim = NULL, claimant = NULL, run_at = least(\(time), again_at),
        again_at = NULL, attempts = \(attempts),
        last_error = \(error?.storable(Self.longestError))
      WHERE \(owned(job))
      """
    )
  }

  /// If it was enqueued again meanwhile, that is new work, with attempts of its own.
  func fail(_ job: Claim, error: String, now: Date) async throws {
    let hasFailed = try await db.affectsRow(
      """
      UPDATE job SET claimant = NULL, failed_at = \(now),
        last_error = \(error.storable(Self.longestError))
      WHERE \(owned(job)) AND again_at IS NULL
      """
    )
    if !hasFailed { try await release(job, until: .distantFuture, attempts: 0, error: nil) }
  }

  /// A job that has run before was put off by the clock, and looks again by itself if it is too
  /// early.
  public static func bringForward(to now: Date, in db: some SQLRunner) async throws {
    try await db.execute(
      "UPDATE job SET run_at = \(now) WHERE run_at > \(now) AND lease_until IS NOT NULL"
    )
  }

  private func owned(_ job: Claim) -> SQL { "id = \(job.id) AND claim = \(job.claim)" }

}
