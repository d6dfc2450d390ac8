import API
import Accounts
import Database
import Households
import Service

extension Friend {
  public init(_ user: User) {
    self.init(
      id: user.id,
      name: "\(user.firstName) \(user.lastName)",
      email: user.email,
      avatarUrl: user.avatarUrl
    )
  }

  init(guest id: User.ID, name: String) {
    self.init(id: id, name: name, email: "")
    isGuest = true
  }
}

extension Sequence<Friend> {
  var sortedByName: [Friend] {
    sorted { ($0.name.lowercased(), $0.email) < ($1.name.lowercased(), $1.email) }
  }
}

private struct GuestRow: Decodable {
  let id: User.ID
  let name: String
}

extension SQLRunner {
  /// With their addresses, so only for those who have dealings with them.
  public func people(_ ids: [User.ID]) async throws -> [User.ID: Friend] {
    var people = try await users(ids).mapValues(Friend.init)
    for guest in try await guests(where: "id = ANY(\(ids))") { people[guest.id] = guest }
    return people
  }

  public func friends(of user: User.ID) async throws -> [Friend] {
    try await users(rows("SELECT friend_id FROM friendship WHERE user_id = \(user)")).values.map(
      Friend.init
    )
    .sortedByName
  }

  /// The accounts that the user may share costs with: friends and housemates.
  public func acquaintances(of user: User.ID) async throws -> [User.ID] {
    try await rows(
      """
      SELECT friend_id FROM friendship WHERE user_id = \(user)
      UNION \(Households.housemates(of: "\(user)"))
      EXCEPT SELECT \(user)
      """
    )
  }

  func guests(of user: User.ID) async throws -> [Friend] {
    try await guests(where: "owner_id = \(user) AND NOT is_removed")
  }

  func guest(_ id: User.ID, of user: User.ID) async throws -> Friend {
    try await guests(of: user).first { $0.id == id }.orNotFound(.noSuchGuest)
  }

  func guests(where condition: SQL) async throws -> [Friend] {
    try await rows("SELECT id, name FROM ledger_guest WHERE \(condition)", as: GuestRow.self)
      .map { Friend(guest: $0.id, name: $0.name) }.sortedByName
  }

  public func befriend(_ one: User.ID, _ other: User.ID) async throws {
    try await execute(
      """
      INSERT INTO friendship (user_id, friend_id) VALUES (\(one), \(other)), (\(other), \(one))
      ON CONFLICT DO NOTHING
      """
    )
    try await execute(
      """
      DELETE FROM friend_request USING account
      WHERE account.email = friend_request.email
        AND (sender_id, account.id) IN ((\(one), \(other)), (\(other), \(one)))
      """
    )
  }
}
