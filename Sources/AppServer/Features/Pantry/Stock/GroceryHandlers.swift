import API
import Database
import Service

/// The routes of the products that a household knows.
struct GroceryHandlers: Sendable {
  let households: PantryHouseholds

  func addRoutes(to routes: Router) {
    routes.on(GroceryRoutes.list) { call in
      try await households.read(for: call.user) { household in
        let found = try await household.groceries(
          where: TextSearch(call.input.q)?.resembles("folded(name)") ?? "true"
        )
        return try call.page.slice(of: found.map { $0.shown(today: household.today) })
      }
    }
    routes.on(GroceryRoutes.get) { call in
      try await households.read(for: call.user) { household in
        try await household.grocery(call.path).shown(today: household.today)
      }
    }
    routes.on(GroceryRoutes.update) { call in
      try await households.change(for: call.user) { household in
        try await household.update(household.grocery(call.path), with: call.input).shown(
          today: household.today
        )
      }
    }
    routes.perform(GroceryRoutes.delete) { call in
      try await households.change(for: call.user) { household in
        guard try await household.grocery(call.path).stock == nil else {
          throw Problem(409, "in-stock", .stillInStock)
        }
        try await household.tx.execute("DELETE FROM grocery WHERE id = \(call.path)")
      }
    }
  }
}
