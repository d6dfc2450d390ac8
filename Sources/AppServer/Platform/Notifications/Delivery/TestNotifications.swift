import API
import Accounts
import Database
import Foundation
import Localization
import Runtime
import Service

/// A test goes out at once, past quiet hours and digests, and its caller hears how it went.
struct TestNotifications: Sendable {
  private static let title = LocalizedText("Test from Magpie")
  private static let body = LocalizedText("Your notifications will arrive here.")

  let context: Context
  let sender: MessageSender
  let health: DestinationHealth
  let throttle: Throttle

  func addRoutes(to routes: Router) {
    routes.on(ChannelRoutes.test) { call in
      let kind = try await context.db.first(
        "SELECT kind FROM channel WHERE id = \(call.path) AND account_id = \(call.user)",
        as: Channel.Kind.self
      )
      .orNotFound(.noSuchChannel)
      let item = try await item(for: call.user)
      if kind == .inbox { return try await addToInbox(item, of: call.user) }
      let destinations = try await Destination.all(
        where: "channel_id = \(call.path) AND account_id = \(call.user)",
        in: context.db
      )
      guard !destinations.isEmpty else {
        let locale = try await context.db.user(call.user).locale
        let failure = LocalizedText("No device has allowed notifications.")
        return DeliveryReport(delivered: 0, failures: [failure.text(in: locale)])
      }
      return try await send(item, to: destinations, of: call.user)
    }
    routes.on(DeviceRoutes.test) { call in
      let device = try await Destination.all(
        where: "device_id = \(call.path) AND account_id = \(call.user)",
        in: context.db
      )
      .first.orNotFound(.noSuchDevice)
      return try await send(item(for: call.user), to: [device], of: call.user)
    }
  }

  private func item(for user: User.ID) async throws -> InboxItem {
    try await throttle.spend(.testNotifications, of: user)
    let locale = try await context.db.user(user).locale
    return InboxItem(
      id: .init(),
      kind: "test",
      title: Self.title.text(in: locale),
      body: Self.body.text(in: locale),
      path: "/inbox",
      createdAt: context.clock.now
    )
  }

  private func addToInbox(_ item: InboxItem, of user: User.ID) async throws -> DeliveryReport {
    try await context.db.execute(
      """
      INSERT INTO notification (id, account_id, kind, title, body, path, in_inbox, created_at)
      VALUES (\(item.id), \(user), \(item.kind), \(item.title), \(item.body), \(item.path), true,
        \(item.createdAt))
      """
    )
    try await Inbox.announceChange(to: [user], in: context.db)
    return DeliveryReport(delivered: 1, failures: [])
  }

  private func send(
    _ item: InboxItem,
    to destinations: [Destination],
    of user: User.ID
  ) async throws -> DeliveryReport {
    let message = OutgoingMessage(item, publicURL: context.settings.publicURL)
    let outcomes = try await withThrowingTaskGroup(of: DeliveryOutcome.self) { group in
      for destination in destinations {
        group.addTask {
          let outcome = try await sender.carry(message, to: destination)
          try await context.db.transaction { tx in
            try await health.record(outcome, at: destination, in: tx)
          }
          return outcome
        }
      }
      return try await group.reduce(into: []) { $0.append($1) }
    }
    // A test that works ends the wait of whatever had been failing.
    try await DeliveryRun.reconsider(for: user, in: context.db)
    let locale = try await context.db.user(user).locale
    return DeliveryReport(
      delivered: outcomes.count(where: \.isDelivered),
      failures: outcomes.compactMap { $0.failure?.text(in: locale) }
    )
  }
}
