import API
import Database
import Foundation
import MagpieClient
import Prices
import ScraperContract
import Server
import Synchronization
import TestStack
import Testing

/// Plays a scraper whose shops treat each way as the test says.
private final class WaryShops: Scraping {
  private struct Batch: ScraperBatch {
    let shops: WaryShops

    func read(_ request: ScrapeRequest) -> Reading? { shops.read(request) }
    func start() {}
    func close() {}
  }

  private static let ways: [FetchWay] = [.plain, .honest, .browser]

  private let state = Mutex<(refused: Set<FetchWay>, taken: [FetchWay])>(([], []))

  func refuse(_ ways: FetchWay...) { state.withLock { $0.refused = Set(ways) } }

  /// The ways taken since the last call.
  func taken() -> [FetchWay] { state.withLock { exchange(&$0.taken, with: []) } }

  func read(_ request: ScrapeRequest) -> Reading {
    let report = visit(request.way, isClosed: request.url.contains("closed"))
    var reading =
      report.outcome == .read
      ? Reading.price("100") : Reading(url: "", status: .blocked, cause: .refused)
    reading.url = request.url
    reading.fetch = report
    return reading
  }

  func wishList(at url: String, by way: FetchWay?) -> WishListPage {
    let report = visit(way, isClosed: false)
    let item = WishListPage.Item(
      url: "https://www.amazon.de/dp/B000000001",
      title: "Kettle",
      price: nil
    )
    var page =
      report.outcome == .read
      ? WishListPage(status: .ok, items: [item]) : WishListPage(status: .blocked)
    page.fetch = report
    return page
  }

  func openBatch() -> any ScraperBatch { Batch(shops: self) }

  private func visit(_ asked: FetchWay?, isClosed: Bool) -> FetchReport {
    let way = asked ?? .plain
    return state.withLock { state in
      state.taken.append(way)
      return FetchReport(
        way: way,
        outcome: isClosed || state.refused.contains(way) ? .refused : .read,
        ways: Self.ways
      )
    }
  }
}

@Suite struct ShopWayTests {
  private struct Scene {
    let stack: TestStack
    let shops: WaryShops
    let admin: TestUser

    @discardableResult
    func add(
      _ url: String,
      as user: TestUser? = nil,
      isPrivate: Bool = false
    ) async throws -> Product {
      try await (user ?? admin).client.call(
        ProductRoutes.add,
        AddProduct(url: url, private: isPrivate)
      )
    }

    /// The ways that one update of everything takes.
    @discardableResult
    func update(afterHours hours: Double = 0) async throws -> [FetchWay] {
      try await stack.settle()
      stack.clock.advance(hours: hours)
      _ = shops.taken()
      let prices = try #require(
        stack.application.modules.lazy.compactMap { $0 as? PricesModule }.first
      )
      _ = try await prices.update.run(all: true)
      return shops.taken()
    }

    func shop(_ name: String = "shop.example") async throws -> ShopDetails {
      try await admin.client.call(CheckRoutes.shop, name)
    }
  }

  private let kettle = "https://shop.example/kettle"

  private func run(_ test: (Scene) async throws -> Void) async throws {
    let shops = WaryShops()
    try await TestStack.run(scraper: shops) { stack in
      try await test(Scene(stack: stack, shops: shops, admin: stack.signUpAdmin()))
    }
  }

  @Test func remembersTheWayAndTriesCheaperOnesEverMoreRarely() async throws {
    try await run { scene in
      scene.shops.refuse(.plain, .honest)
      #expect(try await scene.add(kettle).price == money("100"))
      #expect(try await scene.update(afterHours: 5) == [.browser])
      #expect(try await scene.update(afterHours: 2) == [.plain, .honest, .browser])
      #expect(try await scene.update(afterHours: 11) == [.browser])
      scene.shops.refuse()
      #expect(try await scene.update(afterHours: 2) == [.plain])
      let shop = try await scene.shop()
      #expect(
        shop.health.way == .plain && shop.nextTrialAt == nil && shop.health.pausedUntil == nil
      )
    }
  }

  @Test func aShopsHostsShareItsWayAndKeepTheirNames() async throws {
    try await run { scene in
      scene.shops.refuse(.plain)
      try await scene.add("https://de.shop.example/kettle")
      #expect(try await scene.add("https://fr.shop.example/kettle").shop == "fr.shop.example")
      #expect(scene.shops.taken() == [.plain, .honest, .honest])
      try await scene.add("https://one.myshopify.com/products/kettle")
      let names = try await scene.admin.client.call(CheckRoutes.shops).items.map(\.name)
      #expect(names == ["one.myshopify.com", "shop.example"])
    }
  }

  @Test func oneRefusedLinkPausesNoShopButThreeDo() async throws {
    try await run { scene in
      for number in 1...3 {
        #expect(try await scene.add("https://shop.example/closed-\(number)").status == .blocked)
        #expect(try await scene.shop().health.pausedUntil == nil)
        try await scene.update()
        let isPaused = try await scene.shop().health.pausedUntil != nil
        #expect(isPaused == (number == 3))
      }
    }
  }

  @Test func tryingAgainEndsThePauseAndChecksAtOnce() async throws {
    try await run { scene in
      let product = try await scene.add(kettle)
      try await scene.add("https://another.example/kettle")
      scene.shops.refuse(.plain, .honest, .browser)
      try await scene.update()
      let paused = try await scene.shop()
      #expect(paused.health.pausedUntil != nil)
      #expect(paused.attempts.map(\.outcome) == [.refused, .refused, .refused, .read])
      scene.shops.refuse(.plain)
      #expect(
        try await scene.admin.client.call(CheckRoutes.retryShop, "shop.example").health.pausedUntil
          == nil
      )
      try await scene.stack.settle()
      #expect(try await scene.admin.client.call(ProductRoutes.get, product.id).status == .inStock)
      #expect(try await scene.shop("another.example").health.pausedUntil != nil)
    }
  }

  @Test func tryingAgainLeavesTheTimeThatTheShopNamed() async throws {
    try await run { scene in
      try await scene.add(kettle)
      try await scene.stack.db.execute("UPDATE shop SET closed_until = now() + interval '1 hour'")
      #expect(
        try await scene.admin.client.call(CheckRoutes.retryShop, "shop.example").closedUntil != nil
      )
      try await scene.stack.settle()
      #expect(scene.shops.taken() == [.plain])
    }
  }

  @Test func listsWhatFailsFirstAndNobodysPrivateProduct() async throws {
    try await run { scene in
      for url in ["a.example/kettle", "z.example/kettle", "z.example/closed", "b.example/kettle"] {
        try await scene.add("https://" + url)
      }
      let user = try await scene.stack.signUp()
      try await scene.add("https://z.example/present", as: user, isPrivate: true)
      let client = scene.admin.client
      let shops = try await client.items(CheckRoutes.shops, Empty(), Empty(), pageSize: 1).all()
      #expect(
        shops.map(\.name) == ["z.example", "a.example", "b.example"]
          && shops.map(\.products) == [3, 1, 1]
      )
      let products = try await client.items(
        CheckRoutes.shopProducts,
        "z.example",
        Empty(),
        pageSize: 1
      ).all()
      #expect(products.map(\.url) == ["https://z.example/closed", "https://z.example/kettle"])
      #expect(
        try await refusal { try await user.client.call(CheckRoutes.shop, "z.example") }?.status
          == 403
      )
      #expect(
        try await refusal { try await client.call(CheckRoutes.retryShop, "none.example") }?.status
          == 404
      )
    }
  }

  @Test func showsASelectorUnderItsShopsDomain() async throws {
    try await run { scene in
      try await scene.add("https://de.shop.example/kettle")
      try await scene.stack.db.execute(
        """
        INSERT INTO shop_selector (shop, selector, render)
        VALUES ('de.shop.example', '.price', false)
        """
      )
      #expect(try await scene.shop().selectors.map(\.selector) == [".price"])
    }
  }

  @Test func keepsOnlyTheLatestAttempts() async throws {
    try await run { scene in
      try await scene.add("https://shop.example/closed")
      for _ in 1...14 { try await scene.update() }
      #expect(try await scene.shop().attempts.count == 40)
    }
  }

  @Test func anEscalationThatGetsNoTurnGoesOnWhereItWas() async throws {
    let shops = WaryShops()
    shops.refuse(.plain)
    try await TestStack.run(settings: ["MAGPIE_SHOP_INTERVAL": "3600"], scraper: shops) { stack in
      let scene = try await Scene(stack: stack, shops: shops, admin: stack.signUpAdmin())
      #expect(try await scene.add(kettle).status == .pending)
      try await stack.settle()
      #expect(shops.taken() == [.plain])
      try await stack.db.execute("UPDATE shop SET next_request_at = now()")
      #expect(try await scene.update() == [.honest])
    }
  }

  @Test func aWishListEscalatesToo() async throws {
    try await run { scene in
      scene.shops.refuse(.plain)
      let list = "https://www.amazon.de/hz/wishlist/ls/EXAMPLE"
      let labels = try await scene.admin.importing("amazon-wishlist", list).rows.map(\.label)
      #expect(labels.contains("Kettle"))
      #expect(scene.shops.taken().starts(with: [.plain, .honest]))
    }
  }
}
