import API
import Database
import Foundation
import Mail
import Runtime
import Service

/// Which account a provider's identity signs in to.
struct LinkedIdentities: Sendable {
  /// What a first sign-in needs in order to register the user.
  struct SignUp: Sendable {
    var acceptsTerms: Bool
    var invitationHash: Data?
    var language: Language?
    var timeZone: String?
  }

  private static let columns: SQL = "id, provider, email, created_at"

  let context: Context
  let registrar: Registrar

  func addRoutes(to routes: Router) {
    routes.on(ProviderRoutes.identities) { call in
      try await call.page.slice(of: Self.all(of: call.user, in: context.db))
    }
    routes.perform(ProviderRoutes.unlink) { call in
      try call.requireSession()
      try await context.db.transaction { tx in
        try await tx.lock("identities of \(call.user)")
        try await tx.affectRow(
          "DELETE FROM linked_identity WHERE id = \(call.path) AND account_id = \(call.user)",
          orNotFound: .noSuchIdentity
        )
        let (user, remaining) = try await (tx.user(call.user), Self.all(of: call.user, in: tx))
        guard user.hasPassword || !remaining.isEmpty else {
          throw Problem(409, "last-sign-in", .lastSignIn)
        }
      }
    }
  }

  static func all(of user: User.ID, in db: some SQLRunner) async throws -> [LinkedIdentity] {
    try await db.rows(
      "SELECT \(columns) FROM linked_identity WHERE account_id = \(user) ORDER BY created_at, id"
    )
  }

  func account(
    for identity: ExternalIdentity,
    from provider: String,
    signUp: SignUp,
    in tx: Transaction
  ) async throws -> User {
    try await tx.lock("identity \(identity.issuer) \(identity.subject)")
    try await spendNonce(of: identity, in: tx)
    let known: User.ID? = try await tx.first(
      """
      SELECT account_id FROM linked_identity
      WHERE issuer = \(identity.issuer) AND subject = \(identity.subject)
      """
    )
    if let known { return try await tx.user(known) }
    let user = try await joinedOrNewAccount(for: identity, signUp: signUp, in: tx)
    try await link(identity, from: provider, to: user.id, in: tx)
    return user
  }

  @discardableResult
  func link(
    _ identity: ExternalIdentity,
    from provider: String,
    to user: User.ID,
    in db: some SQLRunner
  ) async throws -> LinkedIdentity {
    let linked: LinkedIdentity? = try await db.first(
      """
      INSERT INTO linked_identity AS old (id, account_id, provider, issuer, subject, email,
        created_at)
      VALUES (\(LinkedIdentity.ID()), \(user), \(provider), \(identity.issuer), \(identity.subject),
        \(identity.email), \(context.clock.now))
      ON CONFLICT (issuer, subject) DO UPDATE SET email = excluded.email
      WHERE old.account_id = excluded.account_id
      RETURNING \(Self.columns)
      """
    )
    guard let linked else {
      throw Problem(409, "identity-taken", .identityTaken)
    }
    return linked
  }

  /// A native app picks its own nonce, so only remembering it keeps a copy of the token from
  /// signing in.
  private func spendNonce(of identity: ExternalIdentity, in tx: Transaction) async throws {
    guard let nonce = identity.nonce else { return }
    let hash = "\(identity.issuer) \(identity.subject) \(nonce.value)".tokenHash
    guard
      try await tx.affectsRow(
        """
        INSERT INTO spent_nonce (hash, expires_at) VALUES (\(hash), \(nonce.validUntil))
        ON CONFLICT DO NOTHING
        """
      )
    else {
      throw Problem.signInRefused(
        "The provider's token was already used. Sign in again with a new nonce."
      )
    }
  }

  private func joinedOrNewAccount(
    for identity: ExternalIdentity,
    signUp: SignUp,
    in tx: Transaction
  ) async throws -> User {
    guard let email = identity.email else {
      throw Problem(422, "no-email", .providerGaveNoEmail)
    }
    if let existing = try await tx.user(email: email) {
      // Unverified on their side, anyone could claim this account; on ours, anyone could have
      // planted it.
      guard existing.emailVerified, identity.isEmailVerified else {
        let cause =
          identity.isEmailVerified ? "" : ", and the provider says that it has not verified it"
        throw Problem(
          409,
          "email-taken",
          .emailOfOtherAccount,
          detail: "An account has this address\(cause). Sign in to it, then add this provider."
        )
      }
      return existing
    }
    try await registrar.admit(invitationHash: signUp.invitationHash, in: tx)
    guard signUp.acceptsTerms else { throw Problem.termsNotAccepted }
    let account = NewAccount(
      email: email,
      isEmailVerified: identity.isEmailVerified,
      firstName: FieldRules.salvagedLine(identity.firstName) ?? "User",
      lastName: FieldRules.salvagedLine(identity.lastName) ?? "",
      language: signUp.language,
      timeZone: signUp.timeZone
    )
    return try await registrar.insert(account, in: tx)
  }
}
