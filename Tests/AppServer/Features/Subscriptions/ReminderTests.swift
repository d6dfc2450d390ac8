import API
import Foundation
import MagpieClient
import TestStack
import Testing

@testable import Subscriptions

@Suite struct ReminderTests {
  @Test func aReminderComesOnceOnTheUsersOwnDay() async throws {
    try await TestStack.runInJanuary { stack in
      let (east, west) = try await (
        stack.signUp(timeZone: "Pacific/Auckland"),
        stack.signUp(language: .it, timeZone: "America/Los_Angeles")
      )
      for user in [east, west] { try await user.add(plan()) }
      // 08:30 on the 7th in Auckland.
      try await stack.move(to: "2027-01-06T19:30:00Z")
      #expect(try await east.inbox().isEmpty)
      // No job runs until 22:00 there, which is 01:00 in Los Angeles.
      try await stack.move(to: "2027-01-07T09:00:00Z")
      #expect(try await east.inbox().map(\.title) == ["Films renews in 3 days"])
      #expect(try await west.inbox().isEmpty)
      // The whole of the right day is missed in Los Angeles.
      for instant in ["2027-01-08T20:00:00Z", "2027-01-09T20:00:00Z", "2027-01-10T20:00:00Z"] {
        try await stack.move(to: instant)
      }
      #expect(try await east.inbox().count == 1)
      #expect(try await west.inbox().map(\.title) == ["Films si rinnova tra 2 giorni"])
    }
  }

  @Test func trialsAndNoticePeriodsHaveTheirOwn() async throws {
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      try await user.add(plan("Trial", from: "2027-01-01") { $0.trialEnd = day("2027-01-09") })
      try await user.add(
        plan("Gym", from: "2026-02-09") { ($0.period, $0.notice) = (.yearly, .monthly) }
      )
      try await user.add(plan("Quiet", from: "2026-12-09") { $0.reminderDays = .null })
      try await stack.move(to: "2027-01-06T10:00:00Z")
      #expect(
        try await user.inbox().map(\.title).sorted() == [
          "Last day to cancel Gym: in 3 days", "The trial of Trial ends in 3 days",
        ]
      )
    }
  }
}
