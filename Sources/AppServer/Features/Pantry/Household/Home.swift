import API
import Accounts
import Database
import Foundation
import Runtime
import Service

/// One member's household, within one transaction. Its extensions hold the module's statements.
struct Home {
  typealias ID = Identifier<Household>

  let id: ID
  let user: User
  let warningDays: Int
  let now: Date
  let tx: Transaction

  var today: Day { Day(now, in: user.zone) }

  func members() async throws -> [User.ID] {
    try await tx.rows("SELECT user_id FROM household_member WHERE household_id = \(id) ORDER BY joined_at, user_id")
  }

  /// Tells the members' open apps to look again.
  func announceChange() async throws {
    try await tx.publish("pantry", to: members().map(\.topic))
  }

  /// True the first time that the household sees this key. Without `days`, it is remembered for good.
  func isFirstTime(_ key: String, rememberedFor days: Double? = nil) async throws -> Bool {
    try await tx.execute(
      "INSERT INTO pantry_applied VALUES (\(id), \(key), \(days.map { now + $0 * 86400 })) ON CONFLICT DO NOTHING") == 1
  }

  /// `things` completes "A household may have so many …".
  func ensureRoom(in table: SQL, limit: Int, _ things: String) async throws {
    guard try await tx.one("SELECT count(*) < \(limit) FROM \(table) WHERE household_id = \(id)") else {
      throw Problem(409, "full", "A household may have \(limit) \(things) at most.")
    }
  }
}

/// Finds a user's household, and makes it the first time.
struct Households: Sendable {
  private struct Membership: Decodable {
    let householdID: Home.ID
    let warningDays: Int
  }

  private static let pantries = [
    (LocalizedText(en: "Cupboard", it: "Dispensa"), false), (LocalizedText(en: "Fridge", it: "Frigorifero"), false),
    (LocalizedText(en: "Freezer", it: "Congelatore"), true),
  ]
  private static let categories = [
    LocalizedText(en: "Fruit & vegetables", it: "Frutta e verdura"), LocalizedText(en: "Bakery", it: "Forno"),
    LocalizedText(en: "Dairy & eggs", it: "Latticini e uova"), LocalizedText(en: "Meat & fish", it: "Carne e pesce"),
    LocalizedText(en: "Staples", it: "Prodotti di base"), LocalizedText(en: "Drinks", it: "Bevande"),
    LocalizedText(en: "Household", it: "Casa"),
  ]

  let context: Context

  func read<Value>(for user: User.ID, _ work: (Home) async throws -> Value) async throws -> Value {
    try await context.db.transaction { try await work(home(of: user, locked: false, in: $0)) }
  }

  /// A household's changes run one after another, so two members can never take the same last piece.
  @discardableResult
  func change<Value>(for user: User.ID, _ work: (Home) async throws -> Value) async throws -> Value {
    try await context.db.transaction { try await change(for: user, in: $0, work) }
  }

  @discardableResult
  func change<Value>(for user: User.ID, in tx: Transaction, _ work: (Home) async throws -> Value) async throws -> Value
  {
    let home = try await home(of: user, locked: true, in: tx)
    try await home.announceChange()
    return try await work(home)
  }

  func home(of id: User.ID, locked: Bool, in tx: Transaction) async throws -> Home {
    let user = try await tx.user(id)
    let lookup: SQL = "SELECT household_id, warning_days FROM household_member WHERE user_id = \(id)"
    while true {
      guard let member: Membership = try await tx.first(lookup) else {
        try await tx.lock("household of \(id)")
        if try await tx.first(lookup, as: Membership.self) == nil { try await found(for: user, in: tx) }
        continue
      }
      if locked {
        try await tx.execute("SELECT FROM household WHERE id = \(member.householdID) FOR NO KEY UPDATE")
        // The user may have moved out while this waited.
        guard try await tx.first(lookup, as: Membership.self)?.householdID == member.householdID else { continue }
      }
      return Home(id: member.householdID, user: user, warningDays: member.warningDays, now: context.clock.now, tx: tx)
    }
  }

  /// Moves the user into a new household of their own.
  func found(for user: User, in tx: Transaction) async throws {
    let id = Home.ID()
    try await tx.execute(
      """
      WITH made AS (INSERT INTO household VALUES (\(id))),
      pantries AS (
        INSERT INTO pantry (household_id, name, is_freezer)
        SELECT \(id), * FROM unnest(\(Self.pantries.map { $0.0[user.language] }), \(Self.pantries.map(\.1)))),
      categories AS (
        INSERT INTO pantry_category (household_id, name) SELECT \(id), unnest(\(Self.categories.map { $0[user.language] })))
      INSERT INTO household_member VALUES (\(user.id), \(id), \(context.clock.now))
      ON CONFLICT (user_id) DO UPDATE SET (household_id, joined_at) = (excluded.household_id, excluded.joined_at)
      """)
  }
}
