import API
import Crypto
import Database
import Foundation
import Mail
import Runtime
import Service

/// Hashes and checks passwords, within the limits on guessing.
struct Passwords: Sendable {
  struct Holder: Decodable {
    let id: User.ID
    let passwordHash: String
  }

  private static let recentSignIn = TimeInterval.minutes(10)

  let context: Context
  let hasher: PasswordHasher
  let throttle: Throttle

  func hash(_ password: String, field: String) async throws -> String {
    try await hasher.hash(FieldRules.password(password, field: field))
  }

  /// An unknown address takes the same steps, and the same time, as a wrong password.
  func holder(of password: String, email: String, network: String) async throws -> Holder? {
    let address = EmailAddress(email)
    let name = address?.description ?? ""
    // The tightest limit is on the pair, so that one stranger cannot lock the owner out. Attempts
    // are counted before they are judged, so that parallel guesses count too.
    let counted: [(allowance: Allowance, subject: String)] = [
      (.wrongPasswords, "\(name) \(network)"),
      (.wrongPasswordsFromAddress, network),
      (.wrongPasswordsForAccount, name),
    ]
    for (allowance, subject) in counted { try await throttle.spend(allowance, of: subject) }
    let found: Holder? = try await context.db.first(
      "SELECT id, password_hash FROM account WHERE email = \(address) AND password_hash IS NOT NULL"
    )
    let normalized = FieldRules.normalized(password: password)
    guard await hasher.verify(normalized, against: found?.passwordHash), let found else {
      return nil
    }
    for (allowance, subject) in counted { try await throttle.refund(allowance, to: subject) }
    guard hasher.needsRehash(found.passwordHash) else { return found }
    let stronger = try await hasher.hash(normalized)
    return try await context.db.first(
      """
      UPDATE account SET password_hash = \(stronger)
      WHERE id = \(found.id) AND password_hash = \(found.passwordHash)
      RETURNING id, password_hash
      """
    )
  }

  /// Before a change that could lock the owner out: the current password, or a fresh sign-in where
  /// there is none.
  @discardableResult
  func confirm<Path, Input>(_ password: String?, for call: Call<Path, Input>) async throws -> User {
    let session = try call.requireSession()
    let user = try await context.db.user(call.user)
    if user.hasPassword {
      guard let password else { throw Problem.invalid("currentPassword", "is required", .required) }
      guard try await holder(of: password, email: user.email, network: call.clientNetwork) != nil
      else {
        throw Problem(
          403,
          "wrong-password",
          .wrongPassword,
          detail: "The current password is wrong.",
          field: "currentPassword"
        )
      }
    } else {
      let start: Date? = try await context.db.first(
        "SELECT created_at FROM session WHERE id = \(session)"
      )
      guard let start, context.clock.now < start + Self.recentSignIn else {
        throw Problem(403, "sign-in-again", .signInAgain)
      }
    }
    return user
  }
}
