import API
import Crypto
import Database
import Foundation
import Mail
import Runtime
import Service

/// Links that each let one person register, for two weeks.
struct Invitations: Sendable {
  private static let lifetime = 14 * 86400.0
  private static let columns: SQL = "id, email, created_at, expires_at, used_at"

  let context: Context
  let mailer: Mailer?

  func register(in routes: Router) {
    routes.on(UserAdminRoutes.invite) { call in
      try await create(for: call.input.email.map(FieldRules.email), language: context.db.user(call.user).language)
    }
    routes.on(UserAdminRoutes.invitations) { call in
      let all: [Invitation] = try await context.db.rows(
        "SELECT \(Self.columns) FROM invitation ORDER BY created_at DESC, id")
      return try call.page.slice(of: all)
    }
    routes.perform(UserAdminRoutes.revokeInvitation) { call in
      guard try await context.db.execute("DELETE FROM invitation WHERE id = \(call.path)") == 1 else {
        throw Problem.notFound("invitation")
      }
    }
  }

  func create(for email: EmailAddress?, language: Language) async throws -> Invitation {
    let (token, now) = (SecureRandom.token(), context.clock.now)
    let url = "\(context.settings.publicURL)/register?invitation=\(token)"
    return try await context.db.transaction { tx in
      var invitation: Invitation = try await tx.one(
        """
        INSERT INTO invitation VALUES (\(Invitation.ID()), \(token.tokenHash), \(email), \(now), \(now + Self.lifetime))
        RETURNING \(Self.columns)
        """)
      invitation.url = url
      if let email { try await mailer?.enqueue(AccountMail.invitation(url).message(to: email, in: language), in: tx) }
      return invitation
    }
  }

  func redeem(hash: Data, in tx: Transaction) async throws {
    let now = context.clock.now
    let used = try await tx.execute(
      "UPDATE invitation SET used_at = \(now) WHERE hash = \(hash) AND used_at IS NULL AND expires_at > \(now)")
    guard used == 1 else {
      throw Problem(403, "invalid-invitation", "This invitation has expired or was already used.", field: "invitation")
    }
  }
}
