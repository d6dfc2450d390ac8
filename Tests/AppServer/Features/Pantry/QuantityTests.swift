import API
import Localization
import MagpieClient
import Money
import TestStack
import TestSupport
import Testing

@testable import PantryFeature

@Suite struct QuantityTests {
  @Test func kilosAndGramsAddUpAndPiecesStayApart() async throws {
    try await TestStack.inMarch { _, user in
      @discardableResult func add(_ quantity: Double, _ unit: String?) async throws -> PantryItem {
        try await user.client.call(
          StockRoutes.add,
          NewPantryItem(name: "Sugar", quantity: quantity, unit: Nullable(unit))
        )
      }
      let id = try await add(2, "kg").productId
      try await user.client.call(GroceryRoutes.update, id, GroceryUpdate(minimum: .value(3)))
      try await add(4, nil)
      try await add(250, "g")
      let sugar = try await user.client.call(GroceryRoutes.get, id)
      #expect(sugar.inStock == 2250 && sugar.unit == "g" && sugar.minimum == 3000)
      #expect(sugar.otherStock == [PantryQuantity(4, nil)])
      #expect(
        try await user.shoppingList().map { PantryQuantity($0.quantity, $0.unit) } == [
          PantryQuantity(0.75, "kg")
        ]
      )
      #expect(try await Set(user.stock().map(\.quantity)) == [2, 4, 250])
    }
  }

  @Test func aConversionComesBackToWhereItBegan() throws {
    var random = SeededRandom(seed: 20)
    for _ in 0..<500 {
      let units =
        Bool.random(using: &random)
        ? ["mg", "G", "etti", "kg", "oz", "lb"] : ["ml", "cl", "dl", "Litri"]
      let from = units.randomElement(using: &random)
      let to = units.randomElement(using: &random)
      let given = PantryQuantity(Double(Int.random(in: 1...1_000_000, using: &random)) / 1000, from)
      let converted = PantryQuantity(try #require(given.in(to)), to)
      #expect([converted].total(in: from) == given.quantity && given.in(nil) == nil)
    }
  }

  @Test(arguments: [
    ("2 l milk", "milk 2.0 l"), ("1,5kg di farina", "farina 1.5 kg"),
    ("1,000 g of rice", "rice 1000.0 g"),
    ("1.250 kg beef", "beef 1.25 kg"), ("6 green apples", "green apples 6.0 "),
    ("2x oat milk", "oat milk 2.0 "),
    ("eggs x6", "eggs 6.0 "), ("Milk, 2 L", "Milk 2.0 l"), ("3 lemons", "lemons 3.0 "),
    ("7up", nil), ("7 Up", nil),
    ("2% milk", nil), ("00 flour", nil), ("1000 island dressing", nil), ("vitamin B12", nil),
    ("3M tape", nil),
  ])
  func aLineNamesItsQuantity(text: String, meaning: String?) {
    #expect(
      ListLine(text).map { "\($0.name) \($0.amount.quantity) \($0.amount.unit ?? "")" } == meaning
    )
  }

  @Test(arguments: [
    ("orange juice", "Drinks"), ("Tomatoes", "Fruit & vegetables"),
    ("pomodori", "Fruit & vegetables"),
  ])
  func aNewProductFindsItsAisle(name: String, aisle: String) {
    #expect(Aisle.of(name, preferring: .en)?.name.text(in: .english) == aisle)
  }

  @Test func twoEntriesMergeAndRestockInTheirUnit() async throws {
    try await TestStack.inMarch { _, user in
      let first = try await user.client.call(ShoppingRoutes.add, NewShoppingEntry(name: "2 l milk"))
      let second = try await user.client.call(
        ShoppingRoutes.add,
        NewShoppingEntry(name: "Milk 500 ml", note: "whole")
      )
      #expect(first.categoryId != nil && second.canMergeInto == first.id)
      var merging = ShoppingEntryUpdate()
      merging.merge = true
      let merged = try await user.client.call(ShoppingRoutes.update, second.id, merging)
      #expect(merged.id == first.id && merged.quantity == 2.5 && merged.note == "whole")
      #expect(
        try await refusal { try await user.client.call(ShoppingRoutes.update, first.id, merging) }?
          .status == 409
      )
      try await user.client.call(ShoppingRoutes.update, first.id, ShoppingEntryUpdate(ticked: true))
      #expect(
        try await user.stock().map { PantryQuantity($0.quantity, $0.unit) } == [
          PantryQuantity(2.5, "l")
        ]
      )
    }
  }

  @Test func wasteCostsItsShareOfThePrice() async throws {
    try await TestStack.inMarch { _, user in
      var new = NewPantryItem(name: "Eggs", quantity: 6)
      new.price = Money("2.99 EUR")
      let id = try await user.client.call(StockRoutes.add, new).id
      try await user.client.call(StockRoutes.use, id, NewStockUse(kind: .discarded, quantity: 2))
      try await user.client.call(StockRoutes.use, id, NewStockUse())
      #expect(try await user.client.call(StockRoutes.waste).cost == Money("1.00 EUR"))
      #expect(try await user.client.call(StockRoutes.get, id).price == Money("1.50 EUR"))
    }
  }
}
