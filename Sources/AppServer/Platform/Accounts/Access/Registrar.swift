import API
import Database
import Foundation
import Mail
import Money
import Runtime
import Service

/// An account about to be made, with its fields already checked.
struct NewAccount: Sendable {
  var email: EmailAddress
  var isEmailVerified = false
  var passwordHash: String?
  var firstName: String
  var lastName: String
  var language: Language?
  var region: Region?
  var timeZone: String?
  var homeCurrency: Currency?
  var isAdmin = false
  var acceptsTerms = true
}

/// The one place where accounts are made.
public struct Registrar: Sendable {
  let context: Context
  let policy: AccessPolicy
  let passwords: Passwords
  let invitations: Invitations
  let addresses: EmailVerification

  /// Makes an account on the operator's word: whatever the registration mode, and with its address
  /// taken as verified.
  public func create(
    email: String,
    password: String?,
    firstName: String,
    lastName: String,
    isAdmin: Bool = false
  ) async throws -> User {
    var account = try NewAccount(
      email: FieldRules.email(email),
      isEmailVerified: true,
      firstName: FieldRules.line(firstName, field: "firstName"),
      lastName: FieldRules.line(lastName, field: "lastName"),
      isAdmin: isAdmin,
      acceptsTerms: false
    )
    if let password { account.passwordHash = try await passwords.hash(password, field: "password") }
    return try await context.db.transaction { [account] tx in try await insert(account, in: tx) }
  }

  /// Throws unless the registration mode lets this person in, and uses up their invitation.
  func admit(invitationHash: Data?, in tx: Transaction) async throws {
    switch (policy.registration, invitationHash) {
    case (.open, nil): return
    case (.open, let hash?): try? await invitations.redeem(hash: hash, in: tx)
    case (.invitation, let hash?): try await invitations.redeem(hash: hash, in: tx)
    case (.invitation, nil):
      throw Problem(
        403,
        "invitation-required",
        .invitationRequired,
        detail: "Ask the administrator for an invitation.",
        field: "invitation"
      )
    default: throw Problem(403, "registration-closed", .registrationClosed)
    }
  }

  func insert(_ account: NewAccount, in tx: Transaction) async throws -> User {
    let now = context.clock.now
    // The number grows with each clash, so that a common first name cannot run out of usernames.
    for bound in [1000, 100_000, 10_000_000, 1_000_000_000] {
      let username = FieldRules.suggestedUsername(
        firstName: account.firstName,
        number: .random(in: bound / 10..<bound)
      )
      let user: User? = try await tx.first(
        """
        INSERT INTO account (email, email_verified_at, password_hash, first_name, last_name,
          username, language, region,
          time_zone, home_currency, is_admin, terms_accepted_at, created_at)
        VALUES (\(account.email), \(account.isEmailVerified ? now : nil), \(account.passwordHash),
          \(account.firstName), \(account.lastName), \(username), \(account.language ?? .en),
          \(account.region), \(account.timeZone ?? "UTC"), \(account.homeCurrency ?? .euro),
          \(account.isAdmin), \(account.acceptsTerms ? now : nil), \(now))
        ON CONFLICT DO NOTHING RETURNING \(User.columns)
        """
      )
      if let user {
        if !user.emailVerified {
          try await addresses.sendLink(to: account.email, for: user, in: tx)
        }
        return user
      }
      guard try await tx.user(email: account.email) == nil else { throw Problem.emailTaken }
    }
    throw Problem.unavailable(.noFreeUsername)
  }
}

extension Problem {
  static let termsNotAccepted = invalid(
    "acceptTerms",
    "must be true to create an account",
    .termsNotAccepted
  )
}
