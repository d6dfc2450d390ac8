import API
import Crypto
import Database
import Foundation
import Mail
import Runtime
import Service

/// Links that work once, for a while.
struct OneTimeLinks: Sendable {
  /// The raw value is also the web app's path.
  enum Purpose: String, SQLValue {
    case verify, reset, setup
  }

  struct Link: Decodable {
    let accountID: User.ID?
    /// Where it was mailed; following it proves that this mailbox is the user's.
    let email: EmailAddress?
  }

  let context: Context

  func create(
    _ purpose: Purpose,
    for user: User.ID?,
    mailedTo email: EmailAddress?,
    hours: Double,
    in db: some SQLRunner
  ) async throws -> String {
    let token = SecureRandom.token()
    try await db.execute(
      """
      INSERT INTO one_time_link (hash, purpose, account_id, email, expires_at)
      VALUES (\(token.tokenHash), \(purpose), \(user), \(email),
        \(context.clock.now + .hours(hours)))
      """
    )
    return "\(context.settings.publicURL)/\(purpose.rawValue)?token=\(token)"
  }

  func redeem(
    _ token: String,
    for purpose: Purpose,
    field: String = "token",
    in tx: Transaction
  ) async throws -> Link {
    let link: Link? = try await tx.first(
      """
      DELETE FROM one_time_link
      WHERE hash = \(token.tokenHash) AND purpose = \(purpose) AND expires_at > \(context.clock.now)
      RETURNING account_id, email
      """
    )
    guard let link else {
      throw Problem(422, "invalid-link", .linkExpired, field: field)
    }
    return link
  }

  /// After a change of credentials only the link that verifies the present address may still work.
  func revokeStale(of user: User.ID, in tx: Transaction) async throws {
    try await tx.execute(
      """
      DELETE FROM one_time_link AS link USING account
      WHERE account.id = \(user) AND account_id = account.id
        AND NOT (purpose = 'verify' AND link.email = account.email)
      """
    )
  }
}
