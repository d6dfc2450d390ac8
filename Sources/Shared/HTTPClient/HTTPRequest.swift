/// Whatever can answer an HTTP request: `HTTPClient`, or a stand-in in a test.
public protocol HTTPSending: Sendable {
  /// Any status is an answer; only a failure to get one is thrown.
  func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse
}

public struct HTTPRequest: Sendable {
  /// Who chose the address, which decides where the request may go.
  public enum Trust: Sendable {
    /// The operator configured it.
    case trusted
    /// A user or a page gave it: private addresses are refused, at connect time and on each
    /// redirect.
    case guarded
    /// A shop's page or image: guarded, and sent through `MAGPIE_FETCH_RELAY` when that is set.
    case shop
  }

  public var method: String
  public var url: String
  public var trust: Trust
  public var headers: HTTPHeaders
  public var body: [UInt8]?
  /// For the whole exchange, redirects included.
  public var timeout: Duration
  /// In bytes, after decompression.
  public var bodyLimit: Int
  public var followsRedirects: Bool
  /// A cookie jar as `HTTPResponse.cookies` gave it. With nil, cookies are neither sent nor kept.
  public var cookies: [String]?

  public init(
    method: String = "GET",
    url: String,
    trust: Trust,
    headers: HTTPHeaders = [:],
    body: [UInt8]? = nil,
    timeout: Duration = .seconds(20),
    bodyLimit: Int = 16 << 20,
    followsRedirects: Bool = true,
    cookies: [String]? = nil
  ) {
    self.method = method
    self.url = url
    self.trust = trust
    self.headers = headers
    self.body = body
    self.timeout = timeout
    self.bodyLimit = bodyLimit
    self.followsRedirects = followsRedirects
    self.cookies = cookies
  }

  /// The request that a redirect asks for. Credentials never follow it to another origin.
  func redirected(to target: WebAddress, from source: WebAddress, status: Int) -> HTTPRequest {
    var next = self
    next.url = target.text
    if status <= 303, method != "HEAD" {
      next.method = "GET"
      next.body = nil
      next.headers["Content-Type"] = nil
    }
    if target.origin != source.origin {
      next.headers["Authorization"] = nil
      next.headers["Cookie"] = nil
    }
    return next
  }
}
