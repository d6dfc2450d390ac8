import API
import Crypto
import Foundation
import HTTPClient
import Localization

/// A POST signed as Standard Webhooks lays down, so that its libraries can check it.
struct WebhookChannel: ServiceChannel {
  private struct Event: Encodable {
    let type: String
    let timestamp: Date
    let data: [String: JSONValue]
  }

  let url: String
  private let key: [UInt8]

  init(_ target: ChannelTarget) throws {
    url = try URLComponents(webAddress: target.url, field: "target.url").string ?? ""
    guard let match = target.token?.wholeMatch(of: /whsec_(.+)/),
      let key = [UInt8](base64URL: String(match.1)),
      (24...64).contains(key.count)
    else {
      throw Problem.invalid(
        "target.token",
        "must be whsec_ and 24 to 64 bytes in Base64, or be left out",
        .invalidWebhookSecret
      )
    }
    self.key = key
  }

  static func newSigningSecret() -> String {
    "whsec_" + Data(SecureRandom.bytes(32)).base64EncodedString()
  }

  var summary: String { URLComponents(string: url)?.host ?? "" }

  func request(
    for message: OutgoingMessage,
    addresses: ServiceAddresses,
    now: Date
  ) throws -> HTTPRequest {
    let id = message.id.uuidString.lowercased()
    let time = String(Int(now.timeIntervalSince1970))
    var texts = ["id": id, "title": message.title, "body": message.body, "url": message.link]
    texts["picture"] = message.attachment?.picture
    let data = texts.mapValues(JSONValue.string).merging(message.attachment?.data ?? [:]) {
      own,
      _ in own
    }
    let event = Event(type: message.kind, timestamp: message.createdAt, data: data)
    var request = try HTTPRequest.posting(json: event, to: url, trust: .guarded)
    let signature = HMAC.sha256("\(id).\(time).".utf8 + (request.body ?? []), key: key)
    request.headers["webhook-id"] = id
    request.headers["webhook-timestamp"] = time
    request.headers["webhook-signature"] = "v1,\(Data(signature).base64EncodedString())"
    return request
  }

  func outcome(of response: HTTPResponse) -> DeliveryOutcome {
    let outcome = DeliveryOutcome(response, from: LocalizedText("The webhook"))
    // A receiver that is being deployed answers 404 for a while, so only 410 ends the attempts.
    if case .rejected(let reason) = outcome { return .retry(reason) }
    return outcome
  }
}
