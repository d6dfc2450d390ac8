import API
import Database
import Jobs
import Notifications
import Runtime
import Service

/// What a module keeps for each household.
public protocol HouseholdBelongings: Sendable {
  /// A household was made for `user`.
  func furnish(_ household: Households.ID, for user: User.ID, in tx: Transaction) async throws
  /// `user` was alone in `old` and has joined another household. `old` is deleted next.
  func bringAlong(from old: Households.ID, with user: User.ID, in tx: Transaction) async throws
}

/// Finds a user's household, and makes it the first time. Its three tables were released in the
/// pantry's first migration.
public struct Households: Sendable {
  public typealias ID = Identifier<Household>

  public let belongings = ModuleList<any HouseholdBelongings>()
  let context: Context
  let outbox: Outbox

  public init(context: Context, registry: Registry, outbox: Outbox) {
    self.context = context
    self.outbox = outbox
    outbox.declare(Membership.joined)
    membership.addRoutes(to: registry.routes)
    registry.personalData.add(HouseholdData(households: self))
    registry.jobs.every(.hours(1), "prune-household-invitations") {
      try await context.db.execute(
        "DELETE FROM household_invitation WHERE expires_at < \(context.clock.now)"
      )
    }
  }

  public var membership: Membership { Membership(households: self) }

  /// Selects everyone in the household of `user`, who is among them even before they have one.
  public static func housemates(of user: SQL) -> SQL {
    """
    SELECT \(user) UNION SELECT mate.user_id FROM household_member AS own
    JOIN household_member AS mate USING (household_id)
    WHERE own.user_id = \(user)
    """
  }

  /// Longest there first.
  public static func members(of household: ID, in db: some SQLRunner) async throws -> [User.ID] {
    try await db.rows(
      """
      SELECT user_id FROM household_member WHERE household_id = \(household)
      ORDER BY joined_at, user_id
      """
    )
  }

  /// With `locked`, changes to the household run one after another.
  public func household(of user: User.ID, locked: Bool, in tx: Transaction) async throws -> ID {
    let lookup: SQL = "SELECT household_id FROM household_member WHERE user_id = \(user)"
    while true {
      guard let id: ID = try await tx.first(lookup) else {
        try await tx.lock("household of \(user)")
        if try await tx.first(lookup, as: ID.self) == nil { try await found(for: user, in: tx) }
        continue
      }
      guard locked else { return id }
      try await tx.execute("SELECT FROM household WHERE id = \(id) FOR NO KEY UPDATE")
      // The user may have moved out while this waited.
      if try await tx.first(lookup, as: ID.self) == id { return id }
    }
  }

  /// Moves the user into a new household of their own.
  func found(for user: User.ID, in tx: Transaction) async throws {
    let id = ID()
    try await tx.execute("INSERT INTO household (id) VALUES (\(id))")
    try await tx.execute(
      """
      INSERT INTO household_member (user_id, household_id, joined_at)
      VALUES (\(user), \(id), \(context.clock.now))
      ON CONFLICT (user_id)
      DO UPDATE SET (household_id, joined_at) = (excluded.household_id, excluded.joined_at)
      """
    )
    for part in belongings.all { try await part.furnish(id, for: user, in: tx) }
  }
}
