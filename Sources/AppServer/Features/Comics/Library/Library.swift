import API
import Accounts
import Database
import Runtime
import Service

/// The catalogue and the users' own series, as each user sees them.
struct Library: Sendable {
  let context: Context
  let queue: SyncQueue
  var db: Database { context.db }

  func view(for user: User.ID) async throws -> LibraryView {
    LibraryView(
      user: user,
      today: Day(context.clock.now, in: try await db.user(user).zone),
      queue: queue,
      db: db
    )
  }
}
