import CLinux
import Dispatch
import Glibc
import Synchronization

/// Waits for sockets and pipes on one epoll thread, so that no cooperative thread ever blocks on
/// them.
public final class Poller: Sendable {
  public enum Readiness: Sendable {
    case readable, writable, either
  }

  private static let shared = Poller()

  private let epoll = epoll_create1(Int32(EPOLL_CLOEXEC))
  private let lastToken = Atomic<UInt64>(0)
  private let waiting = Mutex<[UInt64: CheckedContinuation<Void, any Error>]>([:])

  private init() {
    DispatchQueue(label: "magpie.poller").async { self.run() }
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

  private func take(_ token: UInt64) -> CheckedContinuation<Void, any Error>? {
    waiting.withLock { $0.removeValue(forKey: token) }
  }

  private func run() {
    var events = [epoll_event](repeating: epoll_event(), count: 64)
    while true {
      let count = epoll_wait(epoll, &events, Int32(events.count), -1)
      for event in events.prefix(Int(max(0, count))) { take(event.data.u64)?.resume() }
    }
  }
}
