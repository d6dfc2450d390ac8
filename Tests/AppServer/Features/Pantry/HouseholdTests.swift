import API
import Database
import Foundation
import MagpieClient
import TestStack
import TestSupport
import Testing

@Suite struct HouseholdTests {
  @Test func aNewcomerBringsTheirStockAndALeaverTakesNone() async throws {
    try await TestStack.inMarch { stack, host in
      let (guest, stranger) = try await (stack.signUp(), stack.signUp())
      try await host.putAway("Rice")
      try await guest.putAway("Tea", until: "2027-06-01")
      let code = try await guest.join(host)
      #expect(
        try await refusal { try await stranger.client.call(HouseholdRoutes.join, code) }?.status
          == 404
      )
      #expect(try await host.stock().map(\.name) == ["Tea", "Rice"])
      #expect(try await host.inbox().map(\.kind) == ["household"])

      var events = try await guest.client.events(NotificationRoutes.events).makeAsyncIterator()
      try await host.putAway("Jam")
      #expect(try await events.next()?.name == "pantry")

      #expect(
        try await refusal { try await guest.client.call(HouseholdRoutes.remove, host.id) }?.status
          == 403
      )
      try await host.client.call(HouseholdRoutes.remove, guest.id)
      #expect(try await (host.stock().count, guest.stock().count) == (3, 0))
    }
  }

  @Test func theListFillsItselfAndTickingRestocksInTheUsualPlace() async throws {
    try await TestStack.inMarch { _, user in
      let (client, fridge) = (user.client, try await user.pantries()[1])
      let new = NewPantryItem(
        name: "Milk",
        barcode: "4006381333931",
        quantity: 2,
        expiresOn: .value(day("2027-03-08")),
        pantryId: fridge.id
      )
      let milk = try await client.call(StockRoutes.add, new)
      try await client.call(GroceryRoutes.update, milk.productId, GroceryUpdate(minimum: .value(2)))
      #expect(try await user.shoppingList().isEmpty)
      let use = try await client.call(StockRoutes.use, milk.id, NewStockUse())
      try await client.call(StockRoutes.undo, use.id)
      #expect(try await user.shoppingList().isEmpty)
      try await client.call(StockRoutes.use, milk.id, NewStockUse(quantity: 2))
      let entry = try #require(await user.shoppingList().first)
      #expect(entry.isAutomatic && entry.quantity == 2 && entry.barcode == milk.barcode)

      for _ in 0..<2 {
        try await client.call(ShoppingRoutes.update, entry.id, ShoppingEntryUpdate(ticked: true))
      }
      let stock = try await user.stock()
      #expect(
        stock.map(\.quantity) == [2] && stock[0].pantryId == fridge.id
          && stock[0].expiresOn == milk.expiresOn
      )
      try await client.call(ShoppingRoutes.update, entry.id, ShoppingEntryUpdate(ticked: false))
      #expect(try await (user.stock().count, user.shoppingList().map(\.ticked)) == (0, [false]))
    }
  }

  @Test func offlineChangesCountOnceHoweverOftenTheyAreSent() async throws {
    try await TestStack.inMarch { _, user in
      let bread = ShoppingEntry.ID()
      let gone = ShoppingEntry.ID()
      let tick = ShoppingEntryUpdate(ticked: true)
      let batch = ShoppingChanges(changes: [
        ShoppingChange(id: .init(), entryId: bread, add: NewShoppingEntry(name: "Bread")),
        ShoppingChange(id: .init(), entryId: gone, update: tick),
        ShoppingChange(id: .init(), entryId: bread, update: tick),
        ShoppingChange(id: .init(), entryId: bread, remove: true),
      ])
      async let first = user.client.call(ShoppingRoutes.sync, batch)
      async let second = user.client.call(ShoppingRoutes.sync, batch)
      for reply in try await [first, second, user.client.call(ShoppingRoutes.sync, batch)] {
        #expect(reply.items.isEmpty && reply.refused.map(\.id) == [batch.changes[1].id])
      }
      #expect(try await user.stock().map(\.quantity) == [1])
    }
  }

  @Test func eachItemIsMentionedTwiceInOneMessageADay() async throws {
    try await TestStack.inMarch { stack, user in
      let farEast = try await stack.housemate(of: user, timeZone: "Pacific/Auckland")
      for name in ["Cream", "Ham"] { try await user.putAway(name, until: "2027-03-08") }
      try await user.client.call(
        StockRoutes.use,
        user.putAway("Eaten", until: "2027-03-08").id,
        NewStockUse()
      )
      try await user.client.call(
        StockRoutes.update,
        user.putAway("Muted", until: "2027-03-08").id,
        PantryItemUpdate(muted: true)
      )
      for _ in 0..<20 {
        stack.clock.advance(hours: 12)
        try await stack.settle()
      }
      for member in [user, farEast] {
        #expect(
          try await member.inbox().filter { $0.kind == "pantry-expiry" }.map(\.body) == [
            "Cream expires today\nHam expires today",
            "Cream expires in 5 days\nHam expires in 5 days",
          ]
        )
      }
    }
  }

  @Test func thePantryMovesWithAnAccountAndOutlivesAMember() async throws {
    try await TestStack.inMarch { stack, user in
      let (mate, elsewhere) = try await (stack.housemate(of: user), stack.signUp())
      try await user.client.call(
        StockRoutes.use,
        user.putAway("Rice", 3, barcode: "96385074").id,
        NewStockUse()
      )
      try await user.client.call(ShoppingRoutes.add, NewShoppingEntry(name: "Tea"))
      let file = try await user.client.call(AccountRoutes.export).data
      for member in [user, elsewhere, elsewhere] {
        try await member.client.call(AccountRoutes.import, Upload(file, options: Empty()))
      }
      try await user.client.call(
        AccountRoutes.delete,
        AccountDeletion(currentPassword: TestUser.password)
      )
      for member in [mate, elsewhere] {
        #expect(try await member.stock().map(\.quantity) == [2])
        #expect(
          try await (
            member.shoppingList().count, member.client.items(StockRoutes.archive).all().count
          ) == (1, 1)
        )
        #expect(
          try await member.client.call(BarcodeRoutes.lookUp, "96385074").product?.name == "Rice"
        )
      }
      try await mate.client.call(
        AccountRoutes.delete,
        AccountDeletion(currentPassword: TestUser.password)
      )
      #expect(try await stack.db.one("SELECT count(*) FROM household") == 1)
    }
  }
}
