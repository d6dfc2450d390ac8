import API
import Accounts
import Database
import Foundation
import Households
import Runtime
import Service

/// One member's household, within one transaction. Its extensions hold the module's statements.
struct PantryHousehold {
  typealias ID = Households.ID

  let id: ID
  let user: User
  let warningDays: Int
  let now: Date
  let tx: Transaction

  var today: Day { Day(now, in: user.zone) }

  func members() async throws -> [User.ID] {
    try await Households.members(of: id, in: tx)
  }

  /// Tells the members' open apps to look again.
  func announceChange() async throws {
    try await tx.publish("pantry", to: members().map(\.topic))
  }

  /// True the first time that the household sees this key. Without `days`, it is remembered for
  /// good.
  func isFirstTime(_ key: String, rememberedFor days: Double? = nil) async throws -> Bool {
    let forgetAt = days.map { now + .days($0) }
    return try await tx.affectsRow(
      """
      INSERT INTO pantry_applied (household_id, key, forget_at)
      VALUES (\(id), \(key), \(forgetAt))
      ON CONFLICT DO NOTHING
      """
    )
  }

  /// `reason` is given the limit.
  func ensureRoom(in table: SQL, limit: Int, or reason: (Int) -> ProblemReason) async throws {
    let count: Int = try await tx.one("SELECT count(*) FROM \(table) WHERE household_id = \(id)")
    guard count < limit else { throw Problem(409, "full", reason(limit)) }
  }
}
