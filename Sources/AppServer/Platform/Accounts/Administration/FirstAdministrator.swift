import API
import Database
import Runtime
import Service

/// Whoever can read the server's output may become the first administrator; being first to register
/// is not enough.
struct FirstAdministrator: Sendable {
  let context: Context
  let links: OneTimeLinks

  func register(in registry: Registry) {
    registry.startUp.add {
      guard let link = try await link() else { return }
      context.log.warning(
        "There is no administrator yet. Open this link to become one",
        ["link": link]
      )
    }
    addRoutes(to: registry.routes)
  }

  private func addRoutes(to routes: Router) {
    routes.on(AuthRoutes.claimAdministrator) { call in
      try await context.db.transaction { tx in
        try await redeem(call.input.token, field: "token", in: tx)
        return try await tx.one(
          "UPDATE account SET is_admin = true WHERE id = \(call.user) RETURNING \(User.columns)"
        )
      }
    }
  }

  /// Nil once there is an administrator.
  func link() async throws -> String? {
    guard try await isWanted(in: context.db) else { return nil }
    return try await links.create(.setup, for: nil, mailedTo: nil, hours: 7 * 24, in: context.db)
  }

  /// Each start prints a link of its own, and the first one used ends them all.
  func redeem(_ token: String, field: String, in tx: Transaction) async throws {
    try await tx.lock("first administrator")
    _ = try await links.redeem(token, for: .setup, field: field, in: tx)
    guard try await isWanted(in: tx) else {
      throw Problem(422, "invalid-link", .administratorExists, field: field)
    }
    try await tx.execute("DELETE FROM one_time_link WHERE purpose = 'setup'")
  }

  private func isWanted(in db: some SQLRunner) async throws -> Bool {
    try await db.one("SELECT NOT EXISTS (SELECT FROM account WHERE is_admin)")
  }
}
