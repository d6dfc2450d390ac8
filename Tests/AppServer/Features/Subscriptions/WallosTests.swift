import API
import Foundation
import MagpieClient
import Money
import TestStack
import Testing

@testable import Subscriptions

@Suite struct WallosTests {
  private static let csv = """
    Name,Payment Cycle,Next Payment,Renewal,Category,Payment Method,Paid By,Price,Notes,URL,State,Notifications,Cancellation Date,Active
    Films &amp; more,Monthly,2027-01-31,Automatic,Entertainment,PayPal,Me,€9.99,two
    lines,https://films.example/?a=1,2,Enabled,Enabled,,Yes
    Hosting,Every 3 Months,2027-02-01,Manual,Technology,,,$30,,,Enabled,Disabled,2027-08-01,Yes
    Old,Yearly,2026-03-01,Automatic,No category,,,¥1200,,,Disabled,Disabled,,No
    Crowns,Monthly,2027-02-01,Automatic,Music,,,kr99,,,Enabled,Enabled,,Yes
    Odd,Sometimes,2027-02-01,Automatic,Music,,,€1,,,Enabled,Enabled,,Yes
    """

  @Test func anUnquotedCSVIsReadWhole() async throws {
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      #expect(
        try await user.importing("wallos", Self.csv).rows.map(\.outcome) == [
          .added, .added, .added, .failed, .failed,
        ]
      )
      let all = try await user.subscriptions()
      try #require(all.map(\.name) == ["Films & more", "Hosting", "Old"])
      #expect(all.map(\.cost.description) == ["9.99 EUR", "30.00 USD", "1200 JPY"])
      #expect(all.map(\.category.name) == ["Entertainment", "Tech", "Other"])
      #expect(
        all[0].url == "https://films.example/?a=1,2"
          && all[0].notes == "two\nlines\nPayment Method: PayPal\nPaid By: Me"
      )
      #expect(
        all[1].period.every == 3 && all[1].payment == .manual && all[1].reminderDays == nil
          && all[1].endDate == nil && all[1].notes == "Reminder to cancel: 2027-08-01"
      )
      #expect(all[2].status == .paused)
      let again = try await user.importing(
        "wallos",
        Self.csv,
        ImportOptions(currency: Currency("NOK"))
      ).rows
      #expect(again.map(\.outcome) == [.unchanged, .unchanged, .unchanged, .added, .failed])
    }
  }

  @Test func rowsThatLookAlikeAreAllKept() async throws {
    let file =
      "Name,Payment Cycle,Next Payment,Paid By,Price,Cancellation Date\n"
      + ["Ann", "Bob", "Bob"].map { "Phone,Monthly,2027-01-10,\($0),€9,2026-10-01\n" }.joined()
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      #expect(
        try await user.importing("wallos", file).rows.map(\.outcome) == [.added, .added, .added]
      )
      #expect(try await user.importing("wallos", file).rows.allSatisfy { $0.outcome == .unchanged })
      #expect(try await user.subscriptions().map(\.status) == [.upcoming, .upcoming, .upcoming])
    }
  }

  @Test func anOldJSONExportSaysWhatItLacks() async throws {
    try await TestStack.runInJanuary { stack in
      let json =
        #"[{"Name": "Radio", "Next Payment": "2027-02-01", "Price": "£4.5", "Cancellation Date": null}]"#
      let rows = try await stack.signUp().importing("wallos", json).rows
      #expect(
        rows.map(\.message) == [
          "4.50 GBP every month from 2027-02-01; the file has no cycle, so check it"
        ]
      )
    }
  }
}
