import API
import Crypto
import Database
import Foundation
import Runtime
import Service

struct PersonalTokens: Sendable {
  static let prefix = "mgp_"
  private static let mostPerUser = 100
  private static let columns: SQL =
    "id, name, scope, created_at, last_used_at, expires_at, NULL AS token"

  let context: Context

  func addRoutes(to routes: Router) {
    routes.on(AccountRoutes.tokens) { call in
      try await call.page.slice(of: Self.all(of: call.user, in: context.db))
    }
    routes.on(AccountRoutes.createToken) { call in
      try call.requireSession()
      return try await create(call.input, for: call.user)
    }
    routes.perform(AccountRoutes.revokeToken) { call in
      try call.requireSession()
      try await context.db.affectRow(
        "DELETE FROM personal_token WHERE id = \(call.path) AND account_id = \(call.user)",
        orNotFound: .noSuchToken
      )
    }
    routes.perform(AccountRoutes.revokeOwnToken) { call in
      try await context.db.execute(
        "DELETE FROM personal_token WHERE id = \(call.caller?.token.orNotFound(.noSuchToken))"
      )
    }
  }

  static func all(of user: User.ID, in db: some SQLRunner) async throws -> [PersonalToken] {
    try await db.rows(
      """
      SELECT \(columns) FROM personal_token WHERE account_id = \(user) ORDER BY created_at DESC, id
      """
    )
  }

  private func create(
    _ request: PersonalTokenRequest,
    for user: User.ID
  ) async throws -> PersonalToken {
    let name = try FieldRules.line(request.name, field: "name")
    let now = context.clock.now
    guard request.expiresAt ?? .distantFuture > now else {
      throw Problem.invalid("expiresAt", "must be in the future", .timeInPast)
    }
    guard try await Self.all(of: user, in: context.db).count < Self.mostPerUser else {
      throw Problem(409, "too-many", .tooManyTokens(limit: Self.mostPerUser))
    }
    let secret = Self.prefix + SecureRandom.token()
    var token: PersonalToken = try await context.db.one(
      """
      INSERT INTO personal_token (id, account_id, hash, name, scope, created_at, expires_at)
      VALUES (\(PersonalToken.ID()), \(user), \(secret.tokenHash), \(name),
        \(request.scope ?? .full), \(now), \(request.expiresAt))
      RETURNING \(Self.columns)
      """
    )
    token.token = secret
    return token
  }
}

extension TokenScope: SQLValue {}
