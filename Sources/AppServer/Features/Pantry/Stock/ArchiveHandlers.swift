import API
import Accounts
import Database
import Foundation
import Money
import Rates
import Service

/// What was consumed or thrown away.
struct ArchiveHandlers: Sendable {
  private struct Line: Decodable {
    let name: String
    let use: UseRecord

    var shown: StockUse {
      StockUse(
        id: use.id,
        kind: use.kind,
        productId: use.productID,
        name: name,
        quantity: use.quantity,
        unit: use.item.unit,
        createdAt: use.createdAt
      )
    }
  }

  private static let monthsReported = 12
  private static let mostWastedShown = 5

  let households: PantryHouseholds
  let rates: Rates

  func addRoutes(to routes: Router) {
    routes.on(StockRoutes.use) { call in
      let use = try await households.change(for: call.user) { household in
        try await household.use(call.path, call.input)
      }
      return Line(name: use.item.name, use: use).shown
    }
    routes.perform(StockRoutes.undo) { call in
      try await households.change(for: call.user) { household in try await household.undo(call.path)
      }
    }
    routes.on(StockRoutes.archive) { call in
      let page = try call.page
      let after = try page.afterCursor(SortKey<Date, StockUse.ID>.self, by: "created_at, id")
      let found = try await households.read(for: call.user) { household in
        try await lines(of: household, where: after, limit: page.rowsToFetch)
      }
      return try page.page(found, key: { SortKey($0.use.createdAt, $0.use.id) }, item: \.shown)
    }
    routes.on(StockRoutes.waste) { call in try await households.read(for: call.user, waste) }
  }

  private func lines(
    of household: PantryHousehold,
    where condition: SQL,
    limit: Int? = nil
  ) async throws -> [Line] {
    try await household.tx.rows(
      """
      SELECT *, (SELECT name FROM grocery WHERE grocery.id = product_id) AS name
      FROM pantry_use
      WHERE household_id = \(household.id) AND \(condition)
      ORDER BY created_at DESC, id DESC LIMIT \(limit)
      """
    )
  }

  private func waste(of household: PantryHousehold) async throws -> WasteReport {
    let first = household.today.firstOfMonth.adding(months: 1 - Self.monthsReported)
    var months = (0..<Self.monthsReported).map { offset in
      WasteReport.Month(firstDay: first.adding(months: offset), consumed: 0, discarded: 0)
    }
    var piecesWasted: [String: Double] = [:]
    let zone = household.user.zone
    let rates = try await rates.current(in: household.tx)
    let currency = household.user.homeCurrency
    for line in try await lines(of: household, where: "created_at >= \(first.start(in: zone))") {
      let use = line.use
      let day = Day(use.createdAt, in: zone)
      let index = months.lastIndex { $0.firstDay <= day } ?? 0
      guard use.kind == .discarded else {
        months[index].consumed += use.pieces
        continue
      }
      months[index].discarded += use.pieces
      piecesWasted[line.name, default: 0] += use.pieces
      guard let cost = use.cost, let converted = rates.convert(cost, to: currency) else { continue }
      let costSoFar = months[index].cost?.amount ?? .zero
      months[index].cost = Money(costSoFar + converted.amount, currency)
    }
    var report = WasteReport(months: months, mostWasted: Self.mostWasted(among: piecesWasted))
    let costs = months.compactMap(\.cost?.amount)
    report.cost = costs.isEmpty ? nil : Money(costs.reduce(.zero, +), currency)
    return report
  }

  private static func mostWasted(among piecesByName: [String: Double]) -> [WasteReport.Waste] {
    let all = piecesByName.map { name, pieces in WasteReport.Waste(name: name, discarded: pieces) }
    let worstFirst = all.sorted { one, other in
      (-one.discarded, one.name) < (-other.discarded, other.name)
    }
    return Array(worstFirst.prefix(mostWastedShown))
  }
}

extension StockUse.Kind: SQLValue {}
