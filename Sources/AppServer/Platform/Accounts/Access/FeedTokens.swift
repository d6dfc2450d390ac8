import API
import Crypto
import Database
import Foundation
import Service

/// Calendars and feed readers cannot sign in, so their address is the secret. It is also kept
/// sealed, to be shown again.
public struct FeedTokens: Sendable {
  private let table: SQL
  private let context: Context

  /// `table` has the columns `account_id`, `token_hash` and `sealed_token`.
  public init(in table: SQL, context: Context) {
    self.table = table
    self.context = context
  }

  public func token(of user: User.ID) async throws -> String? {
    let sealed: Data? = try await context.db.first(
      "SELECT sealed_token FROM \(table) WHERE account_id = \(user)"
    )
    guard let sealed, let token = try? context.secrets.open(Array(sealed)) else { return nil }
    return String(decoding: token, as: UTF8.self)
  }

  /// The one before stops working.
  public func renew(for user: User.ID) async throws -> String {
    let token = SecureRandom.token()
    try await context.db.execute(
      """
      INSERT INTO \(table) (account_id, token_hash, sealed_token)
      VALUES (\(user), \(token.tokenHash), \(Data(context.secrets.seal(Array(token.utf8)))))
      ON CONFLICT (account_id)
      DO UPDATE SET token_hash = excluded.token_hash, sealed_token = excluded.sealed_token
      """
    )
    return token
  }

  public func revoke(for user: User.ID) async throws {
    try await context.db.execute("DELETE FROM \(table) WHERE account_id = \(user)")
  }

  public func owner(of token: String) async throws -> User.ID? {
    try await context.db.first(
      """
      SELECT id FROM \(table) JOIN account ON id = account_id
      WHERE token_hash = \(token.tokenHash) AND disabled_at IS NULL
      """
    )
  }
}
