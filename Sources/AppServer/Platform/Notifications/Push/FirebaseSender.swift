import Foundation
import HTTPClient
import Localization
import Runtime

/// Firebase Cloud Messaging, HTTP v1. An actor because it keeps the access token between messages.
actor FirebaseSender {
  private struct Grant: Decodable {
    let accessToken: String
    let expiresIn: Double
  }

  private struct Message: Encodable {
    let token: String
    let notification: [String: String]
    let data: [String: String]
    let android: [String: String]
    let apns: [String: [String: String]]
  }

  private struct Failure: Decodable {
    struct Detail: Decodable {
      let errorCode: String?
    }

    let message: String?
    let details: [Detail]?
  }

  private let credentials: FirebaseCredentials
  private let address: String
  private let http: any HTTPSending
  private var access: (token: String, expiresAt: Date)?

  init(credentials: FirebaseCredentials, address: String, http: any HTTPSending) {
    self.credentials = credentials
    self.address = address
    self.http = http
  }

  func send(
    _ message: OutgoingMessage,
    toToken token: String,
    now: Date
  ) async throws -> DeliveryOutcome {
    if access?.expiresAt ?? now <= now {
      let response = try await http.send(credentials.tokenRequest(now: now))
      guard let grant = response.json(Grant.self) else {
        return .retry(
          LocalizedText(
            "Google refused the Firebase credentials with {status}.",
            ["status": response.status]
          ),
          after: response.retryAfter.map(Double.init)
        )
      }
      access = (grant.accessToken, now + grant.expiresIn - 60)
    }
    // Keys and values together may take 4096 bytes.
    let text = [
      "title": message.title.clipped(toBytes: 250), "body": message.body.clipped(toBytes: 2000),
    ]
    let expiry = Int(now.timeIntervalSince1970) + message.lifetime
    let push = Message(
      token: token,
      notification: text,
      data: message.pushData,
      android: ["priority": "HIGH", "ttl": "\(message.lifetime)s"],
      apns: ["headers": ["apns-expiration": "\(expiry)"]]
    )
    let response = try await http.send(
      .posting(
        json: ["message": push],
        to: "\(address)/v1/projects/\(credentials.projectID)/messages:send",
        trust: .trusted,
        bearer: access?.token
      )
    )
    if response.status == 401 { access = nil }
    return Self.outcome(of: response)
  }

  private static func outcome(of response: HTTPResponse) -> DeliveryOutcome {
    let failure = response.json([String: Failure].self)?["error"]
    let detail = failure?.message
    switch failure?.details?.compactMap(\.errorCode).first {
    case "UNREGISTERED": return .gone(LocalizedText("The app was removed from the device."))
    // The same code is given for a bad payload, which is no reason to forget the device.
    case "INVALID_ARGUMENT" where detail?.contains("registration token") == true:
      return .gone(LocalizedText("The token is not valid."))
    // Google asks for a minute's pause at the least.
    case "QUOTA_EXCEEDED":
      return DeliveryOutcome(response, from: "Firebase", detail: detail, wait: 60)
    case nil where response.status == 401:
      return .retry(LocalizedText("Firebase refused the access token."))
    default: return DeliveryOutcome(response, from: "Firebase", detail: detail)
    }
  }
}
