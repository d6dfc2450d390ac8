import API
import Database
import Service

/// The pantry's part of an account.
struct PantryData: PersonalData {
  let name = "pantry"
  let households: PantryHouseholds

  func export(of user: User.ID, in tx: Transaction) async throws -> PortablePantry? {
    guard try await tx.one("SELECT EXISTS (SELECT FROM household_member WHERE user_id = \(user))")
    else { return nil }
    return try await PortablePantry(of: households.household(of: user, locked: false, in: tx))
  }

  func restore(_ part: PortablePantry?, for user: User.ID, in tx: Transaction) async throws {
    guard let part else { return }
    try await households.change(for: user, in: tx, part.add)
  }

  /// The stock is the household's, and goes with its last member.
  func erase(_ user: User.ID, in tx: Transaction) {}
}
