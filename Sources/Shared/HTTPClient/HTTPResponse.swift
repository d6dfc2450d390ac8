import FoundationEssentials
import Glibc

public struct HTTPResponse: Sendable {
  public var status: Int
  public var headers: HTTPHeaders
  public var body: [UInt8]
  /// The address that answered, after redirects; never the relay's.
  public var url: String
  /// The cookie jar after the exchange, a cookie a line in the Netscape format.
  public var cookies: [String]

  public init(
    status: Int,
    headers: HTTPHeaders = [:],
    body: [UInt8] = [],
    url: String = "",
    cookies: [String] = []
  ) {
    self.status = status
    self.headers = headers
    self.body = body
    self.url = url
    self.cookies = cookies
  }

  public var isSuccess: Bool { (200..<300).contains(status) }
  public var text: String { String(decoding: body, as: UTF8.self) }

  /// `Retry-After` in seconds, whether it was sent as a number or as a date; at most a week.
  public var retryAfter: Int? {
    guard let text = headers["Retry-After"] else { return nil }
    let seconds = Int(text) ?? Date(rfc822: text).map { Int($0.timeIntervalSinceNow.rounded(.up)) }
    let week = 7 * 24 * 60 * 60
    return seconds.map { min(max($0, 0), week) }
  }
}

public enum HTTPError: Error, Sendable, Equatable, CustomStringConvertible {
  case invalidRequest(String)
  case addressRefused(host: String)
  case timedOut
  case tooLarge(limit: Int)
  case tooManyRedirects
  case cancelled
  /// The name, the connection, TLS or the protocol failed, in libcurl's words.
  case network(String)
  /// The server took the connection, and then ended it without a whole answer.
  case cutOff(String)

  public var description: String {
    switch self {
    case .invalidRequest(let reason): reason
    case .addressRefused(let host):
      """
      \(host) is a private or local address. The operator can allow its range in \
      MAGPIE_ALLOW_NETWORKS.
      """
    case .timedOut: "The server did not answer in time."
    case .tooLarge(let limit): "The answer is larger than the limit of \(limit) bytes."
    case .tooManyRedirects: "The server redirects too many times."
    case .cancelled: "The request was cancelled."
    case .network(let reason), .cutOff(let reason): "The connection failed: \(reason)."
    }
  }
}
