import API
import Database
import Households
import Service

/// The household under the pantry's own paths, with the one setting that is the pantry's.
struct HouseholdHandlers: Sendable {
  let households: PantryHouseholds

  func addRoutes(to routes: Router) {
    let membership = households.platformHouseholds.membership
    routes.on(HouseholdRoutes.get) { call in try await household(of: call.user) }
    routes.on(HouseholdRoutes.invite) { call in
      try await membership.invite(by: call.user, through: "/pantry/join")
    }
    routes.perform(HouseholdRoutes.revoke) { call in
      try await membership.revoke(call.path, by: call.user)
    }
    routes.on(HouseholdRoutes.preview) { call in
      try await membership.invitation(code: call.input.code)
    }
    routes.perform(HouseholdRoutes.remove) { call in
      try await membership.remove(call.path, by: call.user)
    }
    routes.on(HouseholdRoutes.join) { call in
      try await membership.join(call.user, with: call.input.code)
      return try await household(of: call.user)
    }
    routes.on(HouseholdRoutes.update) { call in
      let days = try call.input.warningDays?.checked("warningDays", in: 0...365)
      try await households.change(for: call.user) { household in
        try await household.tx.execute(
          """
          UPDATE household_member
          SET warning_days = coalesce(\(days), warning_days)
          WHERE user_id = \(household.user.id)
          """
        )
      }
      return try await household(of: call.user)
    }
  }

  private func household(of user: User.ID) async throws -> Household {
    let people = try await households.platformHouseholds.membership.members(around: user)
    let warningDays = try await households.read(for: user) { household in household.warningDays }
    return Household(
      members: people.members,
      invitations: people.invitations,
      warningDays: warningDays
    )
  }
}
