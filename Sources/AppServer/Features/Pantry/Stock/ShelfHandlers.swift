import API
import Database
import Service

/// The routes of pantries and categories.
struct ShelfHandlers: Sendable {
  let households: PantryHouseholds

  func addRoutes(to routes: Router) {
    routes.on(ShelfRoutes.pantries) { call in
      try await call.page.slice(
        of: households.read(for: call.user) { household in try await household.pantries() }
      )
    }
    routes.on(ShelfRoutes.addPantry) { call in
      try await households.change(for: call.user) { household in
        let name = try await household.freeName(call.input.name, in: "pantry")
        return try await household.pantry(named: name, isFreezer: call.input.isFreezer ?? false)
      }
    }
    routes.on(ShelfRoutes.updatePantry) { call in
      try await households.change(for: call.user) { household in
        let pantries = try await household.pantries(where: "id = \(call.path)")
        var pantry = try pantries.first.orNotFound(.noSuchPantry)
        pantry.name = try await household.freeName(
          call.input.name ?? pantry.name,
          in: "pantry",
          for: "\(pantry.id)"
        )
        pantry.isFreezer = call.input.isFreezer ?? pantry.isFreezer
        try await household.tx.execute(
          """
          UPDATE pantry
          SET name = \(pantry.name), is_freezer = \(pantry.isFreezer)
          WHERE id = \(pantry.id)
          """
        )
        return pantry
      }
    }
    routes.perform(ShelfRoutes.deletePantry) { call in
      try await households.change(for: call.user) { household in
        try await delete(call.path, call.input, in: household)
      }
    }
    routes.on(ShelfRoutes.categories) { call in
      try await call.page.slice(
        of: households.read(for: call.user) { household in try await household.categories() }
      )
    }
    routes.on(ShelfRoutes.addCategory) { call in
      try await households.change(for: call.user) { household in
        try await household.category(
          named: household.freeName(call.input.name, in: "pantry_category")
        )
      }
    }
    routes.on(ShelfRoutes.renameCategory) { call in
      try await households.change(for: call.user) { household in
        let categories = try await household.categories(where: "id = \(call.path)")
        var category = try categories.first.orNotFound(.noSuchCategory)
        category.name = try await household.freeName(
          call.input.name,
          in: "pantry_category",
          for: "\(category.id)"
        )
        try await household.tx.execute(
          "UPDATE pantry_category SET name = \(category.name) WHERE id = \(category.id)"
        )
        return category
      }
    }
    routes.perform(ShelfRoutes.deleteCategory) { call in
      try await households.change(for: call.user) { household in
        try await delete(call.path, call.input, in: household)
      }
    }
  }

  private func delete(
    _ id: Pantry.ID,
    _ removal: PantryRemoval,
    in household: PantryHousehold
  ) async throws {
    let all = try await household.pantries().map(\.id)
    guard all.contains(id) else { throw Problem.notFound(.noSuchPantry) }
    guard all.count > 1 else {
      throw Problem(409, "last-pantry", .lastPantry)
    }
    if let target = removal.moveTo {
      guard target != id, all.contains(target) else {
        throw Problem.invalid("moveTo", "must be another pantry", .samePantry)
      }
      for item in try await household.items(where: "pantry_id = \(id)") {
        _ = try await household.update(item, with: PantryItemUpdate(pantryId: target))
      }
      try await household.tx.execute(
        """
        UPDATE grocery
        SET pantry_id = \(target)
        WHERE household_id = \(household.id) AND pantry_id = \(id)
        """
      )
    }
    try await deleteItems(where: "pantry_id = \(id)", agreed: removal.deleteItems, in: household)
    try await household.tx.execute("DELETE FROM pantry WHERE id = \(id)")
  }

  private func delete(
    _ id: PantryCategory.ID,
    _ removal: PantryCategoryRemoval,
    in household: PantryHousehold
  ) async throws {
    let all = try await household.categories().map(\.id)
    guard all.contains(id) else { throw Problem.notFound(.noSuchCategory) }
    if let target = removal.moveTo {
      guard target != id, all.contains(target) else {
        throw Problem.invalid("moveTo", "must be another category", .sameCategory)
      }
      for table: SQL in ["pantry_item", "grocery"] {
        try await household.tx.execute(
          """
          UPDATE \(table)
          SET category_id = \(target)
          WHERE household_id = \(household.id) AND category_id = \(id)
          """
        )
      }
    }
    try await deleteItems(where: "category_id = \(id)", agreed: removal.deleteItems, in: household)
    try await household.tx.execute("DELETE FROM pantry_category WHERE id = \(id)")
  }

  /// Another member may have added something since the user was asked, so the count must match.
  private func deleteItems(
    where condition: SQL,
    agreed: Int?,
    in household: PantryHousehold
  ) async throws {
    let products: [Grocery.ID] = try await household.tx.rows(
      "DELETE FROM pantry_item WHERE \(condition) RETURNING product_id"
    )
    guard products.isEmpty || products.count == agreed else {
      let held = products.count == 1 ? "1 item" : "\(products.count) items"
      throw Problem(
        409,
        "has-items",
        .holdsItems(number: products.count),
        detail:
          "It holds \(held). Send moveTo, or deleteItems=\(products.count)."
      )
    }
    try await household.updateAutomaticEntries(products)
  }
}

extension PantryHousehold {
  fileprivate func freeName(
    _ given: String,
    in table: SQL,
    for own: SQL = "NULL"
  ) async throws -> String {
    let name = try given.checked("name", length: 1...Limits.name)
    let isTaken: Bool = try await tx.one(
      """
      SELECT EXISTS (
        SELECT FROM \(table)
        WHERE household_id = \(id) AND lower(name) = lower(\(name)) AND id IS DISTINCT FROM \(own)
      )
      """
    )
    guard !isTaken else { throw Problem(409, "name-taken", .nameTaken, field: "name") }
    return name
  }
}
