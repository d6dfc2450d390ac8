import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct TrueAlertTests {
  @Test func aPriceUnderACentIsAPriceLikeAnyOther() async throws {
    try await Market.run { market in
      try await market.setRates(["USD": "1.1"])
      let id = try await market.track("0.0012 USD", SaveTracking(rule: .percent(10)))
      #expect(
        try await market.client.call(TrackingRoutes.get, id).threshold == money("0.00108 USD")
      )
      let lastDay = Day(market.stack.clock.now, in: .gmt).advanced(by: 60)
      try await market.client.call(
        PurchaseRoutes.create,
        NewPurchase(productId: id, returnUntil: lastDay)
      )
      for _ in 1...8 { try await market.play(.price("0.0012 USD"), hoursApart: 48) }
      try await market.play(.price("0.001 USD"))
      #expect(
        try await market.user.inbox().map { $0.body.prefix(30) } == [
          "Now $0.001, was $0.0012 (−17%)"
        ]
      )
      #expect(
        try await market.client.call(ProductRoutes.verdict, id, VerdictQuery()).kind == .lowestEver
      )
      #expect(try await market.product(id).converted?.value == money("0.000909"))
    }
  }

  @Test(arguments: [ReadingStatus.error, .blocked, .notFound])
  func aDropWhoseConfirmationFailsIsKeptAndTriedSoon(failure: ReadingStatus) async throws {
    try await Market.run { market in
      let id = try await market.track("1000")
      market.stack.clock.advance(hours: 5)
      market.shops.show(.price("600"), .status(failure), at: Market.kettle)
      try await market.update(all: false)
      #expect(try await market.minutesToNextCheck(id) == 5 && market.shops.requests.count == 3)
      #expect(try await market.alertKinds() == [])
      // One fetch is enough now, which matters at a shop that refuses every second one.
      market.stack.clock.advance(hours: 0.25)
      market.shops.show(.price("600"), .status(failure), at: Market.kettle)
      try await market.update(all: false)
      #expect(try await market.alertKinds() == ["price-drop"])
      #expect(try await market.minutesToNextCheck(id) == 300)
    }
  }

  @Test func aLowerPriceWithDearerShippingIsNoDrop() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("289") { $0.shipping = shown("14.90") }).id
      let other = try await market.add(.price("400"), at: "https://other.example/k").id
      try await market.client.call(TrackingRoutes.save, id, SaveTracking(allTimeLow: true))
      try await market.client.call(
        ComparisonRoutes.create,
        NewComparison(productIds: [id, other], rule: .always())
      )
      try await market.client.call(
        PurchaseRoutes.create,
        NewPurchase(
          productId: id,
          returnUntil: Day(market.stack.clock.now, in: .gmt).advanced(by: 9)
        )
      )
      try await market.play(.price("279") { $0.shipping = shown("39.90") }, .price("279"))
      #expect(
        try await market.client.call(ExploreRoutes.ranking, .drop, CategoryFilter()).items.isEmpty
      )
      #expect(try await market.alertKinds() == [])
    }
  }

  @Test(arguments: [
    Coupon(amount: shown("6"), text: "Save €6"), Coupon(percent: 20, text: "Save 20%"),
  ])
  func aCouponUnderTheTargetSaysToClipIt(coupon: Coupon) async throws {
    try await Market.run { market in
      let id = try await market.track("29.99", SaveTracking(rule: target("25")))
      try await market.play(
        .price("29.99") { $0.coupon = coupon },
        .price("29.99") { $0.coupon = coupon }
      )
      let bodies = try await market.user.inbox().map(\.body)
      #expect(bodies.count == 1)
      #expect(
        bodies[0].hasPrefix(
          "Now €23.99, was €29.99 (−20%). Clip the coupon on the page: without it the price is €29.99."
        )
      )
      let tracking = try await market.client.call(TrackingRoutes.get, id)
      #expect(
        tracking.alreadyMet && tracking.product.price == money("29.99")
          && tracking.product.priceWithCoupon == money("23.99")
      )
    }
  }

  @Test func eachCurrencyKeepsItsSeries() async throws {
    try await Market.run { market in
      let id = try await market.track("100 USD", SaveTracking(rule: target("85")))
      try await market.play(.price("92"), .price("80 USD"), .price("92"), .price("80 USD"))
      #expect(
        try await market.user.inbox().map { $0.body.prefix(23) } == ["Now $80.00, was $100.00"]
      )
      let tracking = try await market.client.call(TrackingRoutes.get, id)
      #expect(tracking.product.highest == money("100 USD") && tracking.sinceTracked?.percent == -20)
    }
  }

  @Test func eachDestinationKeepsItsSeries() async throws {
    try await Market.run { market in
      let id = try await market.track(
        "63.42",
        SaveTracking(rule: target("55"), backInStock: true, allTimeLow: true)
      )
      let other = try await market.add(.price("60"), at: "https://other.example/k").id
      try await market.client.call(
        ComparisonRoutes.create,
        NewComparison(productIds: [id, other], rule: .always())
      )
      try await market.client.call(
        PurchaseRoutes.create,
        NewPurchase(
          productId: id,
          returnUntil: Day(market.stack.clock.now, in: .gmt).advanced(by: 9)
        )
      )
      let abroad = Reading.price("52.41") { $0.destination = "US" }
      var undeliverable = Reading.status(.noOffer)
      undeliverable.destination = "CA"
      try await market.play(abroad)
      #expect(try await market.product(id).destination == "US")
      try await market.play(.price("63.42"), abroad, undeliverable, .price("63.42"))
      #expect(try await market.alertKinds() == [])
      #expect(try await market.product(id).lowest == money("63.42"))
      try await market.play(.price("50") { $0.destination = "US" })
      #expect(
        try await market.user.inbox().map { $0.body.contains("delivery to another country (US)") }
          == [true]
      )
    }
  }

  @Test func theVariantFirstReadIsAskedFor() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("20") { $0.variant = "small" }).id
      try await market.play(.price("22") { $0.variant = "large" })
      #expect(market.shops.requests.last?.variant == "small")
      #expect(try await market.history(id) == ["20.00"])
    }
  }

  @Test func oneNotificationSaysTrackedComparedAndBought() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      let other = try await market.add(.price("120"), at: "https://other.example/k").id
      let lastDay = Day(market.stack.clock.now, in: .gmt).advanced(by: 9)
      try await market.client.call(
        ComparisonRoutes.create,
        NewComparison(productIds: [id, other], name: "Kettles", rule: .always())
      )
      try await market.client.call(
        PurchaseRoutes.create,
        NewPurchase(productId: id, returnUntil: lastDay)
      )
      try await market.play(.price("90"))
      let sentences = [
        "Now €90.00, was €100.00 (−10%).", "That is €10.00 less than you paid.",
        "You can return it until \(lastDay).",
        "It is the cheapest in your comparison “Kettles”, at €90.00 in all.",
        "At shop.example, where you watch for any drop.",
      ]
      #expect(try await market.user.inbox().map(\.body) == [sentences.joined(separator: " ")])
    }
  }

  @Test(arguments: [Reading.price("10") { $0.evidence?.source = .visibleText }, .status(.noOffer)])
  func aPageThatNoLongerLooksLikeTheProductStoresNothing(page: Reading) async throws {
    try await Market.run { market in
      let id = try await market.add(.price("100") { $0.heading = "Kettle" }).id
      try await market.client.call(TrackingRoutes.save, id, SaveTracking(backInStock: true))
      var voucher = page
      voucher.heading = "Sorry, something went wrong"
      try await market.play(voucher)
      #expect(try await market.product(id).check.cause == "other-product")
      try await market.play(.price("100"))
      #expect(try await market.history(id) == ["100.00"])
      #expect(try await market.alertKinds() == [])
    }
  }

  @Test func aRenamedProductIsFollowed() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("100") { $0.evidence?.place = "main" }).id
      try await market.play(
        .price("100") {
          $0.heading = "Kettle"
          $0.evidence?.place = "main"
        }
      )
      try await market.play(
        .price("90") {
          $0.heading = "Wasserkocher"
          $0.evidence?.place = "main"
        }
      )
      #expect(try await market.history(id) == ["90.00", "100.00"])
      let moved = Reading.price("80") {
        ($0.heading, $0.url) = ("Bollitore", "https://shop.example/new")
      }
      try await market.play(moved)
      #expect(try await market.product(id).check.cause == "other-product")
      try await market.client.call(
        CorrectionRoutes.report,
        id,
        ReportPrice(wrongPrices: [], render: false)
      )
      try await market.play(moved)
      #expect(try await market.product(id).price == money("80"))
    }
  }

  @Test(arguments: [ReadingStatus.notFound, .notProduct])
  func aPageIsGoneOnlyWhenThatRepeats(status: ReadingStatus) async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      try await market.play(.status(status))
      #expect(try await market.product(id).status == .error)
      #expect(try await market.minutesToNextCheck(id) == 300)
      try await market.play(.status(status))
      #expect(try await market.product(id).status.rawValue == status.rawValue)
      #expect(try await market.minutesToNextCheck(id) == 1200)
    }
  }

  private static func candidate(_ amount: String) -> PriceCandidate {
    PriceCandidate(
      amount: money(amount).amount,
      currency: .euro,
      source: .jsonLD,
      text: amount,
      score: 0,
      reasons: []
    )
  }

  @Test(arguments: [
    (Reading.price("90") { $0.candidates = [candidate("90"), candidate("100")] }, false),
    (.price("90") { $0.evidence?.text = "100" }, false),
    (.price("90") { $0.evidence?.source = .visibleText }, false),
    (.price("100") { $0.coupon = Coupon(percent: 10, text: "10%") }, false),
    (.price("90") { $0.candidates = [candidate("90")] }, true),
    (
      .price("90") {
        $0.evidence?.place = "main"
        $0.candidates = [candidate("100")]
      }, true
    ),
  ])
  func aNewReaderAlertsOnlyOnARealChange(page: Reading, isReal: Bool) async throws {
    try await Market.run { market in
      let id = try await market.add(.price("100") { $0.evidence?.place = "main" }).id
      try await market.client.call(TrackingRoutes.save, id, SaveTracking(allTimeLow: true))
      var newer = page
      newer.reader += 1
      try await market.play(newer, newer)
      #expect(try await market.alertKinds() == (isReal ? ["price-drop"] : []))
      try await market.play(.price("80") { $0.reader = newer.reader })
      #expect(try await market.user.inbox().first?.body.hasPrefix("Now €80.00, was €90.00") == true)
    }
  }

  @Test func backInStockIsOnForWhatIsSoldOutAndCanBeADefault() async throws {
    try await Market.run { market in
      let urls = ["sold-out", "pending", "declined", "plain", "default"].map {
        "https://shop.example/\($0)"
      }
      let firsts: [Reading] = [
        .status(.outOfStock), .status(.error), .status(.error), .price("10"), .price("10"),
      ]
      var ids: [Product.ID] = []
      for (url, first) in zip(urls, firsts) {
        if url == urls[4] {
          try await market.client.call(
            TrackingRoutes.updatePreferences,
            PricePreferencesUpdate(backInStock: true)
          )
        }
        ids.append(try await market.add(first, at: url).id)
        try await market.client.call(
          TrackingRoutes.save,
          ids[ids.count - 1],
          SaveTracking(backInStock: url == urls[2] ? false : nil)
        )
      }
      for page in [Reading.status(.outOfStock), .price("10")] {
        for url in urls { market.shops.show(page, at: url) }
        try await market.update()
      }
      let told = try await market.user.inbox().filter { $0.kind == "back-in-stock" }.compactMap(
        \.subjectId
      )
      #expect(Set(told) == Set([ids[0], ids[1], ids[4]].map(\.description)))
    }
  }

  @Test func checkNowOnABlockedProductSaysSoAndDelaysNothing() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      try await market.play(.status(.blocked))
      let admin = try await market.stack.signUpAdmin().client
      market.stack.clock.advance(hours: 1)
      let before = try await market.product(id).check
      for _ in 1...3 {
        let product = try await market.client.call(TrackingRoutes.check, id).product
        #expect(
          product.status == .blocked && product.check.lastAt != before.lastAt
            && product.check.nextAt == before.nextAt
        )
      }
      #expect(
        try await market.client.call(TrackingRoutes.save, id, SaveTracking(tags: ["x"])).product
          .check.nextAt
          == before.nextAt
      )
      #expect(try await admin.call(CheckRoutes.shops).items.map(\.pausedUntil) == [nil])
    }
  }
}
