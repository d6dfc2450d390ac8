import API
import Database
import Foundation
import MagpieClient
import Server
import Service
import TestStack
import Testing

@Suite struct WrongClockTests {
  @Test func aClockThatWasAYearAheadLeavesNoDebtsAndNoWaitingJobs() async throws {
    try await TestStack.runInJanuary { stack in
      let watch = ClockWatch(
        context: stack.application.context,
        registry: stack.application.registry
      )
      func move(to instant: String) async throws {
        try await stack.move(to: instant)
        try await watch.look()
        try await stack.settle()
      }
      try await stack.db.execute("UPDATE clock_mark SET seen_at = \(stack.clock.now)")
      let owner = try await stack.signUp()
      let member = try await stack.friend(of: owner)
      try await owner.add(plan(from: "2027-01-05"), sharedWith: [member])
      try await move(to: "2028-01-05T12:00:00Z")
      #expect(try await member.balances() == ["-117.00"])
      // A clock that is behind proves nothing, and must take nothing away.
      try await move(to: "2020-01-01T00:00:00Z")
      #expect(try await stack.db.one("SELECT count(*) FROM ledger_entry") == 13)

      try await move(to: "2027-01-05T13:00:00Z")
      #expect(try await member.balances() == ["-9.00"])
      #expect(try await stack.db.one("SELECT count(*) FROM job WHERE run_at > '2027-01-14'") == 0)
      try await move(to: "2027-02-05T13:00:00Z")
      #expect(try await stack.db.one("SELECT count(*) FROM ledger_entry") == 2)
    }
  }
}
