import API
import Accounts
import Foundation
import Localization
import Notifications
import PlatformAssembly
import Runtime
import TestStack
import TestSupport
import Testing

@Suite struct InboxTests {
  @Test func eachUserReadsTheirOwnLanguage() async throws {
    try await TestStack.run { stack in
      let users = try await [stack.signUp(), stack.signUp(language: .it)]
      let text = LocalizedText("Price drop: {name}", ["name": "Ket\0tle"])
      let ids = try await stack.notify(
        users.map {
          NewNotification(
            user: $0.id,
            kind: .news,
            title: text,
            body: text,
            path: "/p/1",
            subjectID: "1"
          )
        }
      )
      #expect(try await users[0].inbox().map(\.title) == ["Price drop: Kettle"])
      let item = try #require(await users[1].inbox().first)
      #expect(
        [item.kind, item.body, item.path, item.subjectId] == [
          "news", "Prezzo in calo: Kettle", "/p/1", "1",
        ]
      )
      #expect(item.id == ids[1])
    }
  }

  @Test func aNotificationExistsOnlyIfItsTransactionCommits() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      await #expect(throws: CancellationError.self) {
        try await stack.db.transaction { tx in
          try await stack.application.platform.outbox.add([.news(for: user.id)], in: tx)
          throw CancellationError()
        }
      }
      #expect(try await user.inbox().isEmpty)
    }
  }

  @Test func aDedupeKeyHoldsEvenAfterDeletion() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      let ids = try await stack.notify([
        .news(for: user.id, key: "a"), .news(for: user.id, key: "a"), .news(for: User.ID()),
      ])
      try await user.client.call(NotificationRoutes.delete, #require(ids.compactMap { $0 }.first))
      #expect(ids.count { $0 != nil } == 1)
      #expect(try await stack.notify([.news(for: user.id, key: "a")]) == [nil])
      #expect(try await user.inbox().isEmpty)
    }
  }

  @Test func tenThousandRecipientsAreOneCall() async throws {
    try await TestStack.run(startingAt: Date(rfc3339: "2027-01-10T12:00:00Z")) { stack in
      let users = try await stack.addUsers(count: 10000)
      // Digests, so that the messages stay queued and nothing is sent.
      try await stack.db.execute(
        """
        INSERT INTO channel (account_id, kind, digest, created_at) SELECT id, 'webhook', true, now()
        FROM account
        """
      )
      let ids = try await stack.notify(users.map { .news(for: $0) })
      #expect(Set(ids.compactMap { $0 }).count == 10000)
      #expect(
        try await stack.db.one("SELECT count(DISTINCT account_id) FROM notification") == 10000
      )
      #expect(try await stack.waitingDeliveries == 10000)
    }
  }

  @Test func pagesMarksAndCounts() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      let ids = try await stack.notify((1...7).map { .news(for: user.id, "\($0)") }).compactMap {
        $0
      }
      var seen: [InboxItem.ID] = []
      for try await item in user.client.items(NotificationRoutes.list, InboxQuery(limit: 3)) {
        seen.append(item.id)
      }
      #expect(seen.count == 7 && Set(seen) == Set(ids))

      #expect(
        try await user.client.call(NotificationRoutes.mark, ids[0], InboxItemUpdate(read: true))
          .readAt != nil
      )
      try await stack.db.transaction {
        try await stack.application.platform.outbox.withdraw([ids[1]], in: $0)
      }
      #expect(try await user.inbox().filter { $0.withdrawnAt != nil }.map(\.id) == [ids[1]])
      #expect(
        try await user.client.call(NotificationRoutes.list, InboxQuery(unread: true)).items.count
          == 5
      )
      try await user.client.call(NotificationRoutes.markAllRead)
      #expect(try await user.client.call(NotificationRoutes.summary).unread == 0)
      try await user.client.call(NotificationRoutes.mark, ids[2], InboxItemUpdate(read: false))
      #expect(try await user.client.call(NotificationRoutes.summary).unread == 1)
    }
  }

  @Test func anOpenAppHearsOfANewNotification() async throws {
    try await TestStack.run { stack in
      let user = try await stack.signUp()
      let events = try await user.client.events(NotificationRoutes.events)
      try await stack.notify(user)
      #expect(
        try await withDeadline(.seconds(60)) { try await events.first { _ in true }?.name }
          == "inbox"
      )
    }
  }
}
