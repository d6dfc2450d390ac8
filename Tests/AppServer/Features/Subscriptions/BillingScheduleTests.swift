import API
import Foundation
import Money
import TestSupport
import Testing

@testable import Subscriptions

@Suite struct ScheduleTests {
  private func dates(_ schedule: BillingSchedule, through last: String) -> [String] {
    schedule.charges(from: day("2020-01-01"), through: day(last)).map(\.date.description)
  }

  private func monthly(from start: String) -> BillingSchedule {
    BillingSchedule(cost: money("10"), period: .monthly, startDate: day(start))
  }

  @Test func monthEndsDoNotDrift() {
    #expect(
      dates(monthly(from: "2027-01-31"), through: "2027-04-30") == [
        "2027-01-31", "2027-02-28", "2027-03-31", "2027-04-30",
      ]
    )
    #expect(dates(monthly(from: "2027-01-31"), through: "2027-01-30").isEmpty)
  }

  @Test func aLeapDayComesBack() {
    let schedule = BillingSchedule(cost: money("10"), period: .yearly, startDate: day("2028-02-29"))
    #expect(
      dates(schedule, through: "2032-12-31") == [
        "2028-02-29", "2029-02-28", "2030-02-28", "2031-02-28", "2032-02-29",
      ]
    )
  }

  @Test func trialsPausesAndEndsAreNotCharged() {
    var schedule = monthly(from: "2027-01-01")
    schedule.trialEnd = day("2027-01-15")
    schedule.endDate = day("2027-06-15")
    schedule.pauses = [SubscriptionPause(from: day("2027-02-15"), until: day("2027-04-15"))]
    #expect(dates(schedule, through: "2030-01-01") == ["2027-01-15", "2027-04-15", "2027-05-15"])
    let days = ["2026-12-31", "2027-01-14", "2027-01-15", "2027-03-01", "2027-06-15"]
    #expect(
      days.map { schedule.status(on: day($0)) } == [.upcoming, .trial, .active, .paused, .ended]
    )
  }

  @Test func aOneOffIsChargedOnce() {
    let schedule = BillingSchedule(
      cost: money("10"),
      period: .init(every: 1, unit: .once),
      startDate: day("2027-01-01")
    )
    #expect(dates(schedule, through: "2040-01-01") == ["2027-01-01"])
    #expect(!schedule.isRunning(on: day("2026-12-01")))
  }

  @Test func aChangeOfPlanKeepsThePast() throws {
    var schedule = monthly(from: "2027-01-10")
    try schedule.apply(
      SubscriptionUpdate(cost: money("100"), costFrom: day("2027-03-10"), period: .yearly),
      firstOpenDay: day("2027-02-20")
    )
    #expect(
      dates(schedule, through: "2028-12-31") == [
        "2027-01-10", "2027-02-10", "2027-03-10", "2028-03-10",
      ]
    )
    #expect(schedule.lifetimeCost(through: day("2027-12-31")) == [money("120")])
  }

  @Test func noticeIsCountedBackFromTheRenewal() {
    var schedule = monthly(from: "2027-01-31")
    schedule.notice = .monthly
    #expect(
      schedule.noticeDeadlines(from: day("2027-01-01"), through: day("2027-03-30")).map(
        \.description
      ) == [
        "2027-01-28", "2027-02-28", "2027-03-30",
      ]
    )
    #expect(schedule.nextNoticeDeadline(from: day("2027-01-29")) == day("2027-02-28"))
  }

  @Test func anyWindowShowsTheSameCharges() {
    var random = SeededRandom(seed: 7)
    for _ in 0..<200 {
      let start = day("2024-01-01").advanced(by: random.int(0...800))
      let period = SubscriptionPeriod(
        every: random.int(1...7),
        unit: random.pick([.day, .week, .month, .year])
      )
      let schedule = BillingSchedule(cost: money("1"), period: period, startDate: start)
      let first = start.advanced(by: random.int(-50...1500))
      let last = first.advanced(by: random.int(0...400))
      #expect(
        schedule.charges(from: first, through: last)
          == schedule.charges(from: start, through: last).filter { $0.date >= first }
      )
    }
  }
}

@Suite struct SplitTests {
  @Test(arguments: [
    ("18", [1, 1, 1], ["6.00", "6.00", "6.00"]), ("1", [1, 1, 1], ["0.34", "0.33", "0.33"]),
    ("1000 JPY", [1, 1, 1], ["334", "333", "333"]), ("10", [0, 2, 1], ["0.00", "6.67", "3.33"]),
    ("5", [0, 0], ["5.00", "0.00"]),
  ])
  func splits(cost: String, shares: [Int], parts: [String]) {
    #expect(money(cost).split(by: shares).map(\.amountText) == parts)
  }

  @Test func sharesAlwaysAddUp() {
    var random = SeededRandom(seed: 1)
    for _ in 0..<1000 {
      let cost = Money(
        Amount(millionths: Int64(random.int(0...1 << 40))),
        money("1 " + random.pick(["EUR", "JPY", "KWD"])).currency
      ).rounded
      let parts = cost.split(by: (0...random.int(0...20)).map { _ in random.int(0...100) })
      #expect(parts.sumsByCurrency == [cost] && parts.allSatisfy { $0.rounded == $0 })
    }
  }
}
