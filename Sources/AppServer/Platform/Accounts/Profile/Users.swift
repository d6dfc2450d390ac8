import API
import Database
import Foundation
import Mail

extension User {
  static var columns: SQL {
    """
    id, email, email_verified_at IS NOT NULL AS email_verified, first_name, last_name, username,
    language, region, time_zone, home_currency, is_admin,
    disabled_at IS NOT NULL AS is_disabled,
      password_hash IS NOT NULL AS has_password,
    created_at, hidden_modules, start_page, \(PublicProfile.avatarURL) AS avatar_url
    """
  }

  public var zone: TimeZone { TimeZone(identifier: timeZone) ?? .gmt }
}

extension Feature: SQLValue {}
extension StartPage: SQLValue {}

extension PublicProfile {
  /// The avatar's address as an expression, for a statement that joins `account`.
  public static var avatarURL: SQL { "\(RouteInfo.prefix + "/media/") || avatar_id" }
}

extension SQLRunner {
  /// Throws a 404 if the account is gone.
  public func user(_ id: User.ID) async throws -> User {
    guard let user = try await users([id])[id] else { throw Problem.notFound(.noSuchUser) }
    return user
  }

  public func users(_ ids: [User.ID]) async throws -> [User.ID: User] {
    let found: [User] = try await rows("SELECT \(User.columns) FROM account WHERE id = ANY(\(ids))")
    return Dictionary(uniqueKeysWithValues: found.map { ($0.id, $0) })
  }

  /// With their names, for people who live together.
  public func namedProfiles(_ ids: [User.ID]) async throws -> [User.ID: PublicProfile] {
    try await users(ids).mapValues { user in
      var profile = PublicProfile(id: user.id, username: user.username, avatarUrl: user.avatarUrl)
      profile.name = "\(user.firstName) \(user.lastName)"
      return profile
    }
  }

  func user(email: EmailAddress?) async throws -> User? {
    try await first("SELECT \(User.columns) FROM account WHERE email = \(email)")
  }
}

extension Problem {
  static let emailTaken = Problem(409, "email-taken", .emailTaken, field: "email")
}
