import CLinux
import Glibc
import Synchronization

/// Waits for sockets, pipes and times with epoll, on the `EventLoop`, so that no task ever blocks.
public final class Poller: Sendable {
  public enum Readiness: Sendable {
    case readable, writable, either
  }

  typealias Waiter = CheckedContinuation<Void, any Error>

  private static var shared: Poller { EventLoop.shared.poller }
  /// The token of `interruptions`. Those of waiters start at 1.
  private static let interruption: UInt64 = 0

  private let epoll = epoll_create1(Int32(EPOLL_CLOEXEC))
  private let lastToken = Atomic<UInt64>(0)
  private let waiting = Mutex<[UInt64: Waiter]>([:])
  private let alarms = Mutex(Alarms())
  private let interruptions = eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))

  init() {
    // Each write is an edge, so the counter need never be read.
    var event = epoll_event(
      events: EPOLLIN.rawValue | EPOLLET.rawValue,
      data: epoll_data_t(u64: Self.interruption)
    )
    epoll_ctl(epoll, EPOLL_CTL_ADD, interruptions, &event)
  }

  /// Returns when the descriptor is ready or has failed. One task at a time may wait for a
  /// descriptor.
  public static func wait(for descriptor: Int32, until readiness: Readiness) async throws {
    let token = shared.lastToken.add(1, ordering: .relaxed).newValue
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        shared.waiting.withLock { $0[token] = continuation }
        if Task.isCancelled {
          shared.take(token)?.resume(throwing: CancellationError())
        } else if let error = shared.arm(descriptor, readiness, token: token) {
          shared.take(token)?.resume(throwing: error)
        }
      }
    } onCancel: {
      shared.take(token)?.resume(throwing: CancellationError())
    }
  }

  /// Like `Task.sleep`, which wakes two other threads to set its timer and to fire it.
  public static func sleep(for duration: Duration) async throws {
    let token = shared.lastToken.add(1, ordering: .relaxed).newValue
    let key = Alarms.Key(time: .now + duration, token: token)
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { (sleeper: Waiter) in
        let isNext = shared.alarms.withLock { alarms in
          alarms.add(sleeper, at: key)
          return alarms.next == key.time
        }
        if Task.isCancelled {
          shared.cancelAlarm(key)
        } else if isNext {
          EventLoop.shared.wake()
        }
      }
    } onCancel: {
      shared.cancelAlarm(key)
    }
  }

  private func cancelAlarm(_ key: Alarms.Key) {
    alarms.withLock { $0.take(key) }?.resume(throwing: CancellationError())
  }

  private func arm(_ descriptor: Int32, _ readiness: Readiness, token: UInt64) -> SystemError? {
    let wanted =
      (readiness == .writable ? 0 : EPOLLIN.rawValue)
      | (readiness == .readable ? 0 : EPOLLOUT.rawValue)
    var event = epoll_event(events: wanted | EPOLLONESHOT.rawValue, data: epoll_data_t(u64: token))
    let isArmed =
      epoll_ctl(epoll, EPOLL_CTL_MOD, descriptor, &event) == 0
      || epoll_ctl(epoll, EPOLL_CTL_ADD, descriptor, &event) == 0
    return isArmed ? nil : SystemError("wait for a connection")
  }

  private func take(_ token: UInt64) -> Waiter? {
    waiting.withLock { $0.removeValue(forKey: token) }
  }

  /// Those whose descriptors are ready, or whose time has come.
  func ready(mayWait: Bool) -> [Waiter] {
    withUnsafeTemporaryAllocation(of: epoll_event.self, capacity: 64) { events in
      let timeout = mayWait ? millisecondsUntilNextAlarm : 0
      let count = epoll_wait(epoll, events.baseAddress, Int32(events.count), timeout)
      let ready = events.prefix(Int(max(0, count))).compactMap { take($0.data.u64) }
      return ready + alarms.withLock { $0.takeDue() }
    }
  }

  /// Negative for none.
  private var millisecondsUntilNextAlarm: Int32 {
    guard let next = alarms.withLock({ $0.next }) else { return -1 }
    let milliseconds = ((next - .now) / .milliseconds(1)).rounded(.up)
    return Int32(min(max(0, milliseconds), Double(Int32.max)))
  }

  /// Ends the wait in `ready`.
  func interrupt() {
    eventfd_write(interruptions, 1)
  }
}
