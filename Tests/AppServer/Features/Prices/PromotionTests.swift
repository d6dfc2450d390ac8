import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct PromotionTests {
  private static let toaster = "https://shop.example/toaster"

  @Test(arguments: [CorrectionScope.product, .shop])
  func theAdministratorPromotesASelector(scope: CorrectionScope) async throws {
    try await Market.run { market in
      let admin = try await market.stack.signUpAdmin()
      let (follower, dissenter) = (try await market.stack.signUp(), try await market.stack.signUp())
      let id = try await market.track("100")
      try await market.track("100", as: follower)
      try await market.track("100", as: dissenter)
      let toaster = try await market.track("50", at: Self.toaster, as: follower)
      market.shops.show(.price("90"), at: Market.kettle, selector: ".now")
      market.shops.show(.price("7"), at: Market.kettle, selector: ".mine")
      market.shops.show(.price("45"), at: Self.toaster, selector: ".now")
      try await dissenter.client.call(
        CorrectionRoutes.report,
        id,
        ReportPrice(wrongPrices: [], selector: .value(".mine"))
      )
      let report = try await market.client.call(
        CorrectionRoutes.report,
        id,
        ReportPrice(wrongPrices: [], selector: .value(".now"))
      )
      #expect(try await follower.client.call(ProductRoutes.get, id).price == money("100"))

      var decision = CorrectionDecision(approve: true)
      decision.scope = scope
      #expect(
        try await admin.client.call(CorrectionRoutes.decide, report.id, decision).scope
          == scope.rawValue
      )
      try await market.update()
      #expect(try await follower.client.call(ProductRoutes.get, id).price == money("90"))
      #expect(
        try await follower.client.call(ProductRoutes.get, toaster).price
          == money(scope == .shop ? "45" : "50")
      )
      #expect(try await dissenter.client.call(ProductRoutes.get, id).price == money("7"))
      #expect(try await follower.inbox().map(\.kind) == ["price-correction"])
      #expect(try await dissenter.inbox().isEmpty)

      market.shops.show(.price("85"), at: Market.kettle, selector: ".now")
      try await market.update()
      #expect(try await follower.inbox().first?.body.hasPrefix("Now €85.00, was €90.00") == true)
      guard scope == .shop else { return }
      #expect(
        try await admin.client.call(CorrectionRoutes.shopSelectors).items.map(\.selector) == [
          ".now"
        ]
      )
      try await admin.client.call(CorrectionRoutes.deleteShopSelector, "shop.example")
      try await market.update()
      #expect(try await follower.client.call(ProductRoutes.get, toaster).price == money("50"))
      #expect(
        try await follower.inbox().map(\.kind) == [
          "price-correction", "price-drop", "price-correction",
        ]
      )
    }
  }

  @Test func onlyTheAdministratorReachesOthers() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      var report = ReportPrice()
      report.scope = .product
      #expect(
        try await refusal { try await market.client.call(CorrectionRoutes.report, id, report) }?
          .status == 403
      )
      #expect(try await market.history(id) == ["100.00"])
    }
  }

  @Test(arguments: [true, false])
  func aRetractionIsUndoneWithItsAlert(byAdministrator: Bool) async throws {
    try await Market.run { market in
      let actor = byAdministrator ? try await market.stack.signUpAdmin() : market.user
      let id = try await market.track("100", SaveTracking(rule: target("90")))
      try await market.play(.price("85"))
      try await actor.client.call(CorrectionRoutes.report, id, ReportPrice())
      try await market.stack.settle()
      #expect(try await market.user.inbox().last?.withdrawnAt != nil)

      let retracted = try #require(
        try await market.entries(id, as: actor).first { $0.retractedAt != nil }
      )
      try await actor.client.call(
        CorrectionRoutes.restore,
        PathPair(id, retracted.id),
        ScopeQuery()
      )
      try await market.stack.settle()
      try await market.play(.price("85"), .price("84.90"))
      #expect(try await market.history(id) == ["84.90", "85.00", "100.00"])
      #expect(
        try await market.user.inbox().filter { $0.kind == "price-drop" }.map(\.withdrawnAt) == [nil]
      )
      let again = try await refusal {
        try await actor.client.call(
          CorrectionRoutes.restore,
          PathPair(id, retracted.id),
          ScopeQuery()
        )
      }
      #expect(again?.status == 404)
    }
  }
}
