import API
import Foundation
import HTTPClient
import Runtime

/// Publishes as JSON to the server's root, because a title in a header could hold only ASCII.
struct NtfyChannel: ServiceChannel {
  private struct Failure: Decodable {
    let error: String
  }

  let server: String
  let topic: String
  let token: String?

  init(_ target: ChannelTarget) throws {
    var address = try URLComponents(webAddress: target.url, field: "target.url")
    var segments = address.path.split(separator: "/")
    guard let topic = segments.popLast(), topic.wholeMatch(of: /[-_A-Za-z0-9]{1,64}/) != nil else {
      throw Problem.invalid(
        "target.url",
        "must end in a topic, such as https://ntfy.sh/my-topic",
        .ntfyTopicMissing
      )
    }
    guard target.token.map({ $0.wholeMatch(of: /[!-~]{1,200}/) != nil }) ?? true else {
      throw Problem.invalid("target.token", "must be an ntfy access token", .invalidNtfyToken)
    }
    address.path = segments.map { "/\($0)" }.joined() + "/"
    server = address.string ?? ""
    self.topic = String(topic)
    token = target.token
  }

  // On an open server the topic is the password.
  var summary: String { "\(URLComponents(string: server)?.host ?? "")/\(topic.prefix(3))…" }

  func request(
    for message: OutgoingMessage,
    addresses: ServiceAddresses,
    now: Date
  ) throws -> HTTPRequest {
    let texts = [
      "topic": topic, "title": message.title.clipped(toBytes: 250), "click": message.link,
      "message": (message.body.isEmpty ? message.title : message.body).clipped(toBytes: 3000),
    ]
    var fields = texts.mapValues(JSONValue.string)
    if let attachment = message.attachment {
      fields["attach"] = attachment.picture.map(JSONValue.string)
      fields["actions"] = [
        ["action": "view", "label": .string(attachment.linkTitle), "url": .string(attachment.link)]
      ]
    }
    return try .posting(json: fields, to: server, trust: .guarded, bearer: token)
  }

  func outcome(of response: HTTPResponse) -> DeliveryOutcome {
    DeliveryOutcome(response, from: "ntfy", detail: response.json(Failure.self)?.error)
  }
}
