import API
import Foundation
import HTTPClient
import Service

/// An outside service that takes a message as one HTTP request.
protocol ServiceChannel: Sendable {
  /// Checks what the user typed.
  init(_ target: ChannelTarget) throws

  /// Enough for the user to recognise the channel, and nothing that would let another post to it.
  var summary: String { get }
  /// It is sent the picture itself, and so need not reach this Magpie.
  var takesFiles: Bool { get }

  func request(
    for message: OutgoingMessage,
    addresses: ServiceAddresses,
    now: Date
  ) throws -> HTTPRequest
  func outcome(of response: HTTPResponse) -> DeliveryOutcome
}

extension ServiceChannel {
  var takesFiles: Bool { false }
}

/// Where the services that have one home are found.
struct ServiceAddresses: Sendable {
  var telegram: String
  var discord: String
}

extension Channel.Kind {
  /// Nil for the channels that every account has.
  var service: (any ServiceChannel.Type)? {
    switch self {
    case .ntfy: NtfyChannel.self
    case .telegram: TelegramChannel.self
    case .discord: DiscordChannel.self
    case .webhook: WebhookChannel.self
    case .apprise: AppriseChannel.self
    default: nil
    }
  }
}

extension URLComponents {
  /// An http or https address that a user typed into `field`.
  init(webAddress text: String?, field: String) throws {
    guard let text, text.utf8.count <= 2000, let parts = URLComponents(string: text),
      parts.host?.isEmpty == false,
      ["http", "https"].contains(parts.scheme?.lowercased())
    else {
      throw Problem.invalid(field, "must be an http:// or https:// address", .invalidWebAddress)
    }
    self = parts
  }
}

extension HTTPRequest {
  /// Redirects are not followed: most would turn the POST into a GET, and its 200 would pass for a
  /// delivery.
  static func posting(
    _ body: [UInt8],
    to url: String,
    trust: Trust,
    headers: HTTPHeaders
  ) -> HTTPRequest {
    HTTPRequest(
      method: "POST",
      url: url,
      trust: trust,
      headers: headers,
      body: body,
      timeout: .seconds(15),
      bodyLimit: 1 << 20,
      followsRedirects: false
    )
  }

  static func posting(
    json value: some Encodable,
    to url: String,
    trust: Trust,
    bearer: String? = nil
  ) throws -> HTTPRequest {
    var headers: HTTPHeaders = ["Content-Type": "application/json", "Accept": "application/json"]
    headers["Authorization"] = bearer.map { "Bearer \($0)" }
    return try posting(
      Array(JSONEncoder.compact.encode(value)),
      to: url,
      trust: trust,
      headers: headers
    )
  }
}

extension JSONEncoder {
  static var compact: JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.dateEncodingStrategy = .iso8601
    return encoder
  }
}

extension HTTPResponse {
  /// Nil when the body is something else, such as a proxy's error page.
  func json<Value: Decodable>(_ type: Value.Type) -> Value? {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return try? decoder.decode(type, from: Data(body))
  }
}
