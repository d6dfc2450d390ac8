import API
import Accounts
import Database
import Foundation
import Households
import Localization
import Runtime
import Service

/// Opens a user's household for the pantry's work.
struct PantryHouseholds: HouseholdBelongings {
  private static let firstPantries: [(name: LocalizedText, isFreezer: Bool)] = [
    (LocalizedText("Cupboard", context: "name of a pantry"), false),
    (LocalizedText("Fridge", context: "name of a pantry"), false),
    (LocalizedText("Freezer", context: "name of a pantry"), true),
  ]

  let context: Context
  let platformHouseholds: Households

  func read<Value>(
    for user: User.ID,
    _ work: (PantryHousehold) async throws -> Value
  ) async throws -> Value {
    try await context.db.transaction { tx in
      try await work(household(of: user, locked: false, in: tx))
    }
  }

  /// A household's changes run one after another, so two members can never take the same last
  /// piece.
  @discardableResult
  func change<Value>(
    for user: User.ID,
    _ work: (PantryHousehold) async throws -> Value
  ) async throws -> Value {
    try await context.db.transaction { tx in try await change(for: user, in: tx, work) }
  }

  @discardableResult
  func change<Value>(
    for user: User.ID,
    in tx: Transaction,
    _ work: (PantryHousehold) async throws -> Value
  ) async throws -> Value {
    let household = try await self.household(of: user, locked: true, in: tx)
    try await household.announceChange()
    return try await work(household)
  }

  func household(of user: User.ID, locked: Bool, in tx: Transaction) async throws -> PantryHousehold
  {
    let id = try await platformHouseholds.household(of: user, locked: locked, in: tx)
    return try await household(id, seenBy: user, in: tx)
  }

  /// The first release added up kilos and grams, so its automatic entries may be for the wrong
  /// quantity.
  func correctAutomaticEntries() async throws {
    struct Mixed: Decodable {
      let userID: User.ID
      let products: [Grocery.ID]
    }
    let households: [Mixed] = try await context.db.rows(
      """
      SELECT
        (SELECT user_id FROM household_member WHERE household_id = grocery.household_id LIMIT 1),
        array_agg(id) AS products
      FROM grocery
      WHERE minimum IS NOT NULL
        AND household_id IN (SELECT household_id FROM household_member)
        AND EXISTS (
          SELECT FROM pantry_item
          WHERE product_id = grocery.id AND coalesce(pantry_item.unit, '') <> minimum_unit
        )
      GROUP BY household_id
      """
    )
    for mixed in households {
      try await change(for: mixed.userID) { try await $0.updateAutomaticEntries(mixed.products) }
    }
  }

  func furnish(_ id: PantryHousehold.ID, for user: User.ID, in tx: Transaction) async throws {
    let locale = try await tx.user(user).locale
    let pantryNames = Self.firstPantries.map { $0.name.text(in: locale) }
    let categoryNames = Aisle.all.map { $0.name.text(in: locale) }
    try await tx.execute(
      """
      WITH pantries AS (
        INSERT INTO pantry (household_id, name, is_freezer)
        SELECT \(id), *
        FROM unnest(\(pantryNames), \(Self.firstPantries.map(\.isFreezer)))
      )
      INSERT INTO pantry_category (household_id, name)
      SELECT \(id), unnest(\(categoryNames))
      """
    )
  }

  func bringAlong(from old: PantryHousehold.ID, with user: User.ID, in tx: Transaction) async throws
  {
    let stock = try await PortablePantry(of: household(old, seenBy: user, in: tx))
    let new = try await household(of: user, locked: true, in: tx)
    try await tx.execute(
      """
      UPDATE pantry_applied
      SET household_id = \(new.id)
      WHERE household_id = \(old)
        AND key NOT IN (SELECT key FROM pantry_applied WHERE household_id = \(new.id))
      """
    )
    try await stock.add(to: new)
  }

  private func household(
    _ id: PantryHousehold.ID,
    seenBy user: User.ID,
    in tx: Transaction
  ) async throws -> PantryHousehold {
    let warningDays: Int = try await tx.one(
      "SELECT warning_days FROM household_member WHERE user_id = \(user)"
    )
    return PantryHousehold(
      id: id,
      user: try await tx.user(user),
      warningDays: warningDays,
      now: context.clock.now,
      tx: tx
    )
  }
}
