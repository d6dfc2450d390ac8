import API
import Database
import Imports
import Localization
import Service

/// The routes of the shopping list.
struct ShoppingListHandlers: Sendable {
  private static let changesAtOnce = 200
  private static let daysRemembered = 365.0

  let households: PantryHouseholds

  func addRoutes(to routes: Router) {
    routes.on(ShoppingRoutes.list) { call in
      try await call.page.slice(
        of: households.read(for: call.user) { household in try await household.shoppingList() }
      )
    }
    routes.on(ShoppingRoutes.add) { call in
      try await households.change(for: call.user) { household in
        let id = ShoppingEntry.ID()
        try await household.addToList(call.input, as: id)
        return try await household.shoppingEntry(id)
      }
    }
    routes.on(ShoppingRoutes.update) { call in
      try await households.change(for: call.user) { household in
        let entry = try await household.shoppingEntry(call.path)
        try await household.update(entry, with: call.input)
        let mergedInto = call.input.merge == true ? entry.canMergeInto : nil
        return try await household.shoppingEntry(mergedInto ?? entry.id)
      }
    }
    routes.perform(ShoppingRoutes.remove) { call in
      try await households.change(for: call.user) { household in
        try await household.removeFromList(household.shoppingEntry(call.path))
      }
    }
    routes.on(ShoppingRoutes.sync) { call in
      guard call.input.changes.count <= Self.changesAtOnce else {
        throw Problem.invalid(
          "changes",
          "may have \(Self.changesAtOnce) entries at most",
          .tooManyEntries(limit: Self.changesAtOnce)
        )
      }
      return try await households.change(for: call.user) { household in
        try await apply(call.input.changes, in: household)
      }
    }
  }

  /// A change is remembered in the transaction that applies it, so no crash can make it count
  /// twice.
  private func apply(
    _ changes: [ShoppingChange],
    in household: PantryHousehold
  ) async throws -> ShoppingSync {
    var refused: [ShoppingSync.Refusal] = []
    func refuse(_ change: ShoppingChange, because problem: Problem) {
      let detail = problem.text(in: household.user.locale)
      refused.append(ShoppingSync.Refusal(id: change.id, detail: detail))
    }
    for change in changes {
      do {
        try await household.tx.savepoint {
          let key = "change \(change.id)"
          guard try await household.isFirstTime(key, rememberedFor: Self.daysRemembered) else {
            return
          }
          try await apply(change, in: household)
        }
      } catch let problem as Problem {
        refuse(change, because: problem)
      } catch let error as DatabaseError where error.isBadValue {
        refuse(change, because: .unreadable(.unstorableEntry))
      }
    }
    return ShoppingSync(items: try await household.shoppingList(), refused: refused)
  }

  private func apply(_ change: ShoppingChange, in household: PantryHousehold) async throws {
    switch (change.add, change.update, change.remove == true) {
    case (let new?, nil, false):
      try await household.addToList(new, as: change.entryId)
    case (nil, let update?, false):
      try await household.update(household.shoppingEntry(change.entryId), with: update)
    case (nil, nil, true):
      for entry in try await household.shoppingList(where: "entry.id = \(change.entryId)") {
        try await household.removeFromList(entry)
      }
    default:
      throw Problem.invalid(
        "changes",
        "must each have one of add, update and remove",
        .unclearChange
      )
    }
  }
}
