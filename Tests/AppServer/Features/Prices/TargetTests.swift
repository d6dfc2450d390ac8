import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct TargetTests {
  private static let elsewhere = "https://elsewhere.example/kettle"

  @Test func aTargetSetWhileSoldOutFiresWhenTheProductReturnsUnderIt() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("70")).id
      try await market.play(.status(.outOfStock))
      let settings = SaveTracking(rule: target("80"), backInStock: false)
      #expect(try await !market.client.call(TrackingRoutes.save, id, settings).alreadyMet)
      try await market.play(.price("75"), .status(.outOfStock), .price("75"))
      #expect(
        try await market.user.inbox().map { "\($0.kind): \($0.title)" } == [
          "price-drop: Target reached: Kettle"
        ]
      )
    }
  }

  @Test func aTargetSetBeforeTheFirstPriceKeepsTheFirstCurrency() async throws {
    try await Market.run { market in
      let id = try await market.add(.status(.error)).id
      try await market.client.call(TrackingRoutes.save, id, SaveTracking(rule: target("80")))
      try await market.play(.price("100"), .price("85 GBP"), .price("79 GBP"))
      #expect(
        try await market.client.call(TrackingRoutes.get, id).rule
          == .target(money("80").amount, .euro)
      )
      #expect(try await market.alertKinds() == [])
    }
  }

  @Test func aComparisonFiresOnceForAListingThatReturnsUnderItsTarget() async throws {
    try await Market.run { market in
      let ids = try await [
        market.add(.price("70")).id, market.add(.price("110"), at: Self.elsewhere).id,
      ]
      try await market.play(.status(.outOfStock))
      try await market.client.call(
        ComparisonRoutes.create,
        NewComparison(productIds: ids, rule: target("80"))
      )
      try await market.play(.price("70"), .status(.outOfStock), .price("70"))
      #expect(
        try await market.user.inbox().map { $0.body.prefix(23) } == ["Now €70.00, was €110.00"]
      )
    }
  }

  @Test func aListingThatIsGoneIsNotTheCheapest() async throws {
    try await Market.run { market in
      let ids = try await [
        market.add(.price("90")).id, market.add(.price("110"), at: Self.elsewhere).id,
      ]
      let group = try await market.client.call(
        ComparisonRoutes.create,
        NewComparison(productIds: ids, rule: target("80"))
      )
      try await market.play(.status(.notFound), .status(.notFound))
      #expect(
        try await market.client.call(ComparisonRoutes.get, group.id).offers.map(\.total) == [
          money("110"), nil,
        ]
      )
      try await market.play(.price("79"))
      #expect(try await market.alertKinds() == ["price-drop"])
    }
  }
}
