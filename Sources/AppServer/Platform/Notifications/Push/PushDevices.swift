import API
import Accounts
import Database
import Foundation
import Localization
import Runtime
import Service

struct PushDevices: Sendable {
  private struct Registered: Decodable {
    let device: PushDevice
    let isNew: Bool
  }

  private static let columns: SQL =
    "push_device.id, transport, push_device.name, push_device.created_at"

  let context: Context
  let throttle: Throttle
  let transports: [PushDevice.Transport]

  func addRoutes(to routes: Router) {
    routes.on(DeviceRoutes.register) { call in try await save(call) }
    routes.on(DeviceRoutes.list) { call in
      try await call.page.slice(of: Self.all(of: call.user, in: context.db))
    }
    routes.perform(DeviceRoutes.remove) { call in
      try await context.db.affectRow(
        """
        DELETE FROM push_device WHERE id = \(call.path)
          AND (session_id IS NULL OR session_id IN (SELECT id FROM session
          WHERE account_id = \(call.caller?.id)))
        """,
        orNotFound: .noSuchDevice
      )
    }
  }

  static func all(of user: User.ID, in db: some SQLRunner) async throws -> [PushDevice] {
    try await db.rows(
      """
      SELECT \(columns) FROM push_device JOIN session ON session.id = session_id
      WHERE account_id = \(user) ORDER BY push_device.created_at, push_device.id
      """
    )
  }

  /// Holding the push token is what proves that the caller is the device, so it goes to whoever
  /// registered it last.
  private func save(_ call: Call<Empty, DeviceRegistration>) async throws -> PushDevice {
    let session = try call.caller.map { _ in try call.requireSession() }
    let (transport, token) = try identify(call.input)
    let name = try call.input.name.map { try FieldRules.line($0, field: "name") }
    let language = try call.input.language?.checked() ?? call.acceptedLanguage ?? .en
    try await throttle.spend(
      .deviceRegistrations,
      of: call.caller?.id.description ?? call.clientNetwork
    )
    let id = PushDevice.ID()
    let saved: Registered = try await context.db.one(
      """
      INSERT INTO push_device (id, session_id, transport, token_hash, sealed_target, name, language,
        created_at)
      VALUES (\(id), \(session), \(transport.rawValue), \(token.tokenHash),
        \(context.secrets.seal(json: call.input)), \(name), \(language), \(context.clock.now))
      ON CONFLICT (token_hash)
      DO UPDATE SET session_id = excluded.session_id, sealed_target = excluded.sealed_target,
        name = coalesce(excluded.name, push_device.name), language = excluded.language
      RETURNING \(Self.columns), id = \(id) AS is_new
      """
    )
    if !saved.isNew { call.reply.setStatus(200) }
    return saved.device
  }

  private func identify(
    _ registration: DeviceRegistration
  ) throws -> (PushDevice.Transport, token: String) {
    switch (registration.webPush, registration.fcmToken) {
    case (let subscription?, nil):
      _ = try URLComponents(webAddress: subscription.endpoint, field: "webPush.endpoint")
      _ = try WebPushEncryption(subscription)
      return (.webPush, subscription.endpoint)
    case (nil, let token?):
      guard transports.contains(.fcm) else {
        throw Problem.invalid(
          "fcmToken",
          "cannot be used until the operator sets MAGPIE_FCM_CREDENTIALS",
          .firebaseNotSetUp
        )
      }
      return (.fcm, "fcm " + (try token.checked("fcmToken", length: 1...4096)))
    default:
      throw Problem.invalid("webPush", "or fcmToken is required, and not both", .malformedRequest)
    }
  }
}
