import API
import Foundation
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@testable import Subscriptions

@Suite struct RecurrenceTests {
  /// Two years of a current account, in which the bank books up to three days late.
  private static func statement(seed: UInt64) -> String {
    var random = SeededRandom(seed: seed)
    var lines = ["Date,Description,Amount"]
    func pay(_ date: Day, _ text: String, _ amount: String) {
      lines.append("\(date.advanced(by: random.int(0...3))),\(text),\(amount)")
    }
    for month in 0..<24 {
      let first = day("2025-01-01").adding(months: month)
      pay(first, "Salary", "2000")
      pay(
        first.advanced(by: 9),
        "POS\(month)SEP NETFLIX.COM \(random.int(1000...9999))",
        month < 14 ? "-12.99" : "-13.99"
      )
      pay(first.advanced(by: 2), "APPLE.COM/BILL", "-2.99")
      pay(first.advanced(by: 17), "APPLE.COM/BILL", month < 10 ? "-9.99" : "-10.99")
      if [1, 2, 4, 5].contains(month) { pay(first.advanced(by: 11), "Corner Grocer", "-5") }
      if month < 6 { pay(first.advanced(by: 4), "SEPA DD CITY GYM \(month)", "-30") }
      if month % 12 == 3 { pay(first, "Domain Names Ltd", month < 12 ? "-15" : "-18") }
      for week in 0..<4 {
        pay(
          first.advanced(by: week * 7),
          "Corner Grocer",
          "-\(random.int(10...90)).\(random.int(10...99))"
        )
      }
    }
    return lines.joined(separator: "\n")
  }

  @Test func findsWhatRepeatsAndNothingElse() async throws {
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      func scan(_ seed: UInt64) async throws -> [SubscriptionProposal] {
        try await user.client.call(
          SubscriptionScanRoutes.scan,
          Upload(Data(Self.statement(seed: seed).utf8), options: ImportOptions())
        ).proposals
      }
      for seed in UInt64(1)...5 {
        let found = try await scan(seed).map(\.subscription).map { new in
          let prices = ([new.cost] + (new.priceChanges ?? []).map(\.cost)).map(\.amountText).joined(
            separator: ">"
          )
          return "\(new.name) \(prices) \(new.period.unit)\(new.endDate == nil ? "" : " ended")"
        }
        #expect(
          found.sorted() == [
            "Apple Bill 2.99 month", "Apple Bill 9.99>10.99 month", "City Gym 30.00 month ended",
            "Domain Names 15.00>18.00 year",
            "Netflix 12.99>13.99 month",
          ]
        )
      }
      let netflix = try #require(await scan(1).first { $0.subscription.name == "Netflix" })
      #expect(
        try await user.add(netflix.subscription).lifetimeCost
          == netflix.charges.map(\.cost).sumsByCurrency
      )
      #expect(try await scan(1).filter(\.isKnown).map(\.subscription.name) == ["Netflix"])
    }
  }
}
