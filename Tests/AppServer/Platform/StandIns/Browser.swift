import API
import Crypto
import Foundation
import TestSupport

/// A browser's push subscription, with the private half that it keeps.
struct Browser {
  let service: String
  let path = "/push/\(UUID())"
  private let key: P256PrivateKey
  private let auth = SecureRandom.bytes(16).base64URL

  init(service: String) throws {
    self.service = service
    key = try P256PrivateKey()
  }

  var registration: DeviceRegistration {
    DeviceRegistration(
      webPush: WebPushSubscription(
        endpoint: service + path,
        keys: .init(p256dh: key.publicKey.point.base64URL, auth: auth)
      )
    )
  }

  /// The message's fields, with the `serverKey` and `contact` of its VAPID header.
  func read(_ request: ServedRequest) async throws -> [String: String] {
    try await Python.run(
      "read_web_push",
      [
        "authorization": request.headers["authorization"] ?? "", "origin": service,
        "body": request.body.base64URL,
        "browserKey": key.pem, "auth": auth,
      ]
    )
  }
}
