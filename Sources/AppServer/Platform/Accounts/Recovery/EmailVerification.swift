import API
import Database
import Foundation
import Localization
import Mail
import Runtime
import Service

/// Proves that an address is the user's. A new address takes over only once it is proved.
struct EmailVerification: Sendable {
  let context: Context
  let links: OneTimeLinks
  let passwords: Passwords
  let throttle: Throttle
  let mailer: Mailer?

  func addRoutes(to routes: Router) {
    routes.perform(AuthRoutes.verifyEmail) { call in
      try await context.db.transaction { tx in
        let link = try await links.redeem(call.input.token, for: .verify, in: tx)
        let user = try await tx.user(link.accountID.orNotFound(.noSuchUser))
        try await setAddress(
          link.email.orNotFound(.noSuchAddress),
          of: user,
          verifiedAt: context.clock.now,
          in: tx
        )
      }
    }
    routes.perform(AccountRoutes.resendVerification) { call in
      guard mailer != nil else { throw Problem.noMail }
      let user = try await context.db.user(call.user)
      if !user.emailVerified {
        try await requestProof(of: FieldRules.email(user.email), from: user)
      }
    }
    routes.on(AccountRoutes.changeEmail) { call in
      let address = try FieldRules.email(call.input.email)
      let user = try await passwords.confirm(call.input.currentPassword, for: call)
      guard address.description != user.email else { return user }
      guard try await context.db.user(email: address) == nil else { throw Problem.emailTaken }
      if mailer == nil {
        try await context.db.transaction { tx in
          try await setAddress(address, of: user, verifiedAt: nil, in: tx)
        }
      } else {
        try await requestProof(of: address, from: user)
      }
      return try await context.db.user(user.id)
    }
  }

  func sendLink(to address: EmailAddress, for user: User, in tx: Transaction) async throws {
    guard let mailer else { return }
    let link = try await links.create(.verify, for: user.id, mailedTo: address, hours: 48, in: tx)
    try await mailer.enqueue(
      AccountMail.verification(link).message(to: address, in: user.locale),
      in: tx
    )
  }

  private func requestProof(of address: EmailAddress, from user: User) async throws {
    try await throttle.spend(.verificationMails, of: user.id)
    try await context.db.transaction { tx in try await sendLink(to: address, for: user, in: tx) }
  }

  private func setAddress(
    _ address: EmailAddress,
    of user: User,
    verifiedAt: Date?,
    in tx: Transaction
  ) async throws {
    do {
      try await tx.execute(
        """
        UPDATE account SET email = \(address), email_verified_at = \(verifiedAt)
        WHERE id = \(user.id)
        """
      )
    } catch let error as DatabaseError where error.isUniqueViolation {
      throw Problem.emailTaken
    }
    guard address.description != user.email else { return }
    try await links.revokeStale(of: user.id, in: tx)
    try await mailer?.warn(user, with: .addressChanged(to: address), in: tx)
  }
}
