import API
import Database
import Foundation
import Runtime

/// A kind of background work. Each kind has its own slots in each server, so a slow kind holds up
/// no other.
public struct JobKind<Work: Payload>: Sendable {
  public let name: String
  let policy: JobPolicy

  /// A job may run twice when a server dies just as it finishes. `timeLimit` is in seconds. The
  /// jobs of one owner, who is the requester unless another is named, fill at most `share` of the
  /// slots.
  public init(
    _ name: String,
    concurrency: Int = 2,
    share: Int? = nil,
    attempts: Int = 8,
    timeLimit: Int = 120
  ) {
    self.name = name
    policy = JobPolicy(
      concurrency: concurrency,
      attempts: attempts,
      timeLimit: timeLimit,
      share: share
    )
  }

  /// With a `key`, a job that is already waiting under it is reused and runs at the earlier time;
  /// one that is running runs once more afterwards. Without `time`, it runs at once.
  public func enqueue(
    _ work: Work,
    at time: Date? = nil,
    key: String? = nil,
    in db: some SQLRunner
  ) async throws {
    try await enqueue([(work, time, key)], in: db)
  }

  public func enqueue(
    _ jobs: [(work: Work, time: Date?, key: String?)],
    owners: [String?]? = nil,
    in db: some SQLRunner
  ) async throws {
    guard !jobs.isEmpty else { return }
    let payloads = try jobs.map { String(decoding: try JSON.encode($0.work), as: UTF8.self) }
    let owners = owners ?? jobs.map { _ in policy.share == nil ? nil : Requester.current }
    try await db.execute(
      """
      INSERT INTO job (kind, payload, run_at, key, owner)
      SELECT DISTINCT ON (key, CASE WHEN key IS NULL THEN place END)
             \(name), payload::jsonb, coalesce(run_at, '-infinity'), key, owner
      FROM unnest(\(payloads), \(jobs.map(\.time)), \(jobs.map(\.key)), \(owners))
        WITH ORDINALITY AS new (payload, run_at, key, owner, place)
      ORDER BY key, CASE WHEN key IS NULL THEN place END, run_at NULLS FIRST
      ON CONFLICT (kind, key) WHERE failed_at IS NULL DO UPDATE SET
        payload = excluded.payload, run_at = least(job.run_at, excluded.run_at),
        again_at = CASE WHEN job.claimant IS NOT NULL THEN least(job.again_at, excluded.run_at) END
      """
    )
    try await db.publish("enqueued", to: [JobWorker.topic])
  }
}

/// One attempt at a job.
public struct Job<Work: Payload>: Sendable {
  public let work: Work
  /// Counts from 1.
  public let attempt: Int
  public let isLastAttempt: Bool
}

/// Thrown by a handler to steer the retry. Any other error is retried with a growing, jittered
/// pause.
public enum JobFailure: Error {
  /// Try again, but not sooner than so many seconds from now, as `Retry-After` asks.
  case retry(after: Double, reason: String)
  /// Run again in so many seconds. This is no failure, and uses up no attempt.
  case postponed(seconds: Double)
  /// Trying again would not help.
  case permanent(String)
}
