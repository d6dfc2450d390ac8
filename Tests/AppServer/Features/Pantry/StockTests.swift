import API
import Foundation
import HTTPClient
import MagpieClient
import TestStack
import Testing

@Suite struct StockTests {
  @Test func anItemIsExpiringThroughItsDayAndTheEarliestDateComesFirst() async throws {
    try await TestStack.inMarch { stack, user in
      #expect(
        try await stack.send(
          "POST",
          "/api/v1/pantry/items",
          body: #"{"name": "Salt"}"#,
          token: user.token
        ).status
          == 201
      )
      for (name, date) in [
        ("Old", "02-28"), ("Today", "03-01"), ("Fifth day", "03-06"), ("Sixth day", "03-07"),
      ] {
        try await user.putAway(name, until: "2027-" + date)
      }
      let juice = try await user.putAway("Succo d’arància", 2, until: "2027-09-01")
      try await user.client.call(StockRoutes.openOne, juice.id)
      #expect(
        try await user.client.call(StockRoutes.summary)
          == PantrySummary(total: 7, expiring: 2, expired: 1)
      )
      #expect(
        try await user.stock().map(\.name) == [
          "Old", "Today", "Fifth day", "Sixth day", juice.name, juice.name, "Salt",
        ]
      )
      #expect(try await user.stock(StockQuery(q: "arancia")).map(\.quantity) == [1, 1])
      try await user.client.call(HouseholdRoutes.update, HouseholdUpdate(warningDays: 0))
      #expect(try await user.stock(StockQuery(freshness: .expiring)).map(\.name) == ["Today"])
      #expect(try await user.client.items(AgendaRoutes.list, AgendaQuery()).all().count == 3)
    }
  }

  @Test func keepingTimesMoveTheDateAndATypedOneBeatsThem() async throws {
    try await TestStack.inMarch { _, user in
      let (client, first) = (user.client, try await user.putAway("Milk", until: "2027-03-11"))
      for date in ["2027-03-13", "2027-09-01"] { try await user.putAway("milk", until: date) }
      #expect(
        try await client.call(GroceryRoutes.get, first.productId).proposedExpiresOn
          == day("2027-03-13")
      )
      let times = GroceryUpdate(
        shelfLifeDays: .value(7),
        keepsOpenDays: .value(3),
        keepsFrozenDays: .value(30)
      )
      try await client.call(GroceryRoutes.update, first.productId, times)
      #expect(try await user.putAway("Milk").expiresOn == day("2027-03-08"))
      let typed = try await user.putAway("Milk", until: "2027-03-20")
      #expect(typed.expiresOn == day("2027-03-20"))

      func date(after change: PantryItemUpdate, of item: PantryItem) async throws -> Day? {
        try await client.call(StockRoutes.update, item.id, change).expiresOn
      }
      let opened = PantryItemUpdate(expiresOn: .value(day("2027-03-15")), opened: true)
      #expect(try await date(after: opened, of: typed) == day("2027-03-15"))
      let freezer = try #require(await user.pantries().first(where: \.isFreezer))
      #expect(
        try await date(after: PantryItemUpdate(pantryId: freezer.id), of: first)
          == day("2027-03-31")
      )
      #expect(
        try await date(after: PantryItemUpdate(opened: true, pantryId: first.pantryId), of: first)
          == day("2027-03-04")
      )
      #expect(try await date(after: PantryItemUpdate(expiresOn: .null), of: first) == nil)
    }
  }

  @Test func twoPeopleWhoTakeTheLastPieceLeaveNone() async throws {
    try await TestStack.inMarch { stack, user in
      let other = try await stack.housemate(of: user)
      for _ in 0..<5 {
        let item = try await user.putAway("Egg")
        async let mine = refusal {
          try await user.client.call(StockRoutes.use, item.id, NewStockUse())
        }
        async let theirs = refusal {
          try await other.client.call(StockRoutes.use, item.id, NewStockUse())
        }
        #expect(try await [mine, theirs].compactMap { $0?.code } == ["used-up"])
        #expect(try await user.client.call(GroceryRoutes.get, item.productId).inStock == 0)
      }
      #expect(try await user.client.items(StockRoutes.archive).all().count == 5)
    }
  }

  @Test func aUseCanBeUndoneAndWasteIsCounted() async throws {
    try await TestStack.inMarch { _, user in
      let (client, item) = (user.client, try await user.putAway("Pear", 0.3, until: "2027-03-04"))
      try await client.call(StockRoutes.use, item.id, NewStockUse(quantity: 0.1))
      let thrown = try await client.call(
        StockRoutes.use,
        item.id,
        NewStockUse(kind: .discarded, quantity: 0.2)
      )
      #expect(try await user.stock().isEmpty)
      let report = try await client.call(StockRoutes.waste)
      #expect(report.months.last?.discarded == 0.2 && report.mostWasted.map(\.name) == ["Pear"])
      try await client.call(StockRoutes.undo, thrown.id)
      #expect(
        try await user.stock().map { "\($0.quantity) \($0.expiresOn?.day ?? 0)" } == ["0.2 4"]
      )
      #expect(
        try await refusal { try await client.call(StockRoutes.undo, thrown.id) }?.status == 404
      )
    }
  }

  @Test func deletingAPantryOrCategoryAsksAboutItsItems() async throws {
    try await TestStack.inMarch { _, user in
      let (client, pantries) = (user.client, try await user.pantries())
      let sweets = try await client.call(
        ShelfRoutes.addCategory,
        PantryCategoryName(name: "Sweets")
      )
      #expect(
        try await refusal {
          try await client.call(ShelfRoutes.addPantry, NewPantry(name: "FRIDGE"))
        }?.status == 409
      )
      try await user.putAway("Rice")
      try await client.call(
        StockRoutes.add,
        NewPantryItem(name: "Fudge", categoryId: .value(sweets.id))
      )
      for removal in [PantryRemoval(), PantryRemoval(deleteItems: 1)] {
        let problem = try await refusal {
          try await client.call(ShelfRoutes.deletePantry, pantries[0].id, removal)
        }
        #expect(problem?.detail.contains("2 items") == true)
      }
      try await client.call(
        ShelfRoutes.deletePantry,
        pantries[0].id,
        PantryRemoval(moveTo: pantries[1].id)
      )
      #expect(try await user.pantries().map(\.itemCount) == [2, 0])
      try await client.call(
        ShelfRoutes.deleteCategory,
        sweets.id,
        PantryCategoryRemoval(deleteItems: 1)
      )
      #expect(try await user.stock().map(\.name) == ["Rice"])
    }
  }
}
