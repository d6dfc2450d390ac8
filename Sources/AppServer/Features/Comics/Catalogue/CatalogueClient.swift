import API
import Crypto
import Database
import Foundation
import HTTPClient
import Runtime
import Service

/// Asks one catalogue, and notes in PostgreSQL when it may be asked again.
struct CatalogueClient: Sendable {
  enum Answer {
    case body(Data)
    case gone
    /// About the account or the hour, and not about this request.
    case later
    case failed
  }

  private static let pauseAfterRefusal = TimeInterval.minutes(15)

  let context: Context
  let settings: CatalogueSettings

  var source: ComicSource { settings.source }
  var stateRow: SQL { "source = \(source)" }

  func secondsUntilTurn(for priority: SyncRequest.Priority) async throws -> Double {
    let next: Date? = try await context.db.first(
      """
      SELECT greatest(
        next_request_at,
        recent_requests[\(source.hourlyLimit(for: priority))::int] + interval '1 hour'
      )
      FROM catalogue_state
      WHERE \(stateRow)
      """
    )
    return next?.timeIntervalSince(context.clock.now) ?? 0
  }

  /// False only if Metron says so. A token is not refused for an outage.
  func accepts(token: String) async -> Bool {
    let response = try? await send("/series/?name=magpie", authorization: "Bearer \(token)")
    return ![401, 403].contains(response?.status)
  }

  func get(_ path: String) async throws -> Answer {
    let enteredToken = try await takeTurn()
    let authorization = settings.authorization ?? enteredToken.map { "Bearer \($0)" }
    let response: HTTPResponse
    do {
      response = try await send(path, authorization: authorization)
    } catch {
      try Task.checkCancellation()
      return try await fail("\(error)")
    }
    return try await answer(to: response)
  }

  /// The request is noted before it is sent, so that a server that dies with it under way has still
  /// used its turn. Gives the token that the administrator entered.
  private func takeTurn() async throws -> String? {
    let now = context.clock.now
    let sealedToken: Data? = try await context.db.first(
      """
      UPDATE catalogue_state
      SET next_request_at = \(now + settings.interval),
        recent_requests = \(now)::timestamptz || ARRAY(
          SELECT time
          FROM unnest(recent_requests) AS time
          WHERE time > \(now - .hours(1))
          ORDER BY time DESC LIMIT 100
        )
      WHERE \(stateRow)
      RETURNING sealed_token
      """
    )
    // A token that this server's key cannot open is left out, and the refusal asks for it again.
    guard let sealedToken, let token = try? context.secrets.open(Array(sealedToken)) else {
      return nil
    }
    return String(decoding: token, as: UTF8.self)
  }

  private func answer(to response: HTTPResponse) async throws -> Answer {
    let pause = max(settings.interval, Self.pause(after: response, now: context.clock.now))
    let answer: Answer
    switch response.status {
    case 200: answer = .body(Data(response.body))
    case 404: answer = .gone
    case 429: answer = .later
    case 401, 403:
      context.log.warning(
        "A comics catalogue refuses this Magpie",
        ["source": source.rawValue, "status": response.status]
      )
      try await note(.refused, pause: Self.pauseAfterRefusal)
      return .later
    default: return try await fail("It answered \(response.status).", pause: pause)
    }
    try await note(.working, pause: pause)
    return answer
  }

  /// The pause doubles with each failure in a row, up to an hour.
  func fail(_ reason: String, pause: Double = 0) async throws -> Answer {
    context.log.warning(
      "A request to a comics catalogue failed",
      ["source": source.rawValue, "reason": reason]
    )
    let failures: Int = try await context.db.one(
      "UPDATE catalogue_state SET failures = failures + 1 WHERE \(stateRow) RETURNING failures"
    )
    let doubled = TimeInterval(5 << min(failures, 10))
    let backOff = min(doubled, .hours(1))
    try await note(.unreachable, pause: max(pause, backOff))
    return .failed
  }

  /// What `Retry-After` asks, or the time until a limit that is used up starts afresh.
  static func pause(after response: HTTPResponse, now: Date) -> Double {
    let unstated: TimeInterval = response.status == 429 ? .minutes(1) : 0
    var pause = response.retryAfter.map(Double.init) ?? unstated
    for limit in ["Burst", "Sustained"] {
      guard response.headers["X-RateLimit-\(limit)-Remaining"] == "0",
        let header = response.headers["X-RateLimit-\(limit)-Reset"],
        let resetsAt = Int(header)
      else { continue }
      pause = max(pause, Double(resetsAt) - now.timeIntervalSince1970)
    }
    return min(pause, .days(1))
  }

  private func send(_ path: String, authorization: String?) async throws -> HTTPResponse {
    var headers: HTTPHeaders = ["Accept": "application/json"]
    headers["Authorization"] = authorization
    return try await context.http.send(
      HTTPRequest(
        url: settings.address + path,
        trust: .trusted,
        headers: headers,
        timeout: .seconds(20),
        bodyLimit: 4 << 20,
        followsRedirects: false
      )
    )
  }

  private func note(_ state: ComicCatalogue.State, pause: Double) async throws {
    try await context.db.execute(
      """
      UPDATE catalogue_state
      SET state = \(state.rawValue), next_request_at = \(context.clock.now + pause)
      WHERE \(stateRow)
      """
    )
  }
}
