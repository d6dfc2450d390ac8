import API
import Foundation
import TestSupport
import Testing

@Suite struct DateTests {
  @Test func daysAndTimesAgreeWithFoundation() throws {
    var random = SeededRandom(seed: 2)
    for _ in 0..<2000 {
      let time = Date(timeIntervalSince1970: Double(random.int(-3_000_000_000...9_000_000_000)))
      let day = Day(time, in: .gmt)
      #expect(time.rfc3339(decimals: 0) == time.ISO8601Format())
      #expect(Date(rfc3339: time.ISO8601Format()) == time)
      #expect(Day(String(time.ISO8601Format().prefix(10))) == day)
      #expect(
        day.weekday % 7 + 1
          == Calendar(identifier: .gregorian).dateComponents(in: .gmt, from: time).weekday
      )
    }
  }

  @Test(arguments: [
    "2027-02-29", "2027-13-01", "2027-1-01", "0000-01-01", "2027-01-01T", "01/02/2027", "",
  ])
  func refusesDaysThatDoNotExist(text: String) {
    #expect(Day(text) == nil)
  }

  @Test(arguments: ["Europe/Rome", "America/Sao_Paulo", "Pacific/Kiritimati", "Pacific/Pago_Pago"])
  func aDayStartsWhereTheOneBeforeEnds(zoneName: String) throws {
    let zone = try #require(TimeZone(identifier: zoneName))
    for day in try #require(Day("2017-01-01"))..<(try #require(Day("2018-01-01"))) {
      #expect(
        Day(day.start(in: zone), in: zone) == day
          && Day(day.start(in: zone) - 1, in: zone) == day.advanced(by: -1)
      )
    }
  }

  @Test func monthsKeepTheDayWhereTheyCan() {
    #expect(
      [1, 2, 13, -2].map { Day("2027-01-31")?.adding(months: $0).description } == [
        "2027-02-28", "2027-03-31", "2028-02-29", "2026-11-30",
      ]
    )
  }
}
