import API
import Foundation
import TestSupport
import Testing

@testable import Notifications

@Suite struct DeliveryScheduleTests {
  private func schedule(
    _ zone: String,
    quiet: String? = nil,
    digest: String = "08:00"
  ) throws -> DeliverySchedule {
    let times = (quiet ?? "").split(separator: "-").compactMap { TimeOfDay(String($0)) }
    return try DeliverySchedule(
      zone: #require(TimeZone(identifier: zone)),
      quietHours: times.isEmpty ? nil : QuietHours(start: times[0], end: times[1]),
      digestTime: #require(TimeOfDay(digest))
    )
  }

  @Test(arguments: [
    ("22:00-07:00", "2027-01-10T21:59:00+01:00", "2027-01-10T21:59:00+01:00"),
    ("22:00-07:00", "2027-01-10T22:00:00+01:00", "2027-01-11T07:00:00+01:00"),
    ("22:00-07:00", "2027-01-11T06:59:59+01:00", "2027-01-11T07:00:00+01:00"),
    ("22:00-07:00", "2027-01-11T07:00:00+01:00", "2027-01-11T07:00:00+01:00"),
    ("13:00-15:00", "2027-01-11T14:00:00+01:00", "2027-01-11T15:00:00+01:00"),
    ("22:00-07:00", "2027-03-27T23:00:00+01:00", "2027-03-28T07:00:00+02:00"),
    ("22:00-02:30", "2027-03-27T23:00:00+01:00", "2027-03-28T03:30:00+02:00"),
    ("22:00-02:30", "2027-10-31T02:10:00+01:00", "2027-10-31T02:30:00+01:00"),
  ])
  func quietHoursFollowTheClocksInRome(quiet: String, now: String, expected: String) throws {
    let release = try schedule("Europe/Rome", quiet: quiet).release(
      at: #require(Date(rfc3339: now)),
      asDigest: false
    )
    #expect(release == Date(rfc3339: expected))
  }

  @Test func aDigestWaitsForItsTimeAndThenForQuietHours() throws {
    let now = try #require(Date(rfc3339: "2027-01-10T09:00:00+05:45"))
    #expect(try schedule("Asia/Kathmandu").release(at: now, asDigest: true) == now + 23 * 3600)
    #expect(
      try schedule("Asia/Kathmandu", quiet: "07:00-08:30").release(at: now, asDigest: true) == now
        + 23.5 * 3600
    )
  }

  @Test func theNextTimeOfDayAgreesWithFoundationsCalendar() throws {
    var random = SeededRandom(seed: 4)
    var calendar = Calendar(identifier: .gregorian)
    for _ in 0..<2000 {
      let name = random.pick([
        "Europe/Rome", "America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati", "UTC",
      ])
      calendar.timeZone = try #require(TimeZone(identifier: name))
      let now = Date(timeIntervalSince1970: Double(random.int(1_790_000_000...1_850_000_000)))
      // From four o'clock on, no change of the clocks skips or repeats a time in these zones.
      let (hour, minute) = (random.int(4...22), random.int(0...59))
      let next = TimeOfDay(minutesSinceMidnight: hour * 60 + minute).next(
        after: now,
        in: calendar.timeZone
      )
      let shown = calendar.dateComponents([.hour, .minute, .second], from: next)
      #expect([shown.hour, shown.minute, shown.second] == [hour, minute, 0])
      #expect(next > now && next <= now + 25 * 3600)
    }
  }

  @Test(arguments: ["24:00", "7:00", "07:60", "07:00:00", "", "٠٧:٠٠"])
  func refusesWhatIsNoTimeOfDay(text: String) {
    #expect(TimeOfDay(text) == nil)
  }

  @Test func retriesBackOffWithJitterAndNeverComeBeforeRetryAfter() {
    #expect(RetrySchedule.delay(afterAttempt: 1, requested: nil, jitter: 0) == 7.5)
    #expect(RetrySchedule.delay(afterAttempt: 1, requested: nil, jitter: 1) == 15)
    #expect(RetrySchedule.delay(afterAttempt: 99, requested: 5, jitter: 1) == 21600)
    var random = SeededRandom(seed: 5)
    for _ in 0..<500 {
      let (requested, jitter) = (
        Double(random.int(0...90000)), Double.random(in: 0...1, using: &random)
      )
      #expect(
        RetrySchedule.delay(afterAttempt: random.int(1...17), requested: requested, jitter: jitter)
          >= requested
      )
    }
  }

  @Test(arguments: [
    ("2027-03-28T06:59:00Z", false), ("2027-03-28T07:00:00Z", true),
    ("2027-10-31T07:30:00Z", false),
  ])
  func remindersWaitForNineOnTheDaysThatTheClocksChange(instant: String, isPast: Bool) throws {
    let rome = try #require(TimeZone(identifier: "Europe/Rome"))
    #expect(try rome.hasReached(.reminders, at: #require(Date(rfc3339: instant))) == isPast)
  }
}
