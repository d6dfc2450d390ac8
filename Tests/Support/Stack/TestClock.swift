import API
import Foundation
import Runtime
import Synchronization

/// A clock that stands still until a test moves it, so that a slow machine changes no result.
public final class TestClock: Sendable {
  /// Each reading is this much later than the one before, so that stored times keep their order.
  private static let tick: TimeInterval = 0.000_01

  private let time = Mutex(Date())

  public var now: Date {
    time.withLock { time in
      time += Self.tick
      return time
    }
  }

  var wallClock: WallClock { WallClock { self.now } }

  public func advance(days: Double = 0, hours: Double = 0, seconds: Double = 0) {
    time.withLock { $0 += .days(days) + .hours(hours) + seconds }
  }

  public func set(to new: Date) {
    time.withLock { $0 = new }
  }
}
