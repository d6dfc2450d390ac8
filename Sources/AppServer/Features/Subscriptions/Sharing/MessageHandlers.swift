import API
import Accounts
import Database
import Foundation
import Ledger
import Notifications
import Runtime
import Service

/// The members' thread on a subscription.
struct MessageHandlers: Sendable {
  private struct Stored: Decodable {
    let authorID: User.ID?
    let message: SubscriptionMessage
  }

  let context: Context
  let outbox: Outbox
  let throttle: Throttle
  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(SubscriptionMessageRoutes.list) { call in
      let record = try await SubscriptionRecord.visible(call.path, to: call.user, in: db)
      let page = try call.page
      let after = try page.afterCursor(
        SortKey<Date, SubscriptionMessage.ID>.self,
        by: "created_at, id"
      )
      let rows: [Stored] = try await db.rows(
        """
        SELECT id, author_id, NULL AS author, text, created_at
        FROM subscription_message
        WHERE subscription_id = \(record.id) AND \(after)
        ORDER BY created_at DESC, id DESC LIMIT \(page.rowsToFetch)
        """
      )
      let people = try await db.people(rows.compactMap(\.authorID))
      return try page.page(rows, key: { SortKey($0.message.createdAt, $0.message.id) }) { row in
        var message = row.message
        message.author = row.authorID.flatMap { people[$0] }
        return message
      }
    }
    routes.on(SubscriptionMessageRoutes.post) { call in
      let text = try call.input.text.checked("text", length: 1...2000)
      try await throttle.spend(.messages, of: call.user)
      return try await db.transaction { tx in
        try await post(
          text,
          on: .visible(call.path, to: call.user, in: tx),
          by: Friend(tx.user(call.user)),
          in: tx
        )
      }
    }
    routes.perform(SubscriptionMessageRoutes.delete) { call in
      try await db.affectRow(
        """
        DELETE FROM subscription_message AS message
        USING subscription
        WHERE message.id = \(call.path)
          AND subscription.id = subscription_id
          AND \(call.user) IN (author_id, owner_id)
        """,
        orNotFound: .noSuchMessage
      )
    }
  }

  private func post(
    _ text: String,
    on record: SubscriptionRecord,
    by author: Friend,
    in tx: Transaction
  ) async throws -> SubscriptionMessage {
    let message = SubscriptionMessage(
      id: .init(),
      author: author,
      text: text,
      createdAt: context.clock.now
    )
    try await tx.execute(
      """
      INSERT INTO subscription_message (id, subscription_id, author_id, text, created_at)
      VALUES (\(message.id), \(record.id), \(author.id), \(text), \(message.createdAt))
      """
    )
    let others = record.participants.map(\.userId).filter { $0 != author.id }
    try await outbox.add(others.map { .message(text, from: author, on: record, to: $0) }, in: tx)
    try await tx.publish("subscription-message", to: others.map(\.topic))
    return message
  }
}
