import Dispatch
import Runtime
import Testing

@Suite struct EventLoopTests {
  private func block(until signal: DispatchSemaphore) -> Bool {
    signal.wait(timeout: .now() + 60) == .success
  }

  @Test func tasksThatKeepTheirThreadStopNoOther() async {
    let signal = DispatchSemaphore(value: 0)
    let blocked = (1...3).map { _ in
      Task(executorPreference: EventLoop.shared) { block(until: signal) }
    }
    for _ in blocked {
      Task(executorPreference: EventLoop.shared) { signal.signal() }
    }
    for task in blocked { #expect(await task.value) }
  }

  @Test func aShortSleepEndsThoughALongerOneBeganFirst() async throws {
    let long = Task { try await Poller.sleep(for: .seconds(3600)) }
    try await Task.sleep(for: .milliseconds(20))
    let start = ContinuousClock.now
    try await Poller.sleep(for: .milliseconds(30))
    #expect(start + .milliseconds(30) <= .now)
    long.cancel()
    await #expect(throws: CancellationError.self) { try await long.value }
  }

  @Test func amongManySleepersOnlyTheCancelledOnesThrow() async {
    let sleepers = (0..<200).map { number in
      let duration: Duration =
        number.isMultiple(of: 3) ? .seconds(3600) : .milliseconds(number % 20)
      return Task { try await Poller.sleep(for: duration) }
    }
    for (number, sleeper) in sleepers.enumerated() {
      if number.isMultiple(of: 3) { sleeper.cancel() }
      let hasThrown = (try? await sleeper.value) == nil
      #expect(hasThrown == number.isMultiple(of: 3))
    }
  }

  @Test func aTaskThatAlwaysHasWorkLeavesSocketsTheirTurn() async throws {
    let busy = Task(executorPreference: EventLoop.shared) {
      while !Task.isCancelled { await Task.yield() }
    }
    defer { busy.cancel() }
    let finished = try await Subprocess.run(
      "/bin/cat",
      [],
      environment: [:],
      input: [42],
      deadline: .seconds(60),
      outputLimit: 1
    )
    #expect(finished.output == [42])
  }
}
