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
