import API
import Accounts
import Crypto
import Database
import Foundation
import Localization
import Notifications
import Runtime
import Service

/// Inviting, joining and leaving.
public struct Membership: Sendable {
  static let joined = NotificationKind(
    "household",
    title: LocalizedText("Someone joins your household")
  )
  private static let mostInvitations = 20

  let households: Households

  private var context: Context { households.context }

  func addRoutes(to routes: Router) {
    routes.on(MemberRoutes.get) { call in try await members(around: call.user) }
    routes.on(MemberRoutes.invite) { call in
      try await invite(by: call.user, through: "/household/join")
    }
    routes.perform(MemberRoutes.revoke) { call in try await revoke(call.path, by: call.user) }
    routes.on(MemberRoutes.preview) { call in try await invitation(code: call.input.code) }
    routes.perform(MemberRoutes.remove) { call in try await remove(call.path, by: call.user) }
    routes.on(MemberRoutes.join) { call in
      try await join(call.user, with: call.input.code)
      return try await members(around: call.user)
    }
  }

  public func members(around user: User.ID) async throws -> HouseholdMembers {
    try await context.db.transaction { tx in
      let id = try await households.household(of: user, locked: false, in: tx)
      let members = try await Households.members(of: id, in: tx)
      let profiles = try await tx.namedProfiles(members)
      return try await HouseholdMembers(
        members: members.compactMap { profiles[$0] },
        invitations: invitations(where: "household_id = \(id)", in: tx)
      )
    }
  }

  public func invitation(code: String) async throws -> HouseholdInvitation {
    try await invitations(where: "code_hash = \(code.tokenHash)", in: context.db).first
      .orNotFound(.noOpenInvitation)
  }

  /// `screen` is where the link leads in the web app.
  public func invite(by user: User.ID, through screen: String) async throws -> HouseholdInvitation {
    try await change(by: user) { id, tx in
      guard
        try await invitations(where: "household_id = \(id)", in: tx).count < Self.mostInvitations
      else {
        throw Problem(409, "full", .tooManyInvitations(limit: Self.mostInvitations))
      }
      let code = SecureRandom.token()
      let invitation = HouseholdInvitation(
        id: HouseholdInvitation.ID(),
        url: "\(context.settings.publicURL)\(screen)?code=\(code)",
        invitedBy: try await tx.user(user).username,
        expiresAt: context.clock.now + .days(7)
      )
      try await tx.execute(
        """
        INSERT INTO household_invitation (id, household_id, invited_by, code_hash, expires_at)
        VALUES (\(invitation.id), \(id), \(user), \(code.tokenHash), \(invitation.expiresAt))
        """
      )
      return invitation
    }
  }

  public func revoke(_ invitation: HouseholdInvitation.ID, by user: User.ID) async throws {
    let removed = try await change(by: user) { id, tx in
      try await tx.execute(
        "DELETE FROM household_invitation WHERE id = \(invitation) AND household_id = \(id)"
      )
    }
    guard removed == 1 else { throw Problem.notFound(.noSuchInvitation) }
  }

  public func join(_ user: User.ID, with code: String) async throws {
    let now = context.clock.now
    try await change(by: user) { old, tx in
      let new: Households.ID = try await tx.first(
        """
        DELETE FROM household_invitation WHERE code_hash = \(code.tokenHash) AND expires_at > \(now)
        RETURNING household_id
        """
      ).orNotFound(.noOpenInvitation)
      guard new != old else {
        throw Problem(409, "already-member", .alreadyMember)
      }
      try await tx.execute("DELETE FROM household_invitation WHERE invited_by = \(user)")
      try await tx.execute(
        """
        UPDATE household_member SET household_id = \(new), joined_at = \(now)
        WHERE user_id = \(user)
        """
      )
      try await announceChange(of: households.household(of: user, locked: true, in: tx), in: tx)
      if try await Households.members(of: old, in: tx).isEmpty {
        for part in households.belongings.all {
          try await part.bringAlong(from: old, with: user, in: tx)
        }
        try await tx.execute("DELETE FROM household WHERE id = \(old)")
      }
      try await welcome(tx.user(user), to: new, in: tx)
    }
  }

  public func remove(_ member: User.ID, by user: User.ID) async throws {
    try await change(by: user) { id, tx in
      let members = try await Households.members(of: id, in: tx)
      guard members.contains(member) else { throw Problem.notFound(.noSuchMember) }
      guard members.count > 1 else {
        throw Problem(409, "alone", .aloneInHousehold)
      }
      guard member == user || members.first == user else {
        throw Problem(403, "not-allowed", .seniorMemberOnly)
      }
      try await tx.execute("DELETE FROM household_invitation WHERE invited_by = \(member)")
      try await households.found(for: member, in: tx)
    }
  }

  private func change<Value>(
    by user: User.ID,
    _ work: (Households.ID, Transaction) async throws -> Value
  ) async throws -> Value {
    try await context.db.transaction { tx in
      let id = try await households.household(of: user, locked: true, in: tx)
      try await announceChange(of: id, in: tx)
      return try await work(id, tx)
    }
  }

  /// Clients of the first release listen for `pantry`.
  private func announceChange(of id: Households.ID, in tx: Transaction) async throws {
    let topics = try await Households.members(of: id, in: tx).map(\.topic)
    for event in ["household", "pantry"] { try await tx.publish(event, to: topics) }
  }

  private func welcome(_ user: User, to id: Households.ID, in tx: Transaction) async throws {
    let title = LocalizedText("{person} joined your household", ["person": user.username])
    let body = LocalizedText("They now see what the household shares.")
    let others = try await Households.members(of: id, in: tx).filter { $0 != user.id }
    try await households.outbox.add(
      others.map {
        NewNotification(user: $0, kind: Self.joined, title: title, body: body, path: "/household")
      },
      in: tx
    )
  }

  private func invitations(
    where condition: SQL,
    in db: some SQLRunner
  ) async throws -> [HouseholdInvitation] {
    try await db.rows(
      """
      SELECT household_invitation.id, username AS invited_by, expires_at, NULL AS url
      FROM household_invitation JOIN account ON account.id = invited_by
      WHERE \(condition) AND expires_at > \(context.clock.now) ORDER BY expires_at
      """
    )
  }
}
