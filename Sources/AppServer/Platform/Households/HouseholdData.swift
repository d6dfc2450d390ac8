import API
import Database
import Service

/// The household's part of an account.
struct HouseholdData: PersonalData {
  let name = "household"
  let households: Households

  /// The names of the others in it.
  func export(of user: User.ID, in tx: Transaction) async throws -> [String] {
    try await tx.rows(
      """
      SELECT username FROM account
      WHERE id IN (\(Households.housemates(of: "\(user)"))) AND id <> \(user) ORDER BY 1
      """
    )
  }

  /// Only an invitation lets anyone into a household.
  func restore(_ part: [String], for user: User.ID, in tx: Transaction) {}

  /// A household that has other members stays with them.
  func erase(_ user: User.ID, in tx: Transaction) async throws {
    let id = try await households.household(of: user, locked: true, in: tx)
    guard try await Households.members(of: id, in: tx) == [user] else { return }
    try await tx.execute("DELETE FROM household WHERE id = \(id)")
  }
}
