import API
import Database
import Foundation
import Runtime
import Service

/// Export, import and deletion, each made of the parts that the modules contribute.
struct AccountTransfer: Sendable {
  let context: Context
  let passwords: Passwords
  let throttle: Throttle
  let parts: ModuleList<any PersonalData>

  func addRoutes(to routes: Router) {
    routes.send(AccountRoutes.export) { call in
      try call.requireSession()
      try await throttle.spend(.exports, of: call.user)
      let filename = "magpie-\(Day(context.clock.now, in: .gmt)).json"
      let file = try await AccountFile(context: context, parts: parts.all).write(for: call.user)
      return LargeFile(file, contentType: "application/json", name: filename)
    }
    routes.receive(AccountRoutes.import) { call, file in
      try await throttle.spend(.accountImports, of: call.user)
      return try await AccountFile(context: context, parts: parts.all).restore(file, for: call.user)
    }
    routes.perform(AccountRoutes.delete) { call in
      try await passwords.confirm(call.input.currentPassword, for: call)
      try await delete(call.user)
      RefreshCookie.clear(in: call.reply)
    }
  }

  func delete(_ user: User.ID) async throws {
    try await context.db.transaction { tx in
      _ = try await tx.first(
        "SELECT id FROM account WHERE id = \(user) FOR UPDATE",
        as: User.ID.self
      ).orNotFound(.noSuchUser)
      // Features first, while the profile that they may want to read is whole.
      for part in parts.all.reversed() { try await part.erase(user, in: tx) }
      try await tx.execute("DELETE FROM account WHERE id = \(user)")
    }
  }
}
