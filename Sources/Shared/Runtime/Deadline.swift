public struct DeadlineExceeded: Error, CustomStringConvertible {
  public let limit: Duration
  public var description: String { "No answer within \(limit.components.seconds) seconds." }
}

/// Runs `work`, and cancels it and throws `DeadlineExceeded` when it takes longer than `limit`.
public func withDeadline<Value: Sendable>(
  _ limit: Duration,
  _ work: @escaping @Sendable () async throws -> Value
) async throws -> Value {
  try await withThrowingTaskGroup(of: Value?.self) { group in
    group.addTask { try await work() }
    group.addTask {
      try await Poller.sleep(for: limit)
      return nil
    }
    defer { group.cancelAll() }
    guard let first = try await group.next(), let value = first else {
      throw DeadlineExceeded(limit: limit)
    }
    return value
  }
}

/// Calls `work` until the task is cancelled, with a pause after each call.
public func repeating(every pause: Duration, _ work: () async -> Void) async {
  while !Task.isCancelled {
    await work()
    try? await Poller.sleep(for: pause)
  }
}
