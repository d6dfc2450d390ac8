import API
import Crypto
import Database
import Foundation
import Runtime
import Service

/// Signed-in devices. A session lasts until it is ended; its access tokens last a quarter of an
/// hour.
struct Sessions: Sendable {
  private struct Row: Decodable {
    let id: UUID
    let accountID: User.ID
    let stored: RefreshToken.Stored
  }

  static let accessLifetime = 900.0

  let context: Context

  func addRoutes(to routes: Router) {
    routes.on(AuthRoutes.refresh) { call in try await refresh(call) }
    routes.perform(AuthRoutes.logout) { call in
      try await context.db.execute("DELETE FROM session WHERE id = \(call.requireSession())")
      RefreshCookie.clear(in: call.reply)
    }
    routes.on(AccountRoutes.sessions) { call in
      try await call.page.slice(
        of: Self.all(of: call.user, current: call.caller?.session, in: context.db)
      )
    }
    routes.perform(AccountRoutes.endSession) { call in
      try call.requireSession()
      try await context.db.affectRow(
        "DELETE FROM session WHERE id = \(call.path) AND account_id = \(call.user)",
        orNotFound: .noSuchSession
      )
    }
  }

  static func all(
    of user: User.ID,
    current: UUID?,
    in db: some SQLRunner
  ) async throws -> [SignedInDevice] {
    try await db.rows(
      """
      SELECT id, name, address, created_at, refreshed_at AS last_seen_at,
        id IS NOT DISTINCT FROM \(current) AS is_current
      FROM session WHERE account_id = \(user) ORDER BY created_at DESC, id
      """
    )
  }

  func open<Path, Input>(
    for user: User,
    on client: SessionDevice,
    call: Call<Path, Input>,
    in tx: Transaction
  ) async throws -> Session {
    guard !user.isDisabled else {
      throw Problem(403, "account-disabled", .accountDisabled)
    }
    let id = UUID()
    let token = RefreshToken()
    let now = context.clock.now
    try await tx.execute(
      """
      INSERT INTO session (id, account_id, family_hash, refresh_hash, name, address, created_at,
        refreshed_at)
      VALUES (\(id), \(user.id), \(token.family.tokenHash), \(token.hash), \(client.name),
        \(call.clientAddress), \(now), \(now))
      """
    )
    return try await grant(token, of: id, to: user, inCookie: client.usesCookie, call: call, in: tx)
  }

  private func refresh(_ call: Call<Empty, RefreshRequest>) async throws -> Session {
    let refused = Problem(401, "invalid-refresh-token", .sessionEnded, field: "refreshToken")
    guard
      let token = (call.input.refreshToken ?? call.cookie(RefreshCookie.name)).flatMap(
        RefreshToken.init
      )
    else {
      throw refused
    }
    // Reuse gives nil rather than throwing, so that the end of the session is committed.
    let session: Session? = try await context.db.transaction { tx in
      let found: Row? = try await tx.first(
        """
        SELECT id, account_id, refresh_hash, rotation_salt, refreshed_at, is_refresh_received
        FROM session
        WHERE family_hash = \(token.family.tokenHash) FOR NO KEY UPDATE
        """
      )
      guard let row = found,
        let next = try await rotate(token, of: row, address: call.clientAddress, in: tx)
      else {
        return nil
      }
      return try await grant(
        next,
        of: row.id,
        to: tx.user(row.accountID),
        inCookie: call.input.refreshToken == nil,
        call: call,
        in: tx
      )
    }
    guard let session else { throw refused }
    return session
  }

  private func rotate(
    _ token: RefreshToken,
    of row: Row,
    address: String,
    in tx: Transaction
  ) async throws -> RefreshToken? {
    switch token.verdict(against: row.stored, now: context.clock.now) {
    case .rotate:
      let salt = Data(SecureRandom.bytes(32))
      let next = token.successor(salt: salt)
      try await tx.execute(
        """
        UPDATE session
        SET refresh_hash = \(next.hash), rotation_salt = \(salt),
          refreshed_at = \(context.clock.now), address = \(address),
          is_refresh_received = false
        WHERE id = \(row.id)
        """
      )
      return next
    case .repeat(let salt):
      return token.successor(salt: salt)
    case .reuse:
      context.log.warning(
        "A refresh token was used twice, so its session was ended",
        ["user": row.accountID]
      )
      try await tx.execute("DELETE FROM session WHERE id = \(row.id)")
      return nil
    }
  }

  private func grant<Path, Input>(
    _ token: RefreshToken,
    of session: UUID,
    to user: User,
    inCookie: Bool,
    call: Call<Path, Input>,
    in tx: Transaction
  ) async throws -> Session {
    let accessToken = "mga_" + SecureRandom.token()
    let expiry = context.clock.now + Self.accessLifetime
    try await tx.execute(
      """
      INSERT INTO access_token (hash, session_id, expires_at)
      VALUES (\(accessToken.tokenHash), \(session), \(expiry))
      """
    )
    if inCookie { RefreshCookie.set(token, for: call, publicURL: context.settings.publicURL) }
    return Session(
      accessToken: accessToken,
      refreshToken: inCookie ? nil : token.description,
      expiresAt: expiry,
      user: user
    )
  }
}
