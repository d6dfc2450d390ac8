import API
import Database
import Foundation
import Runtime
import Service

struct Inbox: Sendable {
  static let columns: SQL =
    "id, kind, title, body, path, subject_id, created_at, read_at, withdrawn_at, attachment"
  private static let unread: SQL = "read_at IS NULL AND withdrawn_at IS NULL"

  let context: Context

  /// The event carries nothing: a client that missed one is put right by the next look at the
  /// inbox.
  static func announceChange(to users: [User.ID], in db: some SQLRunner) async throws {
    try await db.publish("inbox", to: Set(users).map(\.topic))
  }

  func addRoutes(to routes: Router) {
    routes.on(NotificationRoutes.list) { call in
      try await list(call.input, of: call.user, page: call.page)
    }
    routes.on(NotificationRoutes.events) { call in EventStream(topics: [try call.user.topic]) }
    routes.on(NotificationRoutes.summary) { call in
      try await InboxSummary(
        unread: context.db.one(
          """
          SELECT count(*) FROM notification
          WHERE account_id = \(call.user) AND in_inbox AND \(Self.unread)
          """
        )
      )
    }
    routes.on(NotificationRoutes.mark) { call in
      let change: SQL =
        call.input.read ? "read_at = coalesce(read_at, \(context.clock.now))" : "read_at = NULL"
      return try await update(call.path, of: call.user, setting: change)
    }
    // The row stays, because its dedupe key must still hold.
    routes.perform(NotificationRoutes.delete) { call in
      _ = try await update(call.path, of: call.user, setting: "in_inbox = false")
    }
    routes.perform(NotificationRoutes.markAllRead) { call in
      try await context.db.execute(
        """
        UPDATE notification SET read_at = \(context.clock.now)
        WHERE account_id = \(call.user) AND read_at IS NULL
        """
      )
      try await Self.announceChange(to: [call.user], in: context.db)
    }
  }

  private func list(
    _ query: InboxQuery,
    of user: User.ID,
    page: PageRequest
  ) async throws -> Page<InboxItem> {
    var conditions: [SQL] = ["account_id = \(user)", "in_inbox"]
    if let unread = query.unread { conditions.append("(\(Self.unread)) = \(unread)") }
    if let kind = query.kind { conditions.append("kind = \(kind)") }
    conditions.append(try page.afterCursor(SortKey<Date, InboxItem.ID>.self, by: "created_at, id"))
    let items: [InboxItem] = try await context.db.rows(
      """
      SELECT \(Self.columns) FROM notification WHERE \(conditions.joined(separator: " AND "))
      ORDER BY created_at DESC, id DESC LIMIT \(page.rowsToFetch)
      """
    )
    return try page.page(items) { SortKey($0.createdAt, $0.id) }
  }

  private func update(
    _ id: InboxItem.ID,
    of user: User.ID,
    setting change: SQL
  ) async throws -> InboxItem {
    let item = try await context.db.first(
      """
      UPDATE notification SET \(change) WHERE id = \(id) AND account_id = \(user) AND in_inbox
      RETURNING \(Self.columns)
      """,
      as: InboxItem.self
    ).orNotFound(.noSuchNotification)
    try await Self.announceChange(to: [user], in: context.db)
    return item
  }
}
