import Dispatch
import Synchronization

/// Runs tasks on the thread that waits for their sockets, so that a request wakes no other thread.
/// When a task keeps that thread for long, a new one carries on with the rest.
public final class EventLoop: TaskExecutor {
  private enum Step {
    case run(UnownedJob)
    case poll(mayWait: Bool)
    case leave
  }

  private struct State {
    var incoming: [UnownedJob] = []
    /// The jobs of this round, last first.
    var round: [UnownedJob] = []
    var isAsleep = false
    var isInJob = false
    var isWatched = false
    var patience = Duration.milliseconds(5)
    var jobsBegun = 0
    var jobsSincePoll = 0
    /// The number of the thread that runs the loop.
    var thread = 0
  }

  public static let shared = EventLoop()

  /// With many more, requests move in one crowd, and the other tiers wait for it.
  private static let jobsBetweenPolls = 16

  let poller = Poller()
  private let state = Mutex(State())
  private let watch = DispatchQueue(label: "magpie.loop.watch")

  private init() {
    start(thread: 0)
  }

  public func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    let wasAsleep = state.withLock { state in
      state.incoming.append(job)
      return exchange(&state.isAsleep, with: false)
    }
    if wasAsleep { poller.interrupt() }
  }

  /// For a process that answers no requests. The watch then wakes its two threads less often.
  public func tolerateLongTasks() {
    state.withLock { $0.patience = .milliseconds(200) }
  }

  /// Makes a loop that is asleep look at its alarms again.
  func wake() {
    if state.withLock({ exchange(&$0.isAsleep, with: false) }) { poller.interrupt() }
  }

  private func start(thread: Int) {
    DispatchQueue(label: "magpie.loop").async { self.run(thread: thread) }
  }

  private func run(thread: Int) {
    while true {
      switch state.withLock({ nextStep(of: thread, in: &$0) }) {
      case .run(let job):
        job.runSynchronously(on: asUnownedTaskExecutor())
      case .poll(let mayWait):
        let ready = poller.ready(mayWait: mayWait)
        state.withLock { $0.isAsleep = false }
        for waiter in ready { waiter.resume() }
      case .leave:
        return
      }
    }
  }

  private func nextStep(of thread: Int, in state: inout State) -> Step {
    guard state.thread == thread else { return .leave }
    state.isInJob = false
    if state.round.isEmpty, state.jobsSincePoll < Self.jobsBetweenPolls {
      swap(&state.round, &state.incoming)
      state.round.reverse()
    }
    guard let job = state.round.popLast() else {
      state.jobsSincePoll = 0
      state.isAsleep = state.incoming.isEmpty
      return .poll(mayWait: state.isAsleep)
    }
    if !exchange(&state.isWatched, with: true) { lookLater(after: state) }
    state.isInJob = true
    state.jobsBegun += 1
    state.jobsSincePoll += 1
    return .run(job)
  }

  /// The watch ends when the loop is idle, and its next job starts it again.
  private func lookLater(after earlier: State) {
    let jobsBegun = earlier.jobsBegun
    watch.asyncAfter(deadline: .now() + earlier.patience / .seconds(1)) { [self] in
      state.withLock { state in
        guard state.jobsBegun == jobsBegun else { return lookLater(after: state) }
        state.isWatched = false
        guard exchange(&state.isInJob, with: false) else { return }
        state.thread += 1
        start(thread: state.thread)
      }
    }
  }
}
