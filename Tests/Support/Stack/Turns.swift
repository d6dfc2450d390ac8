import Runtime

/// Lets only so many tasks work at once. A task that already has a turn needs no second one.
actor Turns {
  @TaskLocal private static var hasTurn = false

  private var free: Int
  private var waiting: [CheckedContinuation<Void, Never>] = []

  init(atOnce: Int) {
    free = atOnce
  }

  nonisolated func take(_ work: () async throws -> Void) async throws {
    guard !Self.hasTurn else { return try await work() }
    await enter()
    try await ensuring {
      try await Self.$hasTurn.withValue(true) { try await work() }
    } afterwards: {
      await leave()
    }
  }

  private func enter() async {
    if free > 0 { free -= 1 } else { await withCheckedContinuation { waiting.append($0) } }
  }

  private func leave() {
    if waiting.isEmpty { free += 1 } else { waiting.removeFirst().resume() }
  }
}
