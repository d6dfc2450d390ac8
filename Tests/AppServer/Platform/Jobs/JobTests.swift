import API
import Database
import Foundation
import Runtime
import Synchronization
import TestStack
import TestSupport
import Testing

@testable import Jobs

@Suite struct JobTests {
  private let kind = JobKind<Int>("count", concurrency: 4, attempts: 2)

  private func working(
    _ db: Database,
    _ handlers: JobHandlers,
    clock: WallClock = .system,
    until done: () async throws -> Bool
  ) async throws {
    let log = Log(process: "test", threshold: .error)
    let processSession = ProcessSession(db, log: log)
    try await processSession.maintained {
      let worker = JobWorker(
        db: db,
        processSession: processSession,
        handlers: handlers,
        clock: clock,
        log: log
      )
      let task = Task { try await worker.run(pollInterval: .milliseconds(20)) }
      try await waitUntil("the jobs are done", done)
      task.cancel()
      _ = await task.result
    }
  }

  @Test func twoWorkersRunEachJobOnce() async throws {
    let (handlers, seen) = (JobHandlers(), Recorder<Int>())
    handlers.handle(kind) { seen.add($0.work) }
    try await TestDatabase.with { db in
      try await kind.enqueue((1...100).map { ($0, nil, nil) }, in: db)
      let isEmpty: @Sendable () async throws -> Bool = {
        try await db.one("SELECT count(*) = 0 FROM job")
      }
      async let other: Void = working(db, handlers, until: isEmpty)
      try await working(db, handlers, until: isEmpty)
      try await other
      #expect(seen.all.sorted() == Array(1...100))
    }
  }

  @Test func aKeyMergesWaitingJobsAndRepeatsARunningOne() async throws {
    let (handlers, seen) = (JobHandlers(), Recorder<Int>())
    try await TestDatabase.with { db in
      handlers.handle(kind) { job in
        seen.add(job.work)
        if job.work == 2 { try await kind.enqueue(3, key: "same", in: db) }
      }
      try await kind.enqueue(1, at: .distantFuture, key: "same", in: db)
      try await kind.enqueue(2, key: "same", in: db)
      try await working(db, handlers) { try await db.one("SELECT count(*) = 0 FROM job") }
      #expect(seen.all == [2, 3])
    }
  }

  @Test func aJobThatIsEnqueuedDuringItsLastAttemptRunsAgain() async throws {
    let (handlers, seen) = (JobHandlers(), Recorder<Int>())
    try await TestDatabase.with { db in
      handlers.handle(kind) { job in
        seen.add(job.work)
        guard job.work == 1 else { return }
        try await kind.enqueue(2, key: "same", in: db)
        throw JobFailure.permanent("No.")
      }
      try await kind.enqueue(1, key: "same", in: db)
      try await working(db, handlers) {
        try await db.one("SELECT count(*) = 0 FROM job WHERE failed_at IS NULL")
      }
      #expect(seen.all == [1, 2])
    }
  }

  @Test func aClaimEndsWithItsProcessOrItsLease() async throws {
    try await TestDatabase.with { db in
      let (queue, processSession) = (
        JobQueue(db: db), ProcessSession(db, log: Log(process: "test"))
      )
      func claim(as claimant: Int, lease: Int) async throws -> Int {
        try await queue.claim(
          [.init(kind: "count", slots: 1, lease: lease)],
          as: claimant,
          now: Date()
        ).count
      }
      try await kind.enqueue(1, in: db)
      try await processSession.maintained { () async throws in
        #expect(try await claim(as: processSession.claimant(), lease: -1) == 1)
        #expect(try await claim(as: processSession.claimant(), lease: 600) == 1)
        #expect(try await claim(as: 1, lease: 600) == 0)
      }
      try await waitUntil("the claim is free") { try await claim(as: 1, lease: 600) == 1 }
    }
  }

  @Test func retriesGrowHonourRetryAfterAndEnd() {
    let policy = JobPolicy(concurrency: 1, attempts: 4, timeLimit: 1)
    let error = JobFailure.retry(after: 0, reason: "busy")
    #expect(
      (1...3).map { policy.next(after: error, attempt: $0, jitter: 1) }
        == [10, 40, 160].map { .retry(after: $0, reason: "busy") }
    )
    #expect(
      policy.next(after: JobFailure.retry(after: 90, reason: "busy"), attempt: 1, jitter: 0)
        == .retry(after: 90, reason: "busy")
    )
    #expect(policy.next(after: error, attempt: 4, jitter: 0) == .giveUp(reason: "busy"))
    #expect(
      policy.next(after: JobFailure.permanent("gone"), attempt: 1, jitter: 0)
        == .giveUp(reason: "gone")
    )
  }
}
