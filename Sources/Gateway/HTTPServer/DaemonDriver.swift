import CMicrohttpd
import Runtime
import Synchronization

/// Runs a libmicrohttpd daemon on the `EventLoop`, beside the tasks that answer its requests.
final class DaemonDriver: Sendable {
  // Unchecked: it is used under the lock alone.
  private struct Daemon: @unchecked Sendable {
    let handle: OpaquePointer
  }

  private let daemon = Mutex<Daemon?>(nil)
  private let listening = Mutex<Task<Void, any Error>?>(nil)
  private let isRunPlanned = Atomic(false)

  func start(_ handle: OpaquePointer) {
    let started = Daemon(handle: handle)
    let events = magpie_daemon_epoll(handle)
    daemon.withLock { $0 = started }
    let task = Task(executorPreference: EventLoop.shared) {
      while true {
        try await Poller.wait(for: events, until: .readable)
        self.run()
      }
    }
    listening.withLock { $0 = task }
  }

  /// Takes up a suspended connection again.
  func resume(_ connection: OpaquePointer) {
    MHD_resume_connection(connection)
    runSoon()
  }

  /// For what no socket announces: a connection that was resumed, and the daemon's time-outs.
  func runSoon() {
    guard !isRunPlanned.exchange(true, ordering: .sequentiallyConsistent) else { return }
    Task(executorPreference: EventLoop.shared) {
      self.isRunPlanned.store(false, ordering: .sequentiallyConsistent)
      self.run()
    }
  }

  /// Gives the listening socket, for the caller to close after `stop`.
  func stopAccepting() -> Int32 {
    daemon.withLock { MHD_quiesce_daemon($0?.handle) }
  }

  func stop() async {
    let task = listening.withLock { $0.take() }
    task?.cancel()
    _ = await task?.result
    daemon.withLock { MHD_stop_daemon($0.take()?.handle) }
  }

  private func run() {
    let hasWorkLeft = daemon.withLock { daemon in
      guard let handle = daemon?.handle else { return false }
      MHD_run(handle)
      var milliseconds: CUnsignedLongLong = 0
      return MHD_get_timeout(handle, &milliseconds) == .YES && milliseconds == 0
    }
    if hasWorkLeft { runSoon() }
  }
}
