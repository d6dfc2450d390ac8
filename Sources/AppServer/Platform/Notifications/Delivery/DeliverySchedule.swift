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
    func sinceStart(_ time: TimeOfDay) -> Int { (time.minutesSinceMidnight - start.minutesSinceMidnight + 1440) % 1440 }
    return sinceStart(time) < sinceStart(end)
  }
}

extension TimeOfDay {
  init(_ instant: Date, in zone: TimeZone) {
    self.init(minutesSinceMidnight: (Int(instant.timeIntervalSince1970) + zone.secondsFromGMT(for: instant)) / 60)
  }

  /// When the clocks next show this time. One that the change to summer time skips comes an hour later.
  func next(after now: Date, in zone: TimeZone) -> Date {
    var day = Day(now, in: zone)
    while true {
      let asIfUTC = Date(timeIntervalSince1970: Double(day.daysSince1970 * 86400 + minutesSinceMidnight * 60))
      let candidates = [asIfUTC - 86400, asIfUTC + 86400].map { asIfUTC - Double(zone.secondsFromGMT(for: $0)) }
      let exact = candidates.filter { TimeOfDay($0, in: zone) == self }
      if let found = (exact.isEmpty ? [candidates[0]] : exact).first(where: { $0 > now }) { return found }
      day = day.advanced(by: 1)
    }
  }
}
