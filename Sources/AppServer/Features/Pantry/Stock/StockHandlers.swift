import API
import Database
import Foundation
import Service

/// The routes of the items in stock.
struct StockHandlers: Sendable {
  let households: PantryHouseholds

  func addRoutes(to routes: Router) {
    routes.on(StockRoutes.list) { call in
      try await households.read(for: call.user) { household in
        try await call.page.slice(of: household.stock(matching: call.input))
      }
    }
    routes.on(StockRoutes.summary) { call in
      let items = try await households.read(for: call.user) { household in
        try await household.stock(matching: StockQuery())
      }
      return PantrySummary(
        total: items.count,
        expiring: items.count { $0.freshness == .expiring },
        expired: items.count { $0.freshness == .expired }
      )
    }
    routes.on(StockRoutes.get) { call in
      try await households.read(for: call.user) { household in
        try await household.shown(household.item(call.path).orNotFound(.noSuchItem))
      }
    }
    routes.on(StockRoutes.add) { call in
      try await households.change(for: call.user) { household in
        try await household.shown(household.addItem(call.input))
      }
    }
    routes.on(StockRoutes.update) { call in
      try await households.change(for: call.user) { household in
        try await household.shown(
          household.update(household.item(call.path).orNotFound(.noSuchItem), with: call.input)
        )
      }
    }
    routes.on(StockRoutes.openOne) { call in
      try await households.change(for: call.user) { household in
        try await household.shown(
          household.openOne(of: household.item(call.path).orNotFound(.noSuchItem))
        )
      }
    }
    routes.perform(StockRoutes.delete) { call in
      try await households.change(for: call.user) { household in
        var item = try await household.item(call.path).orNotFound(.noSuchItem)
        item.quantity = 0
        try await household.save(item)
      }
    }
  }
}

extension PantryHousehold {
  fileprivate func stock(matching query: StockQuery) async throws -> [PantryItem] {
    let search = TextSearch(query.q).map {
      $0.resembles("folded(concat_ws(' ', name, description, barcode))")
    }
    let order: SQL =
      switch query.sort ?? .eatFirst {
      case .eatFirst: "expires_on, opened_on IS NULL, folded(name), id"
      case .name: "folded(name), expires_on, id"
      case .newest: "created_at DESC, id"
      }
    let condition: SQL = """
      pantry_id = coalesce(\(query.pantryId), pantry_id)
      AND (\(query.categoryId == nil) OR category_id = \(query.categoryId))
      AND \(search ?? "true")
      """
    let found = try await items(where: condition, orderedBy: order).map(shown)
    guard let freshness = query.freshness else { return found }
    return found.filter { $0.freshness == freshness }
  }
}
