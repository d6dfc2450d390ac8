import API
import Crypto
import Database
import Foundation
import Localization
import Mail
import Runtime
import Service

/// Links that each let one person register, for two weeks.
struct Invitations: Sendable {
  private static let lifetime = TimeInterval.days(14)
  private static let columns: SQL = "id, email, created_at, expires_at, used_at, NULL AS url"

  let context: Context
  let mailer: Mailer?

  func addRoutes(to routes: Router) {
    routes.on(UserAdminRoutes.invite) { call in
      try await create(
        for: call.input.email.map(FieldRules.email),
        in: context.db.user(call.user).locale
      )
    }
    routes.on(UserAdminRoutes.invitations) { call in
      let all: [Invitation] = try await context.db.rows(
        "SELECT \(Self.columns) FROM invitation ORDER BY created_at DESC, id"
      )
      return try call.page.slice(of: all)
    }
    routes.perform(UserAdminRoutes.revokeInvitation) { call in
      try await context.db.affectRow(
        "DELETE FROM invitation WHERE id = \(call.path)",
        orNotFound: .noSuchInvitation
      )
    }
  }

  func create(for email: EmailAddress?, in locale: UserLocale) async throws -> Invitation {
    let token = SecureRandom.token()
    let now = context.clock.now
    let url = "\(context.settings.publicURL)/register?invitation=\(token)"
    return try await context.db.transaction { tx in
      var invitation: Invitation = try await tx.one(
        """
        INSERT INTO invitation (id, hash, email, created_at, expires_at)
        VALUES (\(Invitation.ID()), \(token.tokenHash), \(email), \(now), \(now + Self.lifetime))
        RETURNING \(Self.columns)
        """
      )
      invitation.url = url
      if let email {
        try await mailer?.enqueue(
          AccountMail.invitation(url).message(to: email, in: locale),
          in: tx
        )
      }
      return invitation
    }
  }

  func redeem(hash: Data, in tx: Transaction) async throws {
    let now = context.clock.now
    let wasUsed = try await tx.affectsRow(
      """
      UPDATE invitation SET used_at = \(now)
      WHERE hash = \(hash) AND used_at IS NULL AND expires_at > \(now)
      """
    )
    guard wasUsed else {
      throw Problem(403, "invalid-invitation", .invalidInvitation, field: "invitation")
    }
  }
}
