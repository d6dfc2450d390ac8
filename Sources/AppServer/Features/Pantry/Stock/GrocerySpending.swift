import API
import Accounts
import Database
import Foundation
import Localization
import Money
import Rates
import Spending

/// What the household paid for groceries, and what it threw away of them.
struct GrocerySpending: SpendingSource {
  private struct Purchase: Hashable {
    let day: Day
    let name: String
  }

  private static let archivePath = "/pantry/archive"

  let households: PantryHouseholds

  func lines(for user: User, on days: ClosedRange<Day>) async throws -> [SpendingLine] {
    try await households.read(for: user.id) { household in
      let span: SQL = "BETWEEN \(days.lowerBound) AND \(days.upperBound)"
      let trips = try await household.trips(where: "date \(span)")
      let stock = try await household.items(where: "price IS NOT NULL AND bought_on \(span)")
      let uses: [UseRecord] = try await household.tx.rows(
        """
        SELECT *
        FROM pantry_use
        WHERE household_id = \(household.id)
          AND created_at >= \(days.lowerBound.start(in: user.zone))
        """
      )
      let tripTitle = ShoppingTrip.title.text(in: user.locale)
      let totals = trips.map { trip in line(.groceries, trip.date, tripTitle, trip.total) }
      // A day's total includes the prices of what was put away that day.
      let tripDays = Set(trips.map(\.date))
      let priced = pricesPaid(stock: stock, uses: uses).filter { !tripDays.contains($0.date) }
      let wasted = uses.filter { $0.kind == .discarded }.compactMap { use in
        use.cost.map { line(.waste, Day(use.createdAt, in: user.zone), use.item.name, $0) }
      }
      return (totals + priced + wasted).filter { days.contains($0.date) }
    }
  }

  /// What is left of an item, and what was used of it, add up to what was bought.
  private func pricesPaid(stock: [ItemRecord], uses: [UseRecord]) -> [SpendingLine] {
    var parts: [Purchase: [Money]] = [:]
    let left = stock.map { item in (item, item.quantity) }
    let used = uses.map { use in (use.item, use.quantity) }
    for (item, quantity) in left + used {
      guard let cost = item.price?.exactCost(of: PantryQuantity(quantity, item.unit)) else {
        continue
      }
      parts[Purchase(day: item.boughtOn, name: item.name), default: []].append(cost)
    }
    return parts.flatMap { purchase, costs in
      costs.sumsByCurrency.map { line(.groceries, purchase.day, purchase.name, $0.rounded) }
    }
  }

  private func line(
    _ kind: SpendingLine.Kind,
    _ day: Day,
    _ title: String,
    _ amount: Money
  ) -> SpendingLine {
    SpendingLine(kind: kind, date: day, title: title, amount: amount, path: Self.archivePath)
  }
}
