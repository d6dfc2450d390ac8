import API
import HTTPClient
import MagpieClient
import Money
import ScraperContract
import TestStack
import Testing

@Suite struct ProductTests {
  @Test func everySpellingOfALinkIsOneProduct() async throws {
    try await Market.run { market in
      let url = "https://www.amazon.it/dp/B000000001"
      market.shops.show(.price("87.11"), at: url)
      market.shops.show(.price("87.11") { $0.url = url }, at: "https://amzn.eu/d/abc123")
      var replies: [HTTPResponse] = []
      for link in [
        "amazon.it/Kettle/dp/B000000001/ref=x?tag=y",
        "Look: https://www.amazon.it/gp/product/B000000001",
        "https://amzn.eu/d/abc123",
      ] {
        replies.append(
          try await market.stack.send("POST", "/api/v1/products", body: #"{"url": "\#(link)"}"#)
        )
      }
      #expect(replies.map(\.status) == [201, 200, 200])
      #expect(Set(try replies.map { try $0.json["id"]?.text }).count == 1)
      #expect(
        try replies[0].json["price"] == ["amount": "87.11", "currency": "EUR"]
          && replies[0].json["lastChange"] == .null
      )
    }
  }

  @Test(arguments: [ReadingStatus.notProduct, .notFound])
  func aPageThatIsNoProductLeavesNothing(status: ReadingStatus) async throws {
    try await Market.run { market in
      let problem = try await refusal { try await market.add(.status(status)) }
      #expect(problem?.status == 422 && problem?.field == "url")
      #expect(try await market.client.call(ExploreRoutes.search, ProductSearch()).items.isEmpty)
    }
  }

  @Test func aBlockedShortLinkJoinsItsProductLater() async throws {
    try await Market.run { market in
      let (short, url) = ("https://amzn.eu/d/abc123", "https://www.amazon.it/dp/B000000001")
      let known = try await market.add(.price("100"), at: url)
      let blocked = try await market.add(.status(.blocked), at: short)
      #expect(blocked.status == .blocked && blocked.price == nil && blocked.id != known.id)
      try await market.client.call(
        TrackingRoutes.save,
        blocked.id,
        SaveTracking(rule: target("90"))
      )
      try await market.play(.price("100") { $0.url = url }, at: short)
      try await market.play(.price("89"), at: url)
      #expect(try await market.product(blocked.id).id == known.id)
      #expect(try await market.alertKinds() == ["price-drop"])
    }
  }

  @Test func theHistoryHasOneEntryForEachChange() async throws {
    try await Market.run { market in
      let id = try await market.track("2879.2")
      let soldOut = Reading.price("1000") { $0.status = .outOfStock }
      try await market.play(.price("2879.20"), .status(.blocked), .status(.error), soldOut)
      #expect(try await market.product(id).price == nil)
      try await market.play(
        .price("2879.20") { $0.seller = "Another" },
        .price("2700"),
        .price("2800")
      )
      #expect(try await market.history(id) == ["2800.00", "2700.00", "2879.20"])
      let product = try await market.product(id)
      #expect(
        product.lowest == money("2700") && product.highest == money("2879.2")
          && product.lastChange?.direction == .up
      )
      #expect(try await market.alertKinds() == ["price-drop"])
      let chart = try await market.client.call(ProductRoutes.chart, id, ChartQuery())
      #expect(chart.points.map(\.state) == [.inStock, .unavailable, .inStock, .inStock, .inStock])
    }
  }

  @Test func aLargeMoveNeedsASecondFetch() async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      for second in ["100", "20"] {
        market.shops.show(.price("10"), .price(second), at: Market.kettle)
        try await market.update()
      }
      #expect(try await market.product(id).check.cause == "unconfirmed")
      market.shops.show(
        .price("95") { $0.evidence?.source = .visibleText },
        .price("100"),
        at: Market.kettle
      )
      try await market.update()
      #expect(try await market.history(id) == ["100.00"] && market.shops.requests.count == 7)
      try await market.play(.price("150"), .price("100"))
      #expect(try await market.alertKinds() == [])
      #expect(try await market.product(id).lastChange?.direction == .unchanged)
      try await market.play(.price("150"), .price("150"), .price("100"))
      #expect(try await market.alertKinds() == ["price-drop"])
    }
  }

  @Test(arguments: [
    ("Descaler, 3 tablets", ["100.00"]), ("Kettle, now in steel", ["90.00", "100.00"]),
  ])
  func withoutASKUARedirectIsJudgedByItsTitle(title: String, history: [String]) async throws {
    try await Market.run { market in
      let id = try await market.track("100")
      try await market.play(
        .price("90") { ($0.url, $0.heading) = ("https://shop.example/new", title) }
      )
      #expect(try await market.history(id) == history)
    }
  }

  @Test func anotherProductsPriceIsNotStored() async throws {
    try await Market.run { market in
      let id = try await market.add(.price("100") { $0.sku = "A" }).id
      try await market.play(.price("90") { $0.sku = "B" })
      #expect(try await market.history(id) == ["100.00"])
      #expect(try await market.product(id).check.cause == "other-product")
    }
  }

  @Test func aCurrencyIsNamedInheritedOrChanged() async throws {
    try await Market.run { market in
      func bare(_ amount: String) -> Reading { .price(amount) { $0.price?.currency = nil } }
      let added = try await market.add(bare("100"))
      #expect(added.price == nil && added.amountWithoutCurrency == Amount("100"))
      try await market.client.call(TrackingRoutes.save, added.id, SaveTracking())
      try await market.client.call(
        ProductRoutes.nameCurrency,
        added.id,
        NameCurrency(currency: .euro)
      )
      try await market.play(bare("95"), .price("90 USD"))
      let product = try await market.product(added.id)
      #expect(product.highest == money("90 USD") && product.lastChange == nil)
      #expect(
        try await market.user.inbox().map { $0.body.prefix(23) } == ["Now €95.00, was €100.00"]
      )
    }
  }

  @Test func aPrivateProductLooksUnknownToOthers() async throws {
    try await Market.run { market in
      let other = try await market.stack.signUp()
      let id = try await market.track("100", SaveTracking(private: true))
      try await market.play(.price("80"), .price("90"))
      #expect(
        try await refusal { try await other.client.call(ProductRoutes.get, id) }?.status == 404
      )
      #expect(
        try await market.client.call(ExploreRoutes.ranking, .range, CategoryFilter()).items.isEmpty
      )

      let reply = try await market.stack.send(
        "POST",
        "/api/v1/products",
        body: #"{"url": "\#(Market.kettle)"}"#,
        token: other.client.credentials?.accessToken
      )
      #expect(
        try reply.status == 201 && reply.json["lowest"]?["amount"] == "90.00"
          && reply.json["trackers"] == 0
      )
      #expect(try await market.history(id, as: other.client) == ["90.00"])
      #expect(try await market.history(id) == ["90.00", "80.00", "100.00"])
      #expect(
        try await market.client.call(ExploreRoutes.ranking, .range, CategoryFilter()).items.isEmpty
      )
    }
  }
}
