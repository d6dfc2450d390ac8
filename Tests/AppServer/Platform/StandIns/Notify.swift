import API
import Accounts
import Localization
import Notifications
import PlatformAssembly
import TestStack

extension NotificationKind {
  static let news = NotificationKind("news", title: LocalizedText("Announcements"))
}

extension NewNotification {
  static func news(
    for user: User.ID,
    _ title: String = "Kettle",
    body: String = "Now 19,99 €",
    key: String? = nil
  ) -> NewNotification {
    NewNotification(
      user: user,
      kind: .news,
      title: LocalizedText(verbatim: title),
      body: LocalizedText(verbatim: body),
      path: "/things/1",
      dedupeKey: key
    )
  }
}

extension TestStack {
  /// Plays a module that has something to tell.
  @discardableResult
  func notify(_ notifications: [NewNotification]) async throws -> [InboxItem.ID?] {
    try await db.transaction { try await application.platform.outbox.add(notifications, in: $0) }
  }

  func notify(
    _ user: TestUser,
    _ title: String = "Kettle",
    body: String = "Now 19,99 €"
  ) async throws {
    try await notify([.news(for: user.id, title, body: body)])
    try await settle()
  }

  var waitingDeliveries: Int {
    get async throws { try await db.one("SELECT count(*) FROM delivery") }
  }

  /// Moves the clock, and lets the jobs that fall due run.
  func pass(hours: Double = 0, seconds: Double = 0) async throws {
    // A job that is still running would count its pause from the new time.
    try await settle()
    clock.advance(hours: hours, seconds: seconds)
    try await settle()
  }
}

extension TestUser {
  @discardableResult
  func addChannel(_ kind: Channel.Kind, _ target: ChannelTarget) async throws -> Channel {
    try await client.call(ChannelRoutes.create, ChannelRequest(kind: kind, target: target))
  }

  func channel(_ kind: Channel.Kind) async throws -> Channel {
    try await required(client.call(ChannelRoutes.list, PageQuery()).items.first { $0.kind == kind })
  }
}
