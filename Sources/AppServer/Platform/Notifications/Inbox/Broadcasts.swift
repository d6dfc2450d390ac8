import API
import Accounts
import Database
import Foundation
import Runtime
import Service

/// The administrator's message to everyone, and to the devices on which nobody is signed in.
struct Broadcasts: Sendable {
  private static let kind = NotificationKind("broadcast", title: LocalizedText(en: "Announcements", it: "Annunci"))

  let context: Context
  let outbox: Outbox

  func register(in routes: Router) {
    outbox.declare(Self.kind)
    routes.on(NotificationRoutes.broadcast) { try await send($0.input) }
  }

  private func send(_ request: BroadcastRequest) async throws -> Broadcast {
    let title = try LocalizedText(
      en: FieldRules.line(request.title, field: "title", limit: 200),
      it: FieldRules.line(request.italianTitle ?? request.title, field: "italianTitle", limit: 200))
    let body = try LocalizedText(
      en: request.body.checked("body", length: 1...2000),
      it: (request.italianBody ?? request.body).checked("italianBody", length: 1...2000))
    let path = try (request.path ?? "/inbox").checkedAsAppPath("path")
    let id = Identifier<Broadcast>()
    return try await context.db.transaction { tx in
      let users: [User.ID] = try await tx.rows("SELECT id FROM account")
      let added = try await outbox.add(
        users.map {
          NewNotification(user: $0, kind: Self.kind, title: title, body: body, path: path, subjectID: id.description)
        }, in: tx)
      var devices: [Destination.Key] = []
      for language in Language.knownCases {
        devices += try await tx.rows(
          """
          WITH shared AS (
            INSERT INTO notification (id, kind, title, body, path, in_inbox, created_at)
            VALUES (\(UUID()), \(Self.kind.name), \(title[language]), \(body[language]), \(path), false, \(context.clock.now)) RETURNING id)
          INSERT INTO delivery (notification_id, device_id, lane)
          SELECT shared.id, push_device.id, transport FROM shared, push_device WHERE session_id IS NULL AND language = \(language)
          RETURNING destination, lane
          """, as: Destination.Key.self)
      }
      try await DeliveryRun.start(for: devices, in: tx)
      return Broadcast(id: id, users: added.count { $0 != nil }, anonymousDevices: devices.count)
    }
  }
}

extension String {
  /// A link from outside may lead only into the app: browsers read `//host` and `/\host` as another site.
  func checkedAsAppPath(_ field: String) throws -> String {
    guard utf8.count <= 500, hasPrefix("/"), !hasPrefix("//"),
      utf8.allSatisfy({ (33...126).contains($0) && $0 != UInt8(ascii: "\\") })
    else { throw Problem.invalid(field, "must be a path within the app, such as /inbox") }
    return self
  }
}
