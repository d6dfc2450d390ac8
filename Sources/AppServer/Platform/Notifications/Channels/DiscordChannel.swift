import API
import Foundation
import HTTPClient
import Localization
import Runtime

struct DiscordChannel: ServiceChannel {
  private struct Post: Encodable {
    let embeds: [[String: JSONValue]]
    let allowedMentions: [String: [String]] = ["parse": []]

    enum CodingKeys: String, CodingKey {
      case embeds
      case allowedMentions = "allowed_mentions"
    }
  }

  private struct Failure: Decodable {
    let message: String?
    let code: Int?
    let retryAfter: Double?
  }

  private static let unknownWebhook = 10015

  let webhookID: String
  let token: String
  let threadID: String?

  init(_ target: ChannelTarget) throws {
    let address = try URLComponents(webAddress: target.url, field: "target.url")
    guard
      let match = address.path.wholeMatch(
        of: /\/api(?:\/v[0-9]+)?\/webhooks\/([0-9]+)\/([-_A-Za-z0-9]+)\/?/
      )
    else {
      throw Problem.invalid(
        "target.url",
        "must be a Discord webhook, such as https://discord.com/api/webhooks/1/abc",
        .invalidDiscordWebhook
      )
    }
    webhookID = String(match.1)
    token = String(match.2)
    let thread = address.queryItems?.first { $0.name == "thread_id" }?.value ?? ""
    threadID = UInt64(thread)?.description
  }

  var summary: String { webhookID }

  func request(
    for message: OutgoingMessage,
    addresses: ServiceAddresses,
    now: Date
  ) throws -> HTTPRequest {
    var embed: [String: JSONValue] = [
      "title": .string(Self.escaped(message.title).clipped(toBytes: 256))
    ]
    var lines = message.body.isEmpty ? [] : [Self.escaped(message.body)]
    if Self.canLink(to: message.link) {
      embed["url"] = .string(message.link)
    } else {
      lines.append(message.link)
    }
    if !lines.isEmpty {
      embed["description"] = .string(lines.joined(separator: "\n").clipped(toBytes: 4096))
    }
    if let attachment = message.attachment, Self.canLink(to: attachment.link) {
      embed["author"] = [
        "name": .string(attachment.linkTitle.clipped(toBytes: 256)),
        "url": .string(attachment.link),
      ]
    }
    if let picture = message.attachment?.picture, Self.canLink(to: picture) {
      embed["thumbnail"] = ["url": .string(picture)]
    }
    // Without `wait` a message that was not saved still answers 204. Old versions count
    // `retry_after` in milliseconds.
    let url = "\(addresses.discord)/api/v10/webhooks/\(webhookID)/\(token)?wait=true"
    return try .posting(
      json: Post(embeds: [embed]),
      to: url + (threadID.map { "&thread_id=\($0)" } ?? ""),
      trust: .trusted
    )
  }

  func outcome(of response: HTTPResponse) -> DeliveryOutcome {
    let failure = response.json(Failure.self)
    if failure?.code == Self.unknownWebhook {
      return .gone(LocalizedText("The Discord webhook was deleted."))
    }
    return DeliveryOutcome(
      response,
      from: "Discord",
      detail: failure?.message,
      wait: failure?.retryAfter
    )
  }

  /// Discord refuses the whole message for a link whose host has no dot, such as `http://nas:8080`.
  private static func canLink(to address: String) -> Bool {
    URL(string: address)?.host()?.contains(".") == true
  }

  /// Discord reads Markdown everywhere, and a shop's title must not become a link.
  private static func escaped(_ text: String) -> String {
    let markdown = "\\*_~`|[]<>#".unicodeScalars
    var escaped = ""
    for scalar in text.unicodeScalars {
      if markdown.contains(scalar) { escaped += "\\" }
      escaped.unicodeScalars.append(scalar)
    }
    return escaped
  }
}
