import API
import Accounts
import Database
import Foundation
import Mail
import Notifications
import Runtime
import Service

/// Friends, and the requests that make them. A request goes to an address, so it never tells who
/// has an account.
struct Friends: Sendable {
  let ledger: Ledger
  /// People know each other by address, so where it can be verified, an unverified one neither asks
  /// nor is asked.
  let needsProof: Bool
  private var db: Database { ledger.context.db }
  private var ownsAddress: SQL { needsProof ? "email_verified_at IS NOT NULL" : "true" }

  func addRoutes(to routes: Router) {
    routes.on(FriendRoutes.list) { call in try await call.page.slice(of: db.friends(of: call.user))
    }
    routes.on(FriendRoutes.requests) { call in
      let all = try await requests(of: call.user, in: db)
      guard let direction = call.input.direction else { return try call.page.slice(of: all) }
      return try call.page.slice(of: all.filter { $0.direction == direction })
    }
    routes.on(FriendRoutes.ask) { call in
      guard let address = EmailAddress(call.input.email) else {
        throw Problem.invalid("email", "must be an e-mail address", .invalidEmail)
      }
      try await ledger.throttle.spend(
        .friendRequests,
        of: call.user
      )
      return try await db.transaction { tx in
        try await ask(address, from: tx.user(call.user), in: tx)
      }
    }
    routes.on(FriendRoutes.accept) { call in
      try await db.transaction { tx in try await accept(call.path, as: call.user, in: tx) }
    }
    routes.perform(FriendRoutes.dismiss) { call in
      let request = try await requests(of: call.user, in: db).first { $0.id == call.path }
        .orNotFound(.noSuchRequest)
      try await db.execute("DELETE FROM friend_request WHERE id = \(request.id)")
    }
    routes.perform(FriendRoutes.remove) { call in
      let user = try call.user
      let friend = call.path
      try await db.transaction { tx in
        try await tx.affectRow(
          """
          DELETE FROM friendship
          WHERE (user_id, friend_id) IN ((\(user), \(friend)), (\(friend), \(user)))
          """,
          orNotFound: .noSuchFriend
        )
        for stopSharing in ledger.endsOfFriendship.all { try await stopSharing(user, friend, tx) }
      }
    }
  }

  private func requests(of user: User.ID, in db: some SQLRunner) async throws -> [FriendRequest] {
    try await db.rows(
      """
      SELECT id, 'sent' AS direction, email, NULL AS name, created_at FROM friend_request
      WHERE sender_id = \(user)
      UNION ALL
      SELECT request.id, 'received', sender.email, first_name || ' ' || last_name,
        request.created_at
      FROM friend_request AS request JOIN account AS sender ON sender.id = sender_id
      WHERE request.email = (SELECT email FROM account WHERE id = \(user) AND \(ownsAddress))
        AND sender_id <> \(user)
      ORDER BY created_at DESC, id
      """
    )
  }

  private func ask(
    _ address: EmailAddress,
    from sender: User,
    in tx: Transaction
  ) async throws -> FriendRequest {
    let email = address.description
    let now = ledger.context.clock.now
    guard sender.emailVerified || !needsProof else {
      throw Problem(403, "email-unverified", .emailUnverified)
    }
    guard email != sender.email else {
      throw Problem.invalid("email", "must not be your own address", .ownEmail)
    }
    guard try await !tx.friends(of: sender.id).contains(where: { $0.email == email }) else {
      throw Problem(409, "already-friends", .alreadyFriends, field: "email")
    }
    guard
      try await !requests(of: sender.id, in: tx).contains(where: { request in
        request.email == email && request.direction == .received
      })
    else {
      throw Problem(409, "already-asked", .askedByThem, field: "email")
    }
    let request = FriendRequest(id: .init(), direction: .sent, email: email, createdAt: now)
    guard
      try await tx.affectsRow(
        """
        INSERT INTO friend_request (id, sender_id, email, created_at)
        VALUES (\(request.id), \(sender.id), \(email), \(now))
        ON CONFLICT DO NOTHING
        """
      )
    else { throw Problem(409, "already-asked", .askedByYou, field: "email") }
    if let recipient: User.ID = try await tx.first(
      "SELECT id FROM account WHERE email = \(email) AND \(ownsAddress)"
    ) {
      try await ledger.outbox.add(
        [.asked(by: Friend(sender), recipient, today: Day(now, in: .gmt))],
        in: tx
      )
    }
    return request
  }

  private func accept(
    _ id: FriendRequest.ID,
    as user: User.ID,
    in tx: Transaction
  ) async throws -> Friend {
    let request = try await requests(of: user, in: tx).first { $0.id == id }.orNotFound(
      .noSuchRequest
    )
    guard request.direction == .received else {
      throw Problem(409, "own-request", .ownRequest)
    }
    let sender: User.ID = try await tx.first(
      "DELETE FROM friend_request WHERE id = \(id) RETURNING sender_id"
    )
    .orNotFound(.noSuchRequest)
    try await tx.befriend(user, sender)
    try await ledger.outbox.add([.accepted(by: Friend(tx.user(user)), sender)], in: tx)
    return Friend(try await tx.user(sender))
  }
}
