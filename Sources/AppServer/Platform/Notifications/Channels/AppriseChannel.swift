import API
import Foundation
import HTTPClient
import Localization
import Service

/// An Apprise API server: `/notify/KEY` uses a configuration stored there, and `/notify` the
/// services sent along.
struct AppriseChannel: ServiceChannel {
  private struct Failure: Decodable {
    let error: String?
  }

  let url: String
  let tag: String?
  let services: String?

  init(_ target: ChannelTarget) throws {
    let address = try URLComponents(webAddress: target.url, field: "target.url")
    guard let match = address.path.firstMatch(of: /\/notify(\/[-\w]{1,128})?\/?$/) else {
      throw Problem.invalid(
        "target.url",
        "must end in /notify/KEY or /notify",
        .invalidAppriseAddress
      )
    }
    guard match.1 != nil || target.services?.isEmpty == false else {
      throw Problem.invalid(
        "target.services",
        "must list Apprise URLs when the address has no key",
        .appriseServicesRequired
      )
    }
    guard target.tag?.utf8.count ?? 0 <= 200 else {
      throw Problem.invalid("target.tag", "is too long", .tooMuchText)
    }
    guard target.services?.utf8.count ?? 0 <= 4000 else {
      throw Problem.invalid("target.services", "is too long", .tooMuchText)
    }
    url = address.string ?? ""
    tag = target.tag
    services = target.services
  }

  var summary: String { URLComponents(string: url)?.host ?? "" }
  var takesFiles: Bool { true }

  func request(
    for message: OutgoingMessage,
    addresses: ServiceAddresses,
    now: Date
  ) throws -> HTTPRequest {
    var fields = [
      "title": message.title, "body": "\(message.body)\n\(message.linkLines)", "type": "info",
      "format": "text",
    ].mapValues(JSONValue.string)
    fields["tag"] = tag.map(JSONValue.string)
    fields["urls"] = services.map(JSONValue.string)
    if let file = message.pictureFile {
      fields["attachment"] = [
        ["filename": "picture.webp", "base64": .string(file.base64EncodedString())]
      ]
    }
    return try .posting(json: fields, to: url, trust: .guarded)
  }

  func outcome(of response: HTTPResponse) -> DeliveryOutcome {
    switch response.status {
    // A success by HTTP's rules, but Apprise means that it had nobody to notify.
    case 204: .rejected(LocalizedText("Apprise has no services under this key."))
    // Another attempt would repeat the message on the services that did take it.
    case 424:
      .rejected(LocalizedText("Apprise could not reach one of its services, or none has this tag."))
    default: DeliveryOutcome(response, from: "Apprise", detail: response.json(Failure.self)?.error)
    }
  }
}
