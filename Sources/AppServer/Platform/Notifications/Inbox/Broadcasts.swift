import API
import Accounts
import Database
import Foundation
import Localization
import Runtime
import Service

/// The administrator's message to everyone, and to the devices on which nobody is signed in.
struct Broadcasts: Sendable {
  private static let kind = NotificationKind(
    "broadcast",
    title: LocalizedText("Announcements")
  )

  let context: Context
  let outbox: Outbox

  func addRoutes(to routes: Router) {
    outbox.declare(Self.kind)
    routes.on(NotificationRoutes.broadcast) { call in try await send(call.input) }
  }

  private func send(_ request: BroadcastRequest) async throws -> Broadcast {
    let texts = try BroadcastTexts(request)
    let title = LocalizedText(writing: { texts.text(in: $0.language).title })
    let body = LocalizedText(writing: { texts.text(in: $0.language).body })
    let path = try (request.path ?? "/inbox").checkedAsAppPath("path")
    let id = Identifier<Broadcast>()
    return try await context.db.transaction { tx in
      let users: [User.ID] = try await tx.rows("SELECT id FROM account")
      let added = try await outbox.add(
        users.map { reader in
          NewNotification(
            user: reader,
            kind: Self.kind,
            title: title,
            body: body,
            path: path,
            subjectID: id.description
          )
        },
        in: tx
      )
      var devices: [Destination.Key] = []
      let languages: [Language] = try await tx.rows(
        "SELECT DISTINCT language FROM push_device WHERE session_id IS NULL"
      )
      for language in languages {
        let text = texts.text(in: language)
        devices += try await tx.rows(
          """
          WITH shared AS (
            INSERT INTO notification (id, kind, title, body, path, in_inbox, created_at)
            VALUES (\(UUID()), \(Self.kind.name), \(text.title), \(text.body), \(path),
              false, \(context.clock.now)) RETURNING id)
          INSERT INTO delivery (notification_id, device_id, lane)
          SELECT shared.id, push_device.id, transport FROM shared, push_device
          WHERE session_id IS NULL AND language = \(language)
          RETURNING destination, lane, NULL AS account_id
          """,
          as: Destination.Key.self
        )
      }
      try await DeliveryRun.start(for: devices, in: tx)
      return Broadcast(id: id, users: added.count { $0 != nil }, anonymousDevices: devices.count)
    }
  }
}

extension String {
  /// A link from outside may lead only into the app: browsers read `//host` and `/\host` as another
  /// site.
  func checkedAsAppPath(_ field: String) throws -> String {
    guard utf8.count <= 500, hasPrefix("/"), !hasPrefix("//"),
      utf8.allSatisfy({ (33...126).contains($0) && $0 != UInt8(ascii: "\\") })
    else {
      throw Problem.invalid(field, "must be a path within the app, such as /inbox", .invalidAppPath)
    }
    return self
  }
}
