import API
import Accounts
import Crypto
import Database
import Foundation
import Notifications
import Runtime
import Service

/// Inviting, joining and leaving.
struct Membership: Sendable {
  static let joined = NotificationKind(
    "household", title: LocalizedText(en: "Someone joins your household", it: "Qualcuno entra nella tua casa"),
    feature: .pantry)

  let households: Households
  let outbox: Outbox

  func addRoutes(to routes: Router) {
    routes.on(HouseholdRoutes.get) { try await household(of: $0.user) }
    routes.on(HouseholdRoutes.update) { call in
      let days = try call.input.warningDays?.checked("warningDays", in: 0...365)
      try await households.change(for: call.user) {
        try await $0.tx.execute(
          "UPDATE household_member SET warning_days = coalesce(\(days), warning_days) WHERE user_id = \($0.user.id)")
      }
      return try await household(of: call.user)
    }
    routes.on(HouseholdRoutes.invite) { try await households.change(for: $0.user, invite) }
    routes.perform(HouseholdRoutes.revoke) { call in
      let removed = try await households.change(for: call.user) {
        try await $0.tx.execute("DELETE FROM household_invitation WHERE id = \(call.path) AND household_id = \($0.id)")
      }
      guard removed == 1 else { throw Problem.notFound("invitation") }
    }
    routes.on(HouseholdRoutes.preview) { call in
      try await invitations(where: "code_hash = \(call.input.code.tokenHash)", in: households.context.db).first
        .orNotFound("invitation; ask for a new link")
    }
    routes.on(HouseholdRoutes.join) { call in
      try await households.change(for: call.user) { try await join(with: call.input.code, from: $0) }
      return try await household(of: call.user)
    }
    routes.perform(HouseholdRoutes.remove) { call in
      try await households.change(for: call.user) { try await remove(call.path, from: $0) }
    }
  }

  private func household(of user: User.ID) async throws -> Household {
    try await households.read(for: user) { home in
      let members = try await home.members()
      let profiles = try await home.tx.publicProfiles(members)
      return try await Household(
        members: members.compactMap { profiles[$0] },
        invitations: invitations(where: "household_id = \(home.id)", in: home.tx), warningDays: home.warningDays)
    }
  }

  private func invitations(where condition: SQL, in db: some SQLRunner) async throws -> [HouseholdInvitation] {
    try await db.rows(
      """
      SELECT household_invitation.id, username AS invited_by, expires_at
      FROM household_invitation JOIN account ON account.id = invited_by
      WHERE \(condition) AND expires_at > \(households.context.clock.now) ORDER BY expires_at
      """)
  }

  private func invite(to home: Home) async throws -> HouseholdInvitation {
    try await home.ensureRoom(in: "household_invitation", limit: 20, "open invitations")
    let code = SecureRandom.token()
    let invitation = HouseholdInvitation(
      id: HouseholdInvitation.ID(), url: "\(households.context.settings.publicURL)/pantry/join?code=\(code)",
      invitedBy: home.user.username, expiresAt: home.now + 7 * 86400)
    try await home.tx.execute(
      """
      INSERT INTO household_invitation
      VALUES (\(invitation.id), \(home.id), \(home.user.id), \(code.tokenHash), \(invitation.expiresAt))
      """)
    return invitation
  }

  private func join(with code: String, from old: Home) async throws {
    let (tx, user) = (old.tx, old.user)
    let target: Home.ID = try await tx.first(
      "DELETE FROM household_invitation WHERE code_hash = \(code.tokenHash) AND expires_at > \(old.now) RETURNING household_id"
    ).orNotFound("invitation; ask for a new link")
    guard target != old.id else { throw Problem(409, "already-member", "You are in this household already.") }
    let belongings = try await old.members().count == 1 ? PortablePantry(of: old) : nil
    try await tx.execute("DELETE FROM household_invitation WHERE invited_by = \(user.id)")
    try await tx.execute(
      "UPDATE household_member SET household_id = \(target), joined_at = \(old.now) WHERE user_id = \(user.id)")
    try await households.change(for: user.id, in: tx) { new in
      if let belongings {
        try await tx.execute(
          "UPDATE pantry_applied SET household_id = \(target) WHERE household_id = \(old.id) AND key NOT IN (SELECT key FROM pantry_applied WHERE household_id = \(target))"
        )
        try await tx.execute("DELETE FROM household WHERE id = \(old.id)")
        try await belongings.add(to: new)
      }
      let title = LocalizedText(
        en: "\(user.username) joined your household", it: "\(user.username) ora fa parte della tua casa")
      let body = LocalizedText(
        en: "You now share pantries and the shopping list.", it: "Ora condividete le dispense e la lista della spesa.")
      try await outbox.add(
        new.members().filter { $0 != user.id }.map {
          NewNotification(user: $0, kind: Self.joined, title: title, body: body, path: "/pantry/household")
        }, in: tx)
    }
  }

  private func remove(_ member: User.ID, from home: Home) async throws {
    let members = try await home.members()
    guard members.contains(member) else { throw Problem.notFound("member") }
    guard members.count > 1 else { throw Problem(409, "alone", "There is nobody else in this household.") }
    guard member == home.user.id || members.first == home.user.id else {
      throw Problem(403, "not-allowed", "Only the member who has been there longest may remove others.")
    }
    try await home.tx.execute("DELETE FROM household_invitation WHERE invited_by = \(member)")
    try await households.found(for: home.tx.user(member), in: home.tx)
  }
}
