import API
import Foundation
import Runtime
import Synchronization

/// A clock that runs with the real one, and that a test can move.
public final class TestClock: Sendable {
  private let offset = Mutex<TimeInterval>(0)

  public var now: Date { Date() + offset.withLock { $0 } }

  var wallClock: WallClock { WallClock { self.now } }

  public func advance(days: Double = 0, hours: Double = 0, seconds: Double = 0) {
    offset.withLock { $0 += days * 86400 + hours * 3600 + seconds }
  }

  public func set(to time: Date) {
    offset.withLock { $0 = time.timeIntervalSinceNow }
  }
}
