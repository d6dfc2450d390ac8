import API
import Foundation
import Money
import Runtime

extension TimeOfDay {
  /// Every module's reminders wait for nine in the user's morning.
  public static let reminders = TimeOfDay(minutesSinceMidnight: 9 * 60)

  public init(_ instant: Date, in zone: TimeZone) {
    let localSeconds = Int(instant.timeIntervalSince1970) + zone.secondsFromGMT(for: instant)
    self.init(minutesSinceMidnight: localSeconds / 60)
  }

  /// When the clocks next show this time.
  func next(after now: Date, in zone: TimeZone) -> Date {
    var day = Day(now, in: zone)
    while true {
      if let found = instants(on: day, in: zone).first(where: { $0 > now }) { return found }
      day = day.advanced(by: 1)
    }
  }

  /// A time that the change to winter time repeats comes twice. One that the change to summer time
  /// skips comes an hour later.
  private func instants(on day: Day, in zone: TimeZone) -> [Date] {
    let inUTC = Date(
      timeIntervalSince1970: .days(day.daysSince1970) + .minutes(minutesSinceMidnight)
    )
    let byEarlierOffset = inUTC - Double(zone.secondsFromGMT(for: inUTC - .days(1)))
    let byLaterOffset = inUTC - Double(zone.secondsFromGMT(for: inUTC + .days(1)))
    let exact = [byEarlierOffset, byLaterOffset].filter { TimeOfDay($0, in: zone) == self }
    return exact.isEmpty ? [byEarlierOffset] : exact
  }
}

extension TimeZone {
  public func hasReached(_ time: TimeOfDay, at instant: Date) -> Bool {
    TimeOfDay(instant, in: self).minutesSinceMidnight >= time.minutesSinceMidnight
  }
}
