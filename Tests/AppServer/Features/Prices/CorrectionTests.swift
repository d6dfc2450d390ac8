import API
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct CorrectionTests {
  @Test func aSoleTrackerPicksTheRightPriceAtOnce() async throws {
    try await Market.run { market in
      let id = try await market.track("100", SaveTracking(rule: .percent(10)))
      let right = PriceCandidate(
        amount: money("85").amount,
        currency: .euro,
        source: .visibleText,
        text: "85 €",
        score: 1,
        reasons: [],
        selector: ".now"
      )
      try await market.play(.price("98"), .price("9.99") { $0.candidates = [right] })
      market.shops.show(.price("85"), at: Market.kettle, selector: ".now")
      let selector = try #require(
        try await market.client.call(CorrectionRoutes.tryReading, TryReading(url: Market.kettle))
          .candidates.first?
          .selector
      )
      #expect(
        try await market.client.call(
          CorrectionRoutes.tryReading,
          TryReading(url: Market.kettle, selector: selector)
        )
        .amount == right.amount
      )

      #expect(
        try await market.client.call(
          CorrectionRoutes.report,
          id,
          ReportPrice(selector: .value(selector))
        ).status
          == .applied
      )
      #expect(try await market.history(id) == ["85.00", "98.00", "100.00"])
      #expect(try await market.product(id).lowest == money("85"))
      #expect(try await market.user.inbox().map { $0.withdrawnAt != nil } == [true])
      #expect(
        try await market.client.call(ProductRoutes.prices, id, HistoryQuery(retracted: true)).items
          .count {
            $0.retractedAt != nil
          } == 1
      )
      #expect(try await market.client.call(TrackingRoutes.get, id).threshold == money("76.50"))

      market.shops.show(at: Market.kettle, selector: ".now")
      for _ in 1...2 { try await market.update() }
      #expect(try await market.alertKinds() == ["product-unreadable", "price-drop"])
    }
  }

  @Test func aSharedProductWaitsForTheAdministrator() async throws {
    try await Market.run { market in
      let admin = try await market.stack.signUpAdmin()
      let id = try await market.track("100")
      let other = try await market.stack.signUp()
      try await market.track("100", as: other)
      try await market.play(.price("10"))
      let report = try await market.client.call(
        CorrectionRoutes.report,
        id,
        ReportPrice(note: "That is the case's price.")
      )
      #expect(report.status == .pending)
      #expect(try await market.product(id).lowest == money("100"))
      #expect(try await other.client.call(ProductRoutes.get, id).lowest == money("10"))
      #expect(
        try await admin.client.call(CorrectionRoutes.pending).items.map(\.wrongPrices) == [
          [money("10")]
        ]
      )

      try await admin.client.call(
        CorrectionRoutes.decide,
        report.id,
        CorrectionDecision(approve: true)
      )
      try await market.stack.settle()
      let product = try await other.client.call(ProductRoutes.get, id)
      #expect(
        try await other.inbox().map { [$0.kind: $0.withdrawnAt != nil] } == [
          ["price-correction": false], ["price-drop": true],
        ]
      )
      #expect(product.lowest == money("100") && product.check.cause == "still-retracted")
      #expect(try await market.alertKinds() == ["price-correction", "price-drop"])
      #expect(
        try await refusal {
          try await admin.client.call(
            CorrectionRoutes.decide,
            report.id,
            CorrectionDecision(approve: false)
          )
        }?.status == 409
      )
    }
  }

  @Test func anApprovalAlsoTakesTheWrongPriceThatWasReadAgainAfterAGap() async throws {
    try await Market.run { market in
      let (admin, other) = try await (market.stack.signUpAdmin(), market.stack.signUp())
      let id = try await market.track("100")
      try await market.track("100", as: other)
      try await market.play(.price("80"))
      let report = try await market.client.call(CorrectionRoutes.report, id, ReportPrice())
      try await market.stack.settle()
      try await market.play(.price("80"), hoursApart: 4 * 24)
      try await admin.client.call(
        CorrectionRoutes.decide,
        report.id,
        CorrectionDecision(approve: true)
      )
      #expect(try await market.history(id, as: other.client) == ["100.00"])
    }
  }

  @Test func retractingAWrongHighWithdrawsTheDropFromIt() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      try await market.play(.price("120"), .price("100"), .price("95"))
      let wrong = try await market.client.call(ProductRoutes.prices, id, HistoryQuery()).items[2]
      try await market.client.call(
        CorrectionRoutes.report,
        id,
        ReportPrice(wrongPrices: [wrong.id])
      )
      #expect(try await market.user.inbox().map { $0.withdrawnAt != nil } == [false, true])
      #expect(try await market.history(id) == ["95.00", "100.00"])
    }
  }

  @Test func aRefusedPageIsAddedWithASelector() async throws {
    try await Market.run { market in
      market.shops.show(.status(.notProduct), at: Market.kettle)
      market.shops.show(.price("40"), at: Market.kettle, selector: "#cost")
      #expect(
        try await refusal {
          try await market.client.call(
            ProductRoutes.add,
            AddProduct(url: Market.kettle, selector: "#none")
          )
        }?.field == "selector"
      )
      let product = try await market.client.call(
        ProductRoutes.add,
        AddProduct(url: Market.kettle, selector: "#cost")
      )
      try await market.update()
      #expect(product.price == money("40"))
      #expect(try await market.product(product.id).status == .inStock)
    }
  }

  @Test func aRetractedPriceStaysOutAfterTheProductWasSoldOut() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      try await market.play(.price("90"))
      try await market.client.call(CorrectionRoutes.report, id, ReportPrice())
      try await market.stack.settle()
      try await market.play(.status(.outOfStock), .price("90"))
      #expect(try await market.history(id) == ["100.00"])
      #expect(try await market.user.inbox().map { $0.withdrawnAt != nil } == [true])
    }
  }

  @Test(arguments: [("95", "90"), ("50", "45"), ("200", "180")])
  func aCorrectionKeepsABaselineThatItGivesNoReasonToDoubt(
    corrected: String,
    threshold: String
  ) async throws {
    try await Market.run { market in
      let id = try await market.track("100", SaveTracking(rule: .percent(10)))
      try await market.play(.price("10"))
      market.shops.show(.price(corrected), at: Market.kettle, selector: "#real")
      try await market.client.call(
        CorrectionRoutes.report,
        id,
        ReportPrice(selector: .value("#real"))
      )
      #expect(try await market.client.call(TrackingRoutes.get, id).threshold == money(threshold))
      #expect(try await market.user.inbox().map { $0.withdrawnAt != nil } == [true])
    }
  }

  @Test func addingWithASelectorDoesNotChangeAProductThatSomeoneElseWaitsFor() async throws {
    try await Market.run { market in
      let id = try await market.add(.status(.error)).id
      try await market.client.call(TrackingRoutes.save, id, SaveTracking(rule: target("50")))
      market.shops.show(.status(.notProduct), at: Market.kettle)
      market.shops.show(.price("5"), at: Market.kettle, selector: "#real")
      let other = try await market.stack.signUp().client
      let added = try await other.call(
        ProductRoutes.add,
        AddProduct(url: Market.kettle, selector: "#real")
      )
      #expect(added.id == id && added.price == money("5") && added.selector == "#real")
      try await market.update()
      let waiting = try await market.product(id)
      #expect(waiting.price == nil && waiting.selector == nil)
      #expect(try await market.alertKinds() == [])
    }
  }
}
