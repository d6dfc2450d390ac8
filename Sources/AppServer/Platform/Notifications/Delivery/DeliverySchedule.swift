import API
import Foundation

/// When a user wants to be disturbed, by the clock on their wall.
struct DeliverySchedule: Sendable {
  static let defaultDigestTime = TimeOfDay(minutesSinceMidnight: 8 * 60)

  var zone: TimeZone
  var quietHours: QuietHours?
  var digestTime = defaultDigestTime

  /// The first moment from `now` on at which a message may go out.
  func release(at now: Date, asDigest: Bool) -> Date {
    var time = asDigest ? digestTime.next(after: now, in: zone) : now
    if let quietHours, quietHours.contains(TimeOfDay(time, in: zone)) {
      time = quietHours.end.next(after: time, in: zone)
    }
    return time
  }
}

extension QuietHours {
  func contains(_ time: TimeOfDay) -> Bool {
    func sinceStart(_ time: TimeOfDay) -> Int {
      (time.minutesSinceMidnight - start.minutesSinceMidnight + 1440) % 1440
    }
    return sinceStart(time) < sinceStart(end)
  }
}
