import API
import Foundation
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct SuppliedPageTests {
  @Test func aBlockedProductGetsHistoryAndAlertsFromItsOwnersPages() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      let id = try await market.trackBlocked()
      try await market.trackBlocked(as: other)
      try await market.supply(shopPage("100.00", name: "Théière 茶"))
      let product = try await market.supply(shopPage("60.00", name: "Théière 茶"))
      #expect(product.id == id && product.title == "Théière 茶" && product.price == money("60"))
      #expect(product.supplied?.origin == .supplied && product.check.failingSince == nil)
      #expect(try await market.user.inbox().map { $0.title.contains("Théière 茶") } == [true])

      let theirs = try await other.client.call(ProductRoutes.get, id)
      #expect(
        theirs.status == .blocked && theirs.price == nil && theirs.title == "Kettle"
          && theirs.gtin == nil
      )
      #expect(try await other.inbox().isEmpty)

      try await market.play(.status(.blocked))
      #expect(try await market.product(id).status == .inStock)
      try await market.play(.status(.blocked), hoursApart: 72)
      #expect(try await market.product(id).status == .blocked)
    }
  }

  @Test func aNewProductStaysPrivateAndListingItBringsNoSuppliedPrice() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      market.shops.show(.status(.blocked), at: Market.kettle)
      let product = try await market.supply(shopPage("1.00", name: "Forged"))
      #expect(!product.isListed && product.price == money("1"))
      #expect(
        try await refusal { try await other.client.call(ProductRoutes.get, product.id) }?.status
          == 404
      )
      try await market.client.call(TrackingRoutes.save, product.id, SaveTracking(private: false))
      let theirs = try await other.client.call(ProductRoutes.get, product.id)
      #expect(theirs.lastPrice == nil && theirs.title == "Kettle")
    }
  }

  @Test func aPageThatSaysNothingOfTheProductChangesNothing() async throws {
    try await Market.run { market in
      let id = try await market.trackBlocked()
      try await market.supply(shopPage("100.00"))
      let sibling = try await market.supply(shopPage("20.00", name: "Descaler", sku: "D-2"))
      #expect(sibling.check.cause == "other-product")
      let article = "<h1>About us</h1><p>\(String(repeating: "We love tea. ", count: 60))</p>"
      #expect(try await refusal { try await market.supply(article) }?.code == "not-product")
      #expect(try await refusal { try await market.supply(" ") }?.field == "html")
      let variant = SuppliedPage(
        url: Market.kettle + "?size=2",
        html: shopPage("50.00"),
        productId: id
      )
      #expect(
        try await refusal { try await market.client.call(PageRoutes.supply, variant) }?.code
          == "other-product"
      )
      #expect(try await market.history(id) == ["100.00"])
      #expect(try await market.product(id).status == .inStock)
      #expect(try await market.alertKinds().isEmpty)
    }
  }

  /// `s` is the server and `b` the browser. The alerts are the prices that were announced.
  @Test(arguments: [
    ("s100 b90 s100 b90 s100 b90", ["90"]),
    ("s100 b110 s100 b110 s100", []),
    ("s100 b110 s100 s80 b88 s80", ["80"]),
    ("s100 b80 s80 b80", ["80"]),
    ("s100 s80 b80 s80", ["80"]),
    ("s100 b120 s100 b100", ["100"]),
    ("s100 b- s100 b- s100", []),
    ("s100 s- b100 s- b100 s-", ["100"]),
  ])
  func twoSourcesTakingTurnsRaiseNoFalseAlert(steps: String, alerts: [String]) async throws {
    try await Market.run { market in
      try await market.track("100", SaveTracking(backInStock: true))
      var announced: [String] = []
      for step in steps.split(separator: " ").dropFirst() {
        let price = String(step.dropFirst())
        if step.first == "b" {
          try await market.supply(shopPage(price))
        } else {
          try await market.play(price == "-" ? .status(.outOfStock) : .price(price))
        }
        if try await market.user.inbox().count > announced.count { announced.append(price) }
      }
      #expect(announced == alerts)
    }
  }

  @Test func theServersFirstLookAfterThePageIsNoDrop() async throws {
    try await Market.run { market in
      market.shops.show(.status(.blocked), at: Market.kettle)
      let id = try await market.supply(shopPage("122.00")).id
      try await market.client.call(TrackingRoutes.save, id, SaveTracking())
      try await market.stack.settle()
      try await market.play(.price("100"), hoursApart: 0.1)
      #expect(try await market.product(id).price == money("100"))
      #expect(try await market.alertKinds().isEmpty)
      try await market.play(.price("90"))
      #expect(try await market.alertKinds().count == 1)
    }
  }

  @Test func aRetractedMisreadingStaysOutAfterTheUsersPage() async throws {
    try await Market.run { market in
      let id = try await market.track("10")
      try await market.client.call(CorrectionRoutes.report, id, ReportPrice())
      try await market.supply(shopPage("100.00"))
      try await market.play(.price("10"))
      #expect(try await market.history(id) == ["100.00"])
      #expect(try await market.alertKinds().isEmpty)
    }
  }

  @Test func aTypedPriceIsItsOwnersAlone() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      let id = try await market.track("100")
      try await market.track("100", as: other)
      market.stack.clock.advance(hours: 1)
      let product = try await market.client.call(
        PageRoutes.typePrice,
        id,
        TypedPrice(price: money("80"))
      )
      #expect(product.price == money("80") && product.supplied?.origin == .typed)
      #expect(try await market.alertKinds().count == 1)
      #expect(try await other.client.call(ProductRoutes.get, id).price == money("100"))
      let free = TypedPrice(price: money("0"))
      #expect(
        try await refusal { try await market.client.call(PageRoutes.typePrice, id, free) }?.status
          == 422
      )
      #expect(
        try await market.client.call(CorrectionRoutes.report, id, ReportPrice()).status == .applied
      )
      #expect(try await market.product(id).supplied == nil)
    }
  }

  @Test func aPickedPriceCanHoldForTheUsersProductsAtTheShop() async throws {
    try await Market.run { market in
      let (other, toaster) = (try await market.stack.signUp(), "https://shop.example/toaster")
      let id = try await market.trackBlocked()
      try await market.trackBlocked(at: toaster)
      try await market.trackBlocked(at: toaster, as: other)
      func page(_ gross: String, mark: String = "") -> String {
        shopPage("100.00", extra: #"<b id="gross-48213" class="gross" \#(mark)>€\#(gross)</b>"#)
      }
      try await market.supply(page("122.00"))
      let picked = PreviewPage(
        url: Market.kettle,
        html: page("122.00", mark: "data-picked"),
        selector: "[data-picked]"
      )
      let preview = try await market.client.call(PageRoutes.preview, picked)
      #expect(preview.reading.amount == money("122").amount && preview.selector == "b.gross")
      #expect(try await market.history(id) == ["100.00"])

      var chosen = SuppliedPage(
        url: Market.kettle,
        html: page("122.00"),
        selector: preview.selector
      )
      chosen.atShop = true
      try await market.client.call(PageRoutes.supply, chosen)
      #expect(try await market.history(id) == ["122.00"])
      #expect(try await market.supply(page("61.00"), at: toaster).price == money("61"))
      #expect(try await market.supply(page("61.00"), at: toaster, as: other).price == money("100"))
      #expect(
        try await market.supply(shopPage("7.00"), at: "https://shop.example/cup").price
          == money("7")
      )

      let (heir, file) = try await (
        market.stack.signUp(), market.client.call(AccountRoutes.export).data
      )
      try await heir.client.call(AccountRoutes.import, Upload(file, options: Empty()))
      #expect(try await market.supply(page("61.00"), at: toaster, as: heir).price == money("61"))

      #expect(
        try await market.client.call(CorrectionRoutes.ownShopSelectors).items.map(\.shop) == [
          "shop.example"
        ]
      )
      try await market.client.call(CorrectionRoutes.deleteOwnShopSelector, "shop.example")
      #expect(try await market.supply(page("122.00")).price == money("100"))
      #expect(try await market.alertKinds().isEmpty)
    }
  }

  @Test func aBlockedProductsOtherOffersComeFromThePage() async throws {
    try await Market.run { market in
      let id = try await market.trackBlocked()
      let html = """
        <h1>Kettle</h1><p>€100.00</p><script type="application/ld+json">{"@type": "Product", "name": "Kettle", "offers": [
        {"@type": "Offer", "price": "100.00", "priceCurrency": "EUR", "availability": "InStock", "itemCondition": "NewCondition"},
        {"@type": "Offer", "price": "70.00", "priceCurrency": "EUR", "availability": "InStock", "itemCondition": "UsedCondition"}]}
        </script>
        """
      try await market.supply(html)
      #expect(
        try await market.client.call(OfferRoutes.choices, id).offers.map(\.price) == [money("70")]
      )
    }
  }

  @Test func aPreviewNamesCheaperListingsThatTheUserMaySee() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      for (shop, price, isPrivate) in [("a", "90", false), ("b", "120", false), ("c", "50", true)] {
        let reading = Reading.price(price) { $0.gtin = "4006381333931" }
        try await market.add(
          reading,
          at: "https://\(shop).example/kettle",
          as: other,
          private: isPrivate
        )
      }
      let page = PreviewPage(url: Market.kettle, html: shopPage("100.00"))
      let preview = try await market.client.call(PageRoutes.preview, page)
      #expect(preview.product == nil && preview.cheaper.map(\.shop) == ["a.example"])
    }
  }
}
