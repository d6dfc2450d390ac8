import API
import Database
import Foundation
import Localization
import Media
import Service

struct ProfileEditor: Sendable {
  static let avatarShape = PictureShape.square(256)

  let context: Context
  let media: Media
  let throttle: Throttle

  func addRoutes(to routes: Router) {
    routes.on(AccountRoutes.me) { call in try await context.db.user(call.user) }
    routes.on(AccountRoutes.update) { call in
      try await update(call.user, with: call.input, in: context.db)
    }
    routes.on(AccountRoutes.setAvatar) { call in
      try await throttle.spend(.avatarUploads, of: call.user)
      let picture = try await media.scale(call.input.data, to: Self.avatarShape)
      try await context.db.transaction { tx in try await setAvatar(picture, of: call.user, in: tx) }
      return try await context.db.user(call.user)
    }
    routes.perform(AccountRoutes.removeAvatar) { call in
      try await context.db.transaction { tx in try await setAvatar(nil, of: call.user, in: tx) }
    }
  }

  @discardableResult
  func update(
    _ user: User.ID,
    with change: ProfileUpdate,
    in db: some SQLRunner
  ) async throws -> User {
    let hiddenModules = change.hiddenModules.map { Feature.knownCases.filter($0.contains) }
    do {
      return try await db.first(
        """
        UPDATE account SET
          first_name =
          coalesce(\(change.firstName.map { try FieldRules.line($0, field: "firstName") }),
          first_name),
          last_name = coalesce(\(change.lastName.map { try FieldRules.line($0, field: "lastName") }), last_name),
          username = coalesce(\(change.username.map(FieldRules.username)), username),
          language = coalesce(\(change.language?.checked()), language),
          region = CASE WHEN \(change.region != nil) THEN \(change.region?.value) ELSE region END,
          time_zone = coalesce(\(change.timeZone.map(FieldRules.timeZone)), time_zone),
          home_currency = coalesce(\(change.homeCurrency), home_currency),
          hidden_modules = coalesce(\(hiddenModules), hidden_modules),
          start_page = coalesce(\(change.startPage), start_page)
        WHERE id = \(user) RETURNING \(User.columns)
        """,
        as: User.self
      ).orNotFound(.noSuchUser)
    } catch let error as DatabaseError where error.isUniqueViolation {
      throw Problem(409, "username-taken", .usernameTaken, field: "username")
    }
  }

  func avatar(of user: User.ID, in tx: Transaction) async throws -> Picture.ID? {
    try await tx.first("SELECT avatar_id FROM account WHERE id = \(user) FOR NO KEY UPDATE")
  }

  func setAvatar(_ picture: ScaledPicture?, of user: User.ID, in tx: Transaction) async throws {
    try await media.remove(avatar(of: user, in: tx), in: tx)
    guard let picture else { return }
    let id = try await media.store(picture, in: tx)
    try await tx.execute("UPDATE account SET avatar_id = \(id) WHERE id = \(user)")
  }
}
