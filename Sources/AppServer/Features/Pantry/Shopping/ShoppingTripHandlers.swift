import API
import Accounts
import Database
import Ledger
import Localization
import Money
import Service

/// What each shopping came to, and its split in the ledger.
struct ShoppingTripHandlers: Sendable {
  let households: PantryHouseholds
  let costs: SharedCosts

  func addRoutes(to routes: Router) {
    routes.on(ShoppingTripRoutes.finish) { call in
      try await costs.spendAllowance(of: call.user)
      return try await households.change(for: call.user) { household in
        try await finish(call.input, in: household)
      }
    }
    routes.on(ShoppingTripRoutes.list) { call in
      try await call.page.slice(
        of: households.read(for: call.user) { household in try await household.trips() }
      )
    }
    routes.perform(ShoppingTripRoutes.delete) { call in
      try await households.change(for: call.user) { household in
        let deleted: [SharedCost.ID?] = try await household.tx.rows(
          """
          DELETE FROM shopping_trip
          WHERE id = \(call.path) AND household_id = \(household.id)
          RETURNING cost_id
          """
        )
        guard let cost = try deleted.first.orNotFound(.noSuchShopping) else { return }
        try await costs.delete(cost, by: household.user.id, in: household.tx)
      }
    }
  }

  private func finish(
    _ new: NewShoppingTrip,
    in household: PantryHousehold
  ) async throws -> ShoppingTrip {
    let date = try (new.date ?? household.today).checked(
      "date",
      in: Day(daysSince1970: 0)...household.today
    )
    let trip = try await household.addTrip(total: new.total, on: date)
    guard let shares = new.shares else { return trip }
    let text = ShoppingTrip.title.text(in: household.user.locale)
    let cost = try await costs.add(
      NewSharedCost(text: text, amount: trip.total, date: date, shares: shares),
      by: household.user,
      in: household.tx
    )
    try await household.tx.execute(
      "UPDATE shopping_trip SET cost_id = \(cost.id) WHERE id = \(trip.id)"
    )
    return trip
  }
}

extension ShoppingTrip {
  static let title = LocalizedText("Shopping", context: "a trip to the shops")
}

extension PantryHousehold {
  func trips(where condition: SQL = "true") async throws -> [ShoppingTrip] {
    try await tx.rows(
      """
      SELECT id, date, total, currency
      FROM shopping_trip
      WHERE household_id = \(id) AND \(condition)
      ORDER BY date DESC, id
      """
    )
  }

  @discardableResult
  func addTrip(total: Money, on date: Day) async throws -> ShoppingTrip {
    let trip = ShoppingTrip(
      id: .init(),
      date: date,
      total: try total.checkedCost("total").checkedPositive("total")
    )
    try await tx.execute(
      """
      INSERT INTO shopping_trip (id, household_id, date, total, currency)
      VALUES (\(trip.id), \(id), \(date), \(total.amount), \(total.currency))
      """
    )
    return trip
  }
}
