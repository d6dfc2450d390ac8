/// An RFC 9457 error. Programs go by `code`; `detail` is a sentence for people that says what to
/// do.
public struct Problem: Error, Payload, Equatable, CustomStringConvertible {
  public var type: String
  public var title: String
  public var status: Int
  public var code: String
  public var detail: String
  /// The part of the request that is wrong, such as `rule.percent`.
  public var field: String?
  /// Seconds until it is worth trying again; also sent as `Retry-After`.
  public var retryAfter: Int?
  /// More specific than `code`, and as stable. It names the text for people in the catalogues.
  public var reason: String?
  /// The values for that text's placeholders.
  public var parameters: [String: String]?

  public init(
    _ status: Int,
    _ code: String,
    _ detail: String,
    field: String? = nil,
    retryAfter: Int? = nil
  ) {
    type = "about:blank"
    title = Self.titles[status] ?? "Error"
    self.status = status
    self.code = code
    self.detail = detail
    self.field = field
    self.retryAfter = retryAfter
  }

  /// The reason only says the same again, so a problem equals one that a client made without it.
  public static func == (left: Problem, right: Problem) -> Bool {
    (left.type, left.title, left.status) == (right.type, right.title, right.status)
      && (left.code, left.detail) == (right.code, right.detail)
      && (left.field, left.retryAfter) == (right.field, right.retryAfter)
  }

  public var description: String { "\(status) \(code): \(detail)" }

  /// `complaint` continues a sentence that starts with the field: `invalid("percent", "must be
  /// under 100")`.
  public static func invalid(_ field: String, _ complaint: String) -> Problem {
    Problem(422, "invalid", "\(field) \(complaint).", field: field)
  }

  public static func notFound(_ thing: String) -> Problem {
    Problem(404, "not-found", "There is no such \(thing).")
  }

  public static let signInRequired = Problem(
    401,
    "unauthorized",
    .signInRequired,
    detail: "Sign in, and send the access token as a Bearer token."
  )

  public static func unavailable(_ detail: String) -> Problem {
    Problem(503, "unavailable", detail, retryAfter: 1)
  }

  public static func tooManyRequests(_ detail: String, retryAfter: Int) -> Problem {
    Problem(429, "too-many-requests", detail, retryAfter: retryAfter)
  }

  private static let titles = [
    400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found",
    405: "Method Not Allowed",
    409: "Conflict", 410: "Gone", 413: "Content Too Large", 415: "Unsupported Media Type",
    422: "Unprocessable Content", 429: "Too Many Requests", 500: "Internal Server Error",
    502: "Bad Gateway",
    503: "Service Unavailable", 504: "Gateway Timeout",
  ]
}
