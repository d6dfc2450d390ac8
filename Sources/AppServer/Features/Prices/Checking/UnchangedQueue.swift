import Synchronization

/// The unchanged checks of one update that wait to be stored. Their claims are still held.
final class UnchangedQueue: Sendable {
  private struct Waiting {
    var checks: [UnchangedCheck] = []
    var since = ContinuousClock.now
  }

  private static let enough = 256
  private static let longestWait = Duration.seconds(1)

  private let waiting = Mutex(Waiting())

  var isEmpty: Bool { waiting.withLock { $0.checks.isEmpty } }

  var isWorthStoring: Bool {
    waiting.withLock { waiting in
      waiting.checks.count >= Self.enough || waiting.since + Self.longestWait < .now
    }
  }

  func add(_ check: UnchangedCheck) {
    waiting.withLock { waiting in
      if waiting.checks.isEmpty { waiting.since = .now }
      waiting.checks.append(check)
    }
  }

  func takeAll() -> [UnchangedCheck] {
    waiting.withLock { exchange(&$0.checks, with: []) }
  }
}
