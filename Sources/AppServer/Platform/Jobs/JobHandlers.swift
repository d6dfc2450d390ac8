import API
import Foundation
import Synchronization

/// What this process does for each kind of job. Kinds that it does not know are left for other
/// processes.
public final class JobHandlers: Sendable {
  struct Handler: Sendable {
    let policy: JobPolicy
    let run: @Sendable (_ payload: String, _ attempt: Int) async throws -> Void
  }

  private let byKind = Mutex<[String: Handler]>([:])

  public init() {}

  var all: [String: Handler] { byKind.withLock { $0 } }

  public func handle<Work>(
    _ kind: JobKind<Work>,
    with run: @escaping @Sendable (Job<Work>) async throws -> Void
  ) {
    let handler = Handler(policy: kind.policy) { payload, attempt in
      let work = try JSON.decode(Work.self, from: Data(payload.utf8))
      try await run(
        Job(work: work, attempt: attempt, isLastAttempt: attempt >= kind.policy.attempts)
      )
    }
    byKind.withLock { $0[kind.name] = handler }
  }

  /// Runs on one server at a time: at the first start, and then `seconds` after each run ends.
  public func every(
    _ seconds: Double,
    _ name: String,
    timeLimit: Int = 600,
    run: @escaping @Sendable () async throws -> Void
  ) {
    let policy = JobPolicy(concurrency: 1, attempts: .max, timeLimit: timeLimit, interval: seconds)
    byKind.withLock { $0[name] = Handler(policy: policy) { _, _ in try await run() } }
  }
}
