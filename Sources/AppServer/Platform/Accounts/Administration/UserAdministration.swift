import API
import Database
import Foundation
import Runtime
import Service

struct UserAdministration: Sendable {
  let context: Context
  let recovery: PasswordRecovery
  let transfer: AccountTransfer

  func addRoutes(to routes: Router) {
    routes.on(UserAdminRoutes.users) { call in try await search(call.input.q, page: call.page) }
    routes.on(UserAdminRoutes.update) { call in
      try await update(otherUser(in: call), with: call.input)
    }
    routes.perform(UserAdminRoutes.delete) { call in try await transfer.delete(otherUser(in: call))
    }
    routes.on(UserAdminRoutes.resetLink) { call in
      try await ResetLink(url: recovery.link(for: context.db.user(otherUser(in: call))))
    }
  }

  /// One's own account is changed with one's password, and nobody steps down as the last
  /// administrator by a slip.
  private func otherUser<Input>(in call: Call<User.ID, Input>) throws -> User.ID {
    try call.requireSession()
    guard try call.path != call.user else {
      throw Problem(409, "own-account", .ownAccount)
    }
    return call.path
  }

  private func search(_ text: String?, page: PageRequest) async throws -> Page<User> {
    let after = try page.afterCursor(SortKey<Date, User.ID>.self, by: "created_at, id")
    let users: [User] = try await context.db.rows(
      """
      SELECT \(User.columns) FROM account
      WHERE strpos(lower(concat_ws(' ', first_name, last_name, username, email)),
        lower(\(text ?? ""))) > 0
        AND \(after)
      ORDER BY created_at DESC, id DESC LIMIT \(page.rowsToFetch)
      """
    )
    return try page.page(users) { SortKey($0.createdAt, $0.id) }
  }

  private func update(_ id: User.ID, with change: UserAdminUpdate) async throws -> User {
    try await context.db.transaction { tx in
      try await tx.execute(
        """
        UPDATE account SET is_admin = coalesce(\(change.isAdmin), is_admin),
          disabled_at = CASE \(change.isDisabled) WHEN true THEN \(context.clock.now)
          WHEN false THEN NULL ELSE disabled_at END
        WHERE id = \(id)
        """
      )
      if change.isDisabled == true {
        try await tx.execute("DELETE FROM session WHERE account_id = \(id)")
      }
      return try await tx.user(id)
    }
  }
}
