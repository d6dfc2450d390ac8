import API
import MagpieClient
import TestStack
import Testing

@Suite struct BrowserCheckTests {
  private static let shops = TakeBrowserCheck(shops: ["shop.example"])

  @Test func eachDueBlockedProductGoesToOneOfItsUsersBrowsers() async throws {
    try await Market.run { market in
      func take(
        as who: TestUser? = nil,
        _ shops: TakeBrowserCheck = Self.shops
      ) async throws -> BrowserCheck? {
        try await (who ?? market.user).client.call(PageRoutes.takeCheck, shops).check
      }
      let other = try await market.stack.signUp()
      try await market.track("5", at: "https://open.example/cup")
      let id = try await market.trackBlocked()
      market.stack.clock.advance(hours: 6)
      #expect(try await take(as: other) == nil)
      #expect(try await take(TakeBrowserCheck(shops: ["open.example"])) == nil)

      async let first = take()
      async let second = take()
      let taken = try await [first, second].compactMap(\.self)
      #expect(taken.map(\.productId) == [id])

      // A browser that never answers holds it for a while only.
      market.stack.clock.advance(hours: 0.3)
      let check = try #require(try await take())
      var page = SuppliedPage(url: "https://shop.example/en/kettle", html: shopPage("100.00"))
      page.checkId = check.id
      let stolen = try await refusal { try await other.client.call(PageRoutes.supply, page) }
      #expect(stolen?.status == 404)
      #expect(try await market.client.call(PageRoutes.supply, page).id == id)
      market.stack.clock.advance(hours: 4)
      #expect(try await take() == nil)
      market.stack.clock.advance(hours: 1.1)
      #expect(try await take()?.productId == id)
    }
  }

  @Test func checksKeepToTheShopsBudget() async throws {
    try await Market.run { market in
      try await market.trackBlocked()
      try await market.stack.db.execute("UPDATE shop SET closed_until = 'infinity'")
      #expect(try await market.client.call(PageRoutes.takeCheck, Self.shops).check == nil)
    }
    try await Market.run(settings: ["MAGPIE_SHOP_INTERVAL": "60"]) { market in
      try await market.trackBlocked()
      let work = try await market.client.call(PageRoutes.takeCheck, Self.shops)
      #expect(work.check == nil && work.retryAfter == 60)
    }
  }

  @Test func trackedLinksNameWhatDecidesTheProduct() async throws {
    try await Market.run { market in
      try await market.track("5", at: "https://www.amazon.de/dp/B0TEST1234")
      try await market.track("5", at: "https://www.ebay.de/itm/1234567?var=9")
      try await market.track("5", at: "https://shop.example/secret", as: market.stack.signUp())
      let links = try await market.client.call(PageRoutes.trackedLinks).links
      #expect(
        links.map(\.item) == ["B0TEST1234", "1234567"] && links.map(\.parameters) == [[], ["var"]]
      )
    }
  }
}
