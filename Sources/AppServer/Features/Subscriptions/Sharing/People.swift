import API
import Accounts
import Database

extension Friend {
  init(_ user: User) {
    self.init(id: user.id, name: "\(user.firstName) \(user.lastName)", email: user.email, avatarUrl: user.avatarUrl)
  }
}

extension SQLRunner {
  /// With their addresses, so only for those who have dealings with them.
  func people(_ ids: [User.ID]) async throws -> [User.ID: Friend] { try await users(ids).mapValues(Friend.init) }

  func friends(of user: User.ID) async throws -> [Friend] {
    try await people(rows("SELECT friend_id FROM friendship WHERE user_id = \(user)")).values
      .sorted { ($0.name.lowercased(), $0.email) < ($1.name.lowercased(), $1.email) }
  }

  func befriend(_ one: User.ID, _ other: User.ID) async throws {
    try await execute("INSERT INTO friendship VALUES (\(one), \(other)), (\(other), \(one)) ON CONFLICT DO NOTHING")
    try await execute(
      """
      DELETE FROM friend_request USING account
      WHERE account.email = friend_request.email AND (sender_id, account.id) IN ((\(one), \(other)), (\(other), \(one)))
      """)
  }
}
