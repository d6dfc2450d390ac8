import API
import Foundation
import MagpieClient
import TestStack

func day(_ text: String) -> Day { Day(text) ?? Day(daysSince1970: 0) }

extension TestStack {
  /// Starts at noon on 1 March 2027.
  static func inMarch(
    settings: [String: String] = [:],
    _ test: (TestStack, TestUser) async throws -> Void
  ) async throws {
    try await run(settings: settings, startingAt: day("2027-03-01").start(in: .gmt) + 12 * 3600) {
      stack in
      try await test(stack, stack.signUp())
    }
  }

  func housemate(of user: TestUser, timeZone: String? = nil) async throws -> TestUser {
    let other = try await signUp(timeZone: timeZone)
    try await other.join(user)
    return other
  }
}

extension TestUser {
  @discardableResult
  func putAway(
    _ name: String,
    _ quantity: Double? = nil,
    until date: String? = nil,
    barcode: String? = nil
  )
    async throws -> PantryItem
  {
    try await client.call(
      StockRoutes.add,
      NewPantryItem(
        name: name,
        barcode: barcode,
        quantity: quantity,
        expiresOn: date.map { .value(day($0)) }
      )
    )
  }

  func stock(_ query: StockQuery = StockQuery()) async throws -> [PantryItem] {
    try await client.items(StockRoutes.list, query).all()
  }

  func shoppingList() async throws -> [ShoppingEntry] {
    try await client.items(ShoppingRoutes.list).all()
  }
  func pantries() async throws -> [Pantry] { try await client.items(ShelfRoutes.pantries).all() }

  @discardableResult
  func join(_ host: TestUser) async throws -> HouseholdCode {
    let link = try await host.client.call(HouseholdRoutes.invite).url ?? ""
    let code = HouseholdCode(code: String(link.trimmingPrefix(/.*code=/)))
    try await client.call(HouseholdRoutes.join, code)
    return code
  }
}
