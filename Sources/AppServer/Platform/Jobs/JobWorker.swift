import Database
import Foundation
import Runtime
import Synchronization

/// Claims due jobs and runs them.
public final class JobWorker: Sendable {
  static let topic = "jobs"
  /// On top of a job's time limit, before another process may take it over.
  private static let leaseMargin = 30

  private let queue: JobQueue
  private let processSession: ProcessSession
  private let handlers: [String: JobHandlers.Handler]
  private let clock: WallClock
  private let log: Log
  /// By kind, and by `Claim.shareName`.
  private let running = Mutex<[String: Int]>([:])

  public init(
    db: Database,
    processSession: ProcessSession,
    handlers: JobHandlers,
    clock: WallClock,
    log: Log
  ) {
    queue = JobQueue(db: db)
    self.processSession = processSession
    self.handlers = handlers.all
    self.clock = clock
    self.log = log
  }

  /// Works until the task is cancelled. New jobs wake it; `pollInterval` finds those that have
  /// become due.
  public func run(pollInterval: Duration) async throws {
    try await queue.addRecurring(handlers.filter { $0.value.policy.interval != nil }.map(\.key))
    let (wakeUps, wake) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    await withDiscardingTaskGroup { group in
      group.addTask { await repeating(every: pollInterval) { wake.yield() } }
      group.addTask { [processSession] in
        await repeating(every: .milliseconds(100)) {
          for await _ in processSession.events.subscribe(to: [Self.topic]) { wake.yield() }
        }
      }
      for await _ in wakeUps {
        for job in await claimDueJobs() {
          count(job, by: 1)
          // One owner's jobs may have hidden those of others.
          if hasFilledItsShare(job) { wake.yield() }
          group.addTask {
            await self.work(on: job)
            self.count(job, by: -1)
            wake.yield()
          }
        }
      }
    }
  }

  private func count(_ job: JobQueue.Claim, by change: Int) {
    running.withLock { running in
      for name in [job.kind, job.shareName].compactMap(\.self) {
        let count = running[name, default: 0] + change
        running[name] = count > 0 ? count : nil
      }
    }
  }

  private func hasFilledItsShare(_ job: JobQueue.Claim) -> Bool {
    guard let name = job.shareName, let share = handlers[job.kind]?.policy.share else {
      return false
    }
    return running.withLock { $0[name] == share }
  }

  private func claimDueJobs() async -> [JobQueue.Claim] {
    let busy = running.withLock { $0 }
    let wanted = handlers.map { kind, handler in
      JobQueue.Wanted(
        kind: kind,
        slots: handler.policy.concurrency - busy[kind, default: 0],
        share: handler.policy.share,
        lease: handler.policy.timeLimit + Self.leaseMargin
      )
    }
    do {
      return try await queue.claim(
        wanted.filter { $0.slots > 0 },
        running: busy,
        as: processSession.claimant(),
        now: clock.now
      )
    } catch {
      report(error)
      return []
    }
  }

  private func work(on job: JobQueue.Claim) async {
    guard let handler = handlers[job.kind] else { return }
    var failure: (any Error)?
    do {
      // Otherwise a job that kills the process would be tried for ever.
      guard job.attempts - 2 <= handler.policy.attempts else {
        throw JobFailure.permanent("It never finished.")
      }
      try await withDeadline(.seconds(handler.policy.timeLimit)) {
        try await handler.run(job.payload, job.attempts)
      }
    } catch {
      failure = Task.isCancelled ? JobFailure.postponed(seconds: 0) : error
    }
    // In a task of its own, so that the outcome is stored during a shutdown too.
    await Task { [failure] in
      do { try await record(failure, for: job, policy: handler.policy) } catch { report(error) }
    }.value
  }

  private func record(
    _ failure: (any Error)?,
    for job: JobQueue.Claim,
    policy: JobPolicy
  ) async throws {
    guard let failure else {
      guard let interval = policy.interval else { return try await queue.finish(job) }
      return try await queue.release(job, until: clock.now + interval, attempts: 0, error: nil)
    }
    switch policy.next(after: failure, attempt: job.attempts, jitter: .random(in: 0...1)) {
    case .postpone(let seconds):
      try await queue.release(
        job,
        until: clock.now + seconds,
        attempts: job.attempts - 1,
        error: nil
      )
    case .retry(let seconds, let reason):
      log.warning(
        "A job failed and will be retried",
        ["kind": job.kind, "attempt": job.attempts, "error": reason]
      )
      try await queue.release(
        job,
        until: clock.now + seconds,
        attempts: job.attempts,
        error: reason
      )
    case .giveUp(let reason):
      log.error("A job failed for good", ["kind": job.kind, "error": reason])
      try await queue.fail(job, error: reason, now: clock.now)
    }
  }

  private func report(_ error: any Error) {
    // `ProcessSession` reports an outage once, rather than this at every poll.
    if let error = error as? DatabaseError, error.isUnavailable, !error.isDiskFull { return }
    guard !(error is CancellationError) else { return }
    log.error("The job queue failed", ["error": "\(error)"])
  }
}
