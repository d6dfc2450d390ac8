import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct UnsurePriceTests {
  @Test func aWeakPriceAsksAndAlertsOnceItIsConfirmed() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      let id = try await market.add(.price("100", confidence: 0.99, at: "main")).id
      for user in [market.user, other] {
        try await user.client.call(TrackingRoutes.save, id, SaveTracking())
      }
      let weak = Reading.price("50", confidence: 0.6, at: "aside")
      try await market.play(weak, weak, .price("100", confidence: 0.99, at: "main"), weak)
      let product = try await market.product(id)
      #expect(product.isUnsure && product.confidence == 0.6 && product.price == money("50"))
      #expect(product.lowest == money("100") && product.lastChange == nil)
      #expect(
        try await market.client.call(ExploreRoutes.ranking, .drop, CategoryFilter()).items.isEmpty
      )
      #expect(try await market.alertKinds() == ["price-unsure"])

      let stale = ConfirmPrice(amount: money("49").amount)
      #expect(
        try await refusal { try await market.client.call(CorrectionRoutes.confirm, id, stale) }?
          .status == 409
      )
      #expect(
        try await !market.client.call(
          CorrectionRoutes.confirm,
          id,
          ConfirmPrice(amount: money("50").amount)
        ).isUnsure
      )
      try await market.play(weak, .price("45", confidence: 0.6, at: "aside"))
      #expect(try await market.alertKinds() == ["price-drop", "price-drop", "price-unsure"])
      #expect(try await other.inbox().map(\.kind) == ["price-unsure", "price-unsure"])
    }
  }

  @Test func aWeakFirstPriceMeetsNoTargetAndSetsNoBaseline() async throws {
    try await Market.run { market in
      let id = try await market.add(.status(.error)).id
      let other = try await market.stack.signUp()
      try await market.client.call(TrackingRoutes.save, id, SaveTracking(rule: target("80")))
      try await other.client.call(TrackingRoutes.save, id, SaveTracking(rule: .percent(10)))
      try await market.play(.price("5", confidence: 0.5, at: "aside"))
      #expect(try await market.alertKinds() == ["price-unsure"])
      #expect(try await !market.client.call(TrackingRoutes.get, id).alreadyMet)
      try await market.play(.price("100", confidence: 0.9, at: "main"))
      #expect(try await other.client.call(TrackingRoutes.get, id).threshold == money("90"))
    }
  }

  @Test(arguments: [(AlertRule.always(), 2), (.percent(10), 1), (.never, 0)])
  func aFallBetweenWeakPricesIsAskedAbout(rule: AlertRule, questions: Int) async throws {
    try await Market.run { market in
      let id = try await market.add(.price("100", confidence: 0.6, at: "aside")).id
      try await market.client.call(TrackingRoutes.save, id, SaveTracking(rule: rule))
      for price in ["105", "99", "80"] {
        try await market.play(.price(price, confidence: 0.6, at: "aside"))
      }
      #expect(try await market.alertKinds() == Array(repeating: "price-unsure", count: questions))
    }
  }

  @Test func aWeakPriceFromATrustedPlaceCounts() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("100", confidence: 0.95, at: "main")).id
      try await market.client.call(TrackingRoutes.save, id, SaveTracking())
      try await market.play(.price("90", confidence: 0.6, at: "main"))
      #expect(try await market.alertKinds() == ["price-drop"])
    }
  }
}
