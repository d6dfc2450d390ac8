import API
import Database
import Foundation
import MagpieClient
import PlatformAssembly

/// Someone who is signed in. The client refreshes its tokens when a test moves the clock; `token`
/// stays as it was.
public struct TestUser: Sendable {
  public static let password = "a long test password"

  public let session: Session
  public let client: MagpieClient

  public var id: User.ID { session.user.id }
  public var email: String { session.user.email }
  public var token: String { session.accessToken }

  /// The newest page of the inbox.
  public func inbox() async throws -> [InboxItem] {
    try await client.call(NotificationRoutes.list, InboxQuery(limit: PageQuery.maximumLimit)).items
  }
}

extension Registration {
  /// A valid form with an address that nobody has.
  public static func sample(email: String? = nil) -> Registration {
    Registration(
      firstName: "Test",
      lastName: "User",
      email: email ?? "user-\(UUID().uuidString.prefix(8).lowercased())@example.com",
      password: TestUser.password,
      acceptTerms: true
    )
  }
}

extension ReachableService {
  public func signUp(
    email: String? = nil,
    language: Language? = nil,
    timeZone: String? = nil
  ) async throws -> TestUser {
    var form = Registration.sample(email: email)
    (form.language, form.timeZone) = (language, timeZone)
    return try await user(client().call(AuthRoutes.register, form))
  }

  public func logIn(_ email: String, password: String = TestUser.password) async throws -> TestUser
  {
    try await user(client().call(AuthRoutes.login, Login(email: email, password: password)))
  }

  public func user(_ session: Session) -> TestUser {
    TestUser(
      session: session,
      client: client(
        Credentials(accessToken: session.accessToken, refreshToken: session.refreshToken)
      )
    )
  }
}

extension TestStack {
  /// Works in every registration mode.
  public func signUpAdmin() async throws -> TestUser {
    let form = Registration.sample()
    _ = try await application.platform.accounts.registrar.create(
      email: form.email,
      password: form.password,
      firstName: "Test",
      lastName: "Admin",
      isAdmin: true
    )
    return try await logIn(form.email)
  }

  /// Many accounts at once, without passwords.
  public func addUsers(count: Int) async throws -> [User.ID] {
    try await db.rows(
      """
      INSERT INTO account (email, first_name, last_name, username)
      SELECT name || '@example.com', 'Test', 'User', name
      FROM (SELECT left(md5(random()::text), 20) AS name FROM generate_series(1, \(count))) AS names
      RETURNING id
      """
    )
  }
}
