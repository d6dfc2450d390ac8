import API
import Database
import Foundation
import MagpieClient
import Money
import TestStack
import Testing

/// Modules that lean on a tracked product, with the real scraper.
@Suite struct JoinedModulesTests {
  private static let page = "https://shop.example/kettle"

  /// Lends a user who tracks a product at 18.00, and a way to change its price and have it checked.
  private func run(
    _ test: (TestStack, TestUser, Product.ID, (String) async throws -> Void) async throws -> Void
  ) async throws {
    let relay = try await Relay()
    relay.serve(Self.page, price: "18.00")
    try await TestStack.run(settings: relay.settings) { stack in
      let user = try await stack.signUp()
      let product = try await user.client.call(
        ProductRoutes.add,
        AddProduct(url: Self.page, private: true)
      ).id
      try await user.client.call(
        TrackingRoutes.save,
        product,
        SaveTracking(rule: .never, private: true)
      )
      try await test(stack, user, product) { price in
        relay.serve(Self.page, price: price)
        try await user.client.call(TrackingRoutes.check, product)
        for _ in 1...2 {
          try await stack.settle()
          stack.clock.advance(hours: 1)
        }
        try await stack.settle()
      }
    }
  }

  @Test func aProvidersRiseWarnsEveryMemberOnceAndTheEndOfAnOfferDoesNot() async throws {
    try await run { stack, owner, product, reprice in
      let member = try await stack.signUp()
      try await member.client.call(
        FriendRoutes.accept,
        owner.client.call(FriendRoutes.ask, NewFriendRequest(email: member.email)).id
      )
      var new = try NewSubscription(
        name: "Films",
        cost: #require(Money("18 EUR")),
        period: SubscriptionPeriod(every: 1, unit: .month),
        startDate: Day(stack.clock.now, in: .gmt)
      )
      var watch = SubscriptionUpdate()
      watch.watchedProductId = .value(product)
      let theirs = try await member.client.call(SubscriptionRoutes.create, new).id
      #expect(
        try await refusal {
          try await member.client.call(SubscriptionRoutes.update, theirs, watch)
        }?.status == 422
      )
      new.members = [SubscriptionShare(userId: member.id)]
      try await owner.client.call(
        SubscriptionRoutes.update,
        owner.client.call(SubscriptionRoutes.create, new).id,
        watch
      )

      for price in ["15.00", "18.00", "21.00", "21.00"] { try await reprice(price) }
      for user in [owner, member] {
        let warnings = try await user.inbox().filter { $0.kind == "subscription-price-rise" }
        #expect(
          warnings.map(\.body) == [
            "Its page now says €21.00, up from €18.00. Your share would be €10.50."
          ]
        )
      }
    }
  }

  @Test func aHousemateSeesALinkedPriceOnlyWhileItsTrackerLivesThere() async throws {
    try await run { stack, tracker, product, _ in
      let housemate = try await stack.signUp()
      let link = try #require(await housemate.client.call(MemberRoutes.invite).url)
      let coffee = try await tracker.client.call(StockRoutes.add, NewPantryItem(name: "Coffee"))
        .productId
      try await tracker.client.call(
        GroceryRoutes.setListings,
        coffee,
        GroceryListings(productIds: [product])
      )
      try await tracker.client.call(
        MemberRoutes.join,
        .init(code: String(link.split(separator: "=")[1]))
      )
      func toBuy() async throws -> [String] {
        try await housemate.client.call(TodayRoutes.get).sections.flatMap(\.items).map {
          "\($0.title): \($0.detail ?? "")"
        }
      }
      #expect(try await toBuy().isEmpty)
      let moved = try #require(
        await housemate.client.call(GroceryRoutes.list, GroceryQuery()).items.first
      ).id
      try await housemate.client.call(
        GroceryRoutes.update,
        moved,
        GroceryUpdate(minimum: .value(2))
      )
      #expect(try await toBuy() == ["Coffee is low: €18.00 at shop.example"])
      let stolen = GroceryListings(productIds: [product])
      #expect(
        try await refusal {
          try await housemate.client.call(GroceryRoutes.setListings, moved, stolen)
        }?.status == 422
      )
      try await tracker.client.call(MemberRoutes.remove, tracker.id)
      #expect(try await toBuy().isEmpty)
    }
  }
}
