import API
import Crypto
import Foundation
import HTTPClient
import Localization
import Runtime
import Service

/// Sends to a browser's push service (RFC 8030), signed with this Magpie's VAPID key (RFC 8292).
struct WebPushSender: Sendable {
  private struct Claims: Encodable {
    let aud: String
    let exp: Int
    let sub: String
  }

  private struct Failure: Decodable {
    let reason: String
  }

  /// The standard promises 4096 bytes, but some push services are reported to take only about 3000.
  private static let maximumPayloadLength = 2800

  let key: P256PrivateKey
  /// How a push service's operator can reach ours: a `mailto:` or `https:` address.
  let contact: String

  func request(
    for message: OutgoingMessage,
    to subscription: WebPushSubscription,
    now: Date
  ) throws -> HTTPRequest {
    let endpoint = try URLComponents(webAddress: subscription.endpoint, field: "webPush.endpoint")
    var origin = URLComponents()
    origin.scheme = endpoint.scheme
    origin.host = endpoint.host
    origin.port = endpoint.port
    // A day is the most that is allowed; half leaves room for a wrong clock.
    let claims = Claims(
      aud: origin.string ?? "",
      exp: Int(now.timeIntervalSince1970 + .hours(12)),
      sub: contact
    )
    let body = try WebPushEncryption(subscription)
      .encrypt(Self.payload(of: message), senderKey: P256PrivateKey(), salt: SecureRandom.bytes(16))
    let headers: HTTPHeaders = [
      "Authorization":
        """
      vapid t=\(try JSONWebToken.signing(claims, with: key)), k=\(key.publicKey.point.base64URL)
      """,
      "Content-Encoding": "aes128gcm", "Content-Type": "application/octet-stream",
      "TTL": "\(message.lifetime)",
      // With less, Android holds it until the phone next wakes.
      "Urgency": "high",
    ]
    return .posting(body, to: subscription.endpoint, trust: .guarded, headers: headers)
  }

  static func outcome(of response: HTTPResponse) -> DeliveryOutcome {
    guard response.status != 404 else {
      return .gone(LocalizedText("The subscription has expired."))
    }
    var reason = response.json(Failure.self)?.reason
    if reason == "BadJwtToken" { reason = "BadJwtToken. \(PushContact.advice)" }
    return DeliveryOutcome(response, from: LocalizedText("The push service"), detail: reason)
  }

  /// JSON's escapes can grow the text, so the body is shortened until the whole fits.
  private static func payload(of message: OutgoingMessage) throws -> [UInt8] {
    var fields = message.pushData
    fields["title"] = message.title.clipped(toBytes: 250)
    var room = 2000
    while true {
      fields["body"] = message.body.clipped(toBytes: room)
      let payload = try JSONEncoder.compact.encode(fields)
      if payload.count <= maximumPayloadLength || room < 10 { return Array(payload) }
      room /= 2
    }
  }
}

extension OutgoingMessage {
  /// What an app needs to open the right screen.
  var pushData: [String: String] {
    var data = ["id": id.uuidString.lowercased(), "kind": kind, "path": path, "url": link]
    data["picture"] = attachment?.picture
    // A push is small, and a link that was cut would lead nowhere.
    if let attachment, attachment.link.utf8.count <= 800 {
      data["link"] = attachment.link
      data["linkTitle"] = attachment.linkTitle
    }
    return data
  }
}

extension WebPushEncryption {
  init(_ subscription: WebPushSubscription) throws {
    guard let point = [UInt8](base64URL: subscription.keys.p256dh),
      let key = try? P256PublicKey(point: point)
    else {
      throw Problem.invalid(
        "webPush.keys.p256dh",
        "must be a P-256 public key in Base64",
        .malformedRequest
      )
    }
    guard let secret = [UInt8](base64URL: subscription.keys.auth), secret.count == 16 else {
      throw Problem.invalid("webPush.keys.auth", "must be 16 bytes in Base64", .malformedRequest)
    }
    self.init(browserKey: key, authSecret: secret)
  }
}
