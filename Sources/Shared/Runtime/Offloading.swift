import Dispatch

/// Runs work that blocks or takes long away from the cooperative threads. It stays in the caller's
/// task, so `Task.checkCancellation()` inside it tells when nobody waits any more.
public func offloaded<Value: Sendable>(
  _ work: @escaping @Sendable () throws -> Value
) async throws -> Value {
  try await withTaskExecutorPreference(BlockingExecutor.shared) { try work() }
}

private final class BlockingExecutor: TaskExecutor {
  static let shared = BlockingExecutor()

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    DispatchQueue(label: "magpie.blocking").async {
      job.runSynchronously(on: self.asUnownedTaskExecutor())
    }
  }
}
