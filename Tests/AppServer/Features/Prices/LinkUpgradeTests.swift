import API
import Database
import MagpieClient
import ScraperContract
import TestStack
import Testing

@testable import Prices

@Suite struct LinkUpgradeTests {
  /// A product with a price, stored as the first release spelled its link and named its shop.
  private func oldProduct(
    at url: String,
    shop: String,
    in market: Market
  ) async throws -> Product.ID {
    let db = market.stack.db
    let id = try await market.add(.price("100"), at: "https://made.example/\(Product.ID())").id
    try await db.execute("INSERT INTO shop (name) VALUES (\(shop)) ON CONFLICT DO NOTHING")
    try await db.execute("UPDATE product SET url = \(url), shop = \(shop) WHERE id = \(id)")
    try await db.execute("UPDATE product_alias SET url = \(url) WHERE product_id = \(id)")
    try await db.execute("UPDATE product_check SET shop = \(shop) WHERE product_id = \(id)")
    return id
  }

  private func upgrade(_ market: Market) async throws {
    try await market.stack.db.execute("UPDATE link_rules SET version = 1")
    try await LinkUpgrade(db: market.stack.db).run()
  }

  @Test(arguments: [
    (
      "https://www.ebay.de/itm/kettle/1234567890?hash=item1c", "ebay.de",
      "https://www.ebay.de/itm/1234567890"
    ),
    (
      "https://tea.example/collections/new/products/pot", "tea.example",
      "https://tea.example/products/pot"
    ),
    (
      "https://us.amazon.com/Pot/dp/B000000001", "us.amazon.com",
      "https://www.amazon.com/dp/B000000001"
    ),
  ])
  func aProductIsFoundUnderItsNewSpelling(old: String, shop: String, new: String) async throws {
    try await Market.run { market in
      let id = try await oldProduct(at: old, shop: shop, in: market)
      try await upgrade(market)
      for url in [old, new] { #expect(try await market.add(.price("100"), at: url).id == id) }
      try await market.play(.price("90"), at: new)
      #expect(try await market.history(id) == ["90.00", "100.00"])
      #expect(try await market.product(id).shop == shop)
    }
  }

  @Test func twoProductsForOneItemBothKeepTheirHistory() async throws {
    try await Market.run { market in
      let item = "https://www.ebay.de/itm/1234567890"
      let older = try await oldProduct(at: item + "?hash=z", shop: "ebay.de", in: market)
      let newer = try await oldProduct(at: item + "?hash=a", shop: "ebay.de", in: market)
      try await upgrade(market)
      #expect(try await market.add(.price("100"), at: item).id == older)
      try await market.play(.price("90"), at: item)
      for id in [older, newer] { #expect(try await market.history(id) == ["90.00", "100.00"]) }
    }
  }

  @Test func hostsJoinTheirDomainsBudgetWithTheirPauses() async throws {
    try await Market.run { market in
      for host in ["de.shop.co.uk", "fr.shop.co.uk", "one.myshopify.com"] {
        _ = try await oldProduct(at: "https://\(host)/kettle", shop: host, in: market)
      }
      try await market.stack.db.execute(
        "UPDATE shop SET closed_until = now() + interval '1 hour' WHERE name = 'fr.shop.co.uk'"
      )
      try await upgrade(market)
      let shops = try await market.stack.signUpAdmin().client.call(CheckRoutes.shops).items
      #expect(shops.map(\.name) == ["one.myshopify.com", "shop.co.uk"])
      #expect(
        shops.map(\.products) == [1, 2] && shops.map { $0.pausedUntil != nil } == [false, true]
      )
    }
  }
}
