import API
import Database
import Foundation
import HTTPClient
import Runtime
import Service

/// Asks Metron, and notes in PostgreSQL when it may be asked again.
struct Metron: Sendable {
  enum Answer {
    case body(Data)
    case gone
    /// About the account or the hour, and not about this request.
    case later
    case failed
  }

  let context: Context
  let settings: MetronSettings

  func secondsUntilTurn() async throws -> Double {
    let next: Date? = try await context.db.first("SELECT next_request_at FROM metron_state")
    return next?.timeIntervalSince(context.clock.now) ?? 0
  }

  func get(_ path: String) async throws -> Answer {
    // Noted first, so that a server that dies with the request under way has still used its turn.
    try await context.db.execute("UPDATE metron_state SET next_request_at = \(context.clock.now + settings.interval)")
    let response: HTTPResponse
    do {
      response = try await context.http.send(
        HTTPRequest(
          url: settings.address + path, trust: .trusted,
          headers: ["Authorization": settings.authorization, "Accept": "application/json"],
          bodyLimit: 4 << 20, followsRedirects: false))
    } catch {
      try Task.checkCancellation()
      return try await fail("\(error)")
    }
    let pause = max(settings.interval, Self.pause(after: response, now: context.clock.now))
    switch response.status {
    case 401, 403:
      context.log.warning("Metron does not accept the account", ["status": response.status])
      try await note(.refused, pause: 900)
      return .later
    case 200, 404, 429:
      try await note(.working, pause: pause)
      return response.status == 200 ? .body(Data(response.body)) : response.status == 404 ? .gone : .later
    default: return try await fail("It answered \(response.status).", pause: pause)
    }
  }

  /// The pause doubles with each failure in a row, up to an hour.
  func fail(_ reason: String, pause: Double = 0) async throws -> Answer {
    context.log.warning("A request to Metron failed", ["reason": reason])
    let failures: Int = try await context.db.one("UPDATE metron_state SET failures = failures + 1 RETURNING failures")
    try await note(.unreachable, pause: max(pause, min(3600, Double(5 << min(failures, 10)))))
    return .failed
  }

  /// What `Retry-After` asks, or the time until a limit that is used up starts afresh.
  static func pause(after response: HTTPResponse, now: Date) -> Double {
    let resets = ["Burst", "Sustained"].filter { response.headers["X-RateLimit-\($0)-Remaining"] == "0" }
      .compactMap { response.headers["X-RateLimit-\($0)-Reset"].flatMap { Int($0) } }.map {
        Double($0) - now.timeIntervalSince1970
      }
    let asked = response.retryAfter.map(Double.init) ?? (response.status == 429 ? 60 : 0)
    return min(86400, resets.reduce(asked, max))
  }

  private func note(_ state: ComicCatalogue.State, pause: Double) async throws {
    try await context.db.execute(
      "UPDATE metron_state SET state = \(state.rawValue), next_request_at = \(context.clock.now + pause)")
  }
}
