import API
import Database
import Foundation
import Money
import Runtime

/// A made-up kitchen.
struct PantryDemo {
  /// Places in the lists that a new household gets.
  private enum Place: Int { case cupboard, fridge, freezer }
  private enum Category: Int { case produce, bakery, dairy, meat, staples, drinks }

  private static let stock:
    [(name: String, quantity: Double, days: Int?, pantry: Place, category: Category)] = [
      ("Milk", 2, 3, .fridge, .dairy),
      ("Plain yoghurt", 4, 9, .fridge, .dairy),
      ("Eggs", 6, 16, .fridge, .dairy),
      ("Spinach", 1, 1, .fridge, .produce),
      ("Mozzarella", 1, -1, .fridge, .dairy),
      ("Rye bread", 1, 4, .cupboard, .bakery),
      ("Spaghetti", 3, 400, .cupboard, .staples),
      ("Tinned tomatoes", 5, 600, .cupboard, .staples),
      ("Salt", 1, nil, .cupboard, .staples),
      ("Peas", 2, 210, .freezer, .produce),
      ("Salmon fillets", 2, 75, .freezer, .meat),
      ("Orange juice", 1, 20, .fridge, .drinks),
    ]

  let households: PantryHouseholds

  func fill(_ users: [User.ID]) async throws {
    guard let user = users.first else { return }
    try await households.change(for: user) { household in
      let items = try await addStock(to: household)
      try await addShopping(to: household)
      try await addPastUses(of: items, to: household)
      guard let friend = users.dropFirst().first else { return }
      try await household.tx.execute(
        """
        INSERT INTO household_member (user_id, household_id, joined_at)
        VALUES (\(friend), \(household.id), \(household.now + 1))
        """
      )
    }
  }

  private func addStock(to household: PantryHousehold) async throws -> [ItemRecord] {
    let pantries = try await household.pantries()
    let categories = try await household.categories()
    var items: [ItemRecord] = []
    for line in Self.stock {
      let new = NewPantryItem(
        name: line.name,
        quantity: line.quantity,
        expiresOn: Nullable(line.days.map(household.today.advanced)),
        opened: line.name == "Orange juice",
        pantryId: pantries[line.pantry.rawValue].id,
        categoryId: .value(categories[line.category.rawValue].id)
      )
      items.append(try await household.addItem(new))
    }
    let milk = try await household.grocery(named: "Milk")
    try await household.update(
      milk,
      with: GroceryUpdate(minimum: .value(3), keepsOpenDays: .value(4))
    )
    return items
  }

  /// A list, and half a year of weekly trips whose totals look random. The last is today's, so that
  /// the first of a month has spending too.
  private func addShopping(to household: PantryHousehold) async throws {
    for name in ["Coffee", "Rye bread", "Apples"] {
      try await household.addToList(NewShoppingEntry(name: name))
    }
    for week in 0..<26 {
      let cents = Int64(4_820 + week * 1_370 % 3_100)
      let total = Money(Amount(millionths: cents * 10_000), .euro)
      try await household.addTrip(total: total, on: household.today.advanced(by: -7 * week))
    }
  }

  private func addPastUses(of items: [ItemRecord], to household: PantryHousehold) async throws {
    for index in 1...90 {
      let item = items[index % 7]
      let isDiscarded = index % 6 == 0 || index % 21 == 3
      let age = TimeInterval.minutes(50 * index * index)
      let use = UseRecord(
        productID: item.productID,
        kind: isDiscarded ? .discarded : .consumed,
        quantity: 1,
        item: item,
        createdAt: household.now - age
      )
      try await household.archive(use)
    }
  }
}
