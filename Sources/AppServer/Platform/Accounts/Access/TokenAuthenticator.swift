import API
import Database
import Foundation
import Runtime
import Service

struct TokenAuthenticator: Authenticator {
  private struct Holder: Decodable {
    let id: User.ID
    let isAdmin: Bool
    let session: UUID?
    let token: PersonalToken.ID?
    let scope: TokenScope?
    /// The first use of an access token that the latest refresh gave.
    let provesRefresh: Bool?
  }

  private let context: Context
  private let policy: AccessPolicy
  private let holders: Lookups

  init(context: Context, policy: AccessPolicy) {
    self.context = context
    self.policy = policy
    holders = Lookups(in: context.db)
  }

  func caller(token: String?, access: Access) async throws -> Caller? {
    guard let token else {
      guard policy.visitors != .off else { throw Problem.signInRequired }
      return nil
    }
    let statement = token.hasPrefix(PersonalTokens.prefix) ? personal(token) : ofSession(token)
    guard let holder: Holder = try await holders.first(statement) else {
      throw Problem(
        401,
        "invalid-token",
        .invalidToken,
        detail: "The token has expired or was revoked. Refresh it, or sign in again."
      )
    }
    if holder.provesRefresh == true {
      try await context.db.execute(
        """
        UPDATE session SET is_refresh_received = true FROM access_token
        WHERE hash = \(token.tokenHash) AND session.id = session_id AND \(isOfLatestRefresh)
        """
      )
    }
    return Caller(
      id: holder.id,
      isAdmin: holder.isAdmin,
      session: holder.session,
      token: holder.token,
      scope: holder.scope ?? .full
    )
  }

  private func ofSession(_ token: String) -> SQL {
    """
    SELECT account.id, is_admin, session.id AS session, NULL AS token, NULL AS scope,
      NOT is_refresh_received AND \(isOfLatestRefresh) AS proves_refresh
    FROM access_token JOIN session ON session.id = session_id
    JOIN account ON account.id = account_id
    WHERE hash = \(token.tokenHash) AND expires_at > \(context.clock.now) AND disabled_at IS NULL
    """
  }

  private var isOfLatestRefresh: SQL {
    "expires_at >= refreshed_at + \(Sessions.accessLifetime) * interval '1 second'"
  }

  /// Notes the use once a minute at most, so that a busy script does not make every read a write.
  private func personal(_ token: String) -> SQL {
    let now = context.clock.now
    return """
      WITH valid AS (
        SELECT id, account_id, scope FROM personal_token
        WHERE hash = \(token.tokenHash) AND (expires_at IS NULL OR expires_at > \(now))
      ), noted AS (
        UPDATE personal_token SET last_used_at = \(now)
        WHERE id IN (SELECT id FROM valid) AND (last_used_at IS NULL OR last_used_at < \(now - 60)))
      SELECT account.id, is_admin, valid.id AS token, scope, NULL AS session, NULL AS proves_refresh
      FROM valid JOIN account ON account.id = account_id WHERE disabled_at IS NULL
      """
  }
}

extension Call {
  /// For what a leaked script token must not be able to do.
  @discardableResult
  public func requireSession() throws -> UUID {
    guard let session = caller?.session else {
      throw Problem(403, "session-required", .sessionRequired)
    }
    return session
  }
}
