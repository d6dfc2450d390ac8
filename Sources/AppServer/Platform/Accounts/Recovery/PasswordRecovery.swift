import API
import Database
import Foundation
import Jobs
import Localization
import Mail
import Runtime
import Service

/// Changing a password, with the old one or with a link.
struct PasswordRecovery: Sendable {
  private static let mailLink = JobKind<EmailAddress>("mail-reset-link")

  let context: Context
  let links: OneTimeLinks
  let passwords: Passwords
  let throttle: Throttle
  let mailer: Mailer?

  func register(in registry: Registry) {
    registry.jobs.handle(Self.mailLink) { job in try await mailLink(to: job.work) }
    addRoutes(to: registry.routes)
  }

  private func addRoutes(to routes: Router) {
    // The account is looked up in a job, so that neither the answer nor its timing tells whether
    // there is one.
    routes.perform(AuthRoutes.requestPasswordReset) { call in
      let address = try FieldRules.email(call.input.email)
      guard mailer != nil else { return }
      try await throttle.spend(
        .resetMailsFromAddress,
        of: call.clientNetwork
      )
      try await throttle.spend(.resetMails, of: address)
      try await Self.mailLink.enqueue(address, in: context.db)
    }
    routes.perform(AuthRoutes.resetPassword) { call in
      try await throttle.spend(
        .passwordResets,
        of: call.clientNetwork
      )
      let hash = try await passwords.hash(call.input.password, field: "password")
      try await context.db.transaction { tx in
        let link = try await links.redeem(call.input.token, for: .reset, in: tx)
        let user = try await tx.user(link.accountID.orNotFound(.noSuchUser))
        try await reset(user, to: hash, in: tx)
        if link.email != nil, !user.emailVerified { try await handToMailboxOwner(user.id, in: tx) }
      }
    }
    routes.perform(AccountRoutes.changePassword) { call in
      let user = try await passwords.confirm(call.input.currentPassword, for: call)
      let hash = try await passwords.hash(call.input.newPassword, field: "newPassword")
      try await context.db.transaction { tx in
        try await change(user, to: hash, keeping: call.caller?.session, in: tx)
      }
    }
  }

  private func mailLink(to address: EmailAddress) async throws {
    guard let user = try await context.db.user(email: address), !user.isDisabled else { return }
    try await context.db.transaction { tx in
      let link = try await links.create(.reset, for: user.id, mailedTo: address, hours: 1, in: tx)
      let message = AccountMail.reset(link).message(to: address, in: user.locale)
      try await mailer?.enqueue(message, in: tx)
    }
  }

  /// For an administrator to hand over.
  func link(for user: User) async throws -> String {
    try await links.create(.reset, for: user.id, mailedTo: nil, hours: 24, in: context.db)
  }

  /// A reset may follow a break-in, so scripts' tokens end along with the sessions.
  func reset(_ user: User, to hash: String, in tx: Transaction) async throws {
    try await change(user, to: hash, keeping: nil, in: tx)
    try await tx.execute("DELETE FROM personal_token WHERE account_id = \(user.id)")
  }

  private func change(
    _ user: User,
    to hash: String,
    keeping session: UUID?,
    in tx: Transaction
  ) async throws {
    try await tx.execute("UPDATE account SET password_hash = \(hash) WHERE id = \(user.id)")
    try await tx.execute(
      "DELETE FROM session WHERE account_id = \(user.id) AND id IS DISTINCT FROM \(session)"
    )
    try await links.revokeStale(of: user.id, in: tx)
    try await mailer?.warn(user, with: .passwordChanged, in: tx)
  }

  /// Someone else may have registered this address and linked a provider, to come back in once its
  /// owner moves in.
  private func handToMailboxOwner(_ user: User.ID, in tx: Transaction) async throws {
    try await tx.execute(
      "UPDATE account SET email_verified_at = \(context.clock.now) WHERE id = \(user)"
    )
    try await tx.execute("DELETE FROM linked_identity WHERE account_id = \(user)")
  }
}
