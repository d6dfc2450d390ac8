import API
import Foundation
import HTTPClient
import MagpieClient

/// A Magpie that tests can call, in this process or as real executables.
public protocol ReachableService: Sendable {
  /// The gateway's address, such as `http://127.0.0.1:40123`.
  var url: String { get }
}

private let http = HTTPClient()

extension ReachableService {
  /// A client that is signed in with `credentials`, or a visitor.
  public func client(_ credentials: Credentials? = nil) -> MagpieClient {
    MagpieClient(address: URL(string: url) ?? URL(filePath: url), credentials: credentials)
  }

  /// A request exactly as written, for what the typed client would not send or show. `path` starts
  /// at the root.
  public func send(
    _ method: String,
    _ path: String,
    body: String? = nil,
    token: String? = nil,
    headers: [String: String] = [:]
  ) async throws -> HTTPResponse {
    var request = HTTPRequest(
      method: method,
      url: url + path,
      trust: .trusted,
      headers: HTTPHeaders(headers),
      body: body.map { Array($0.utf8) }
    )
    request.followsRedirects = false
    request.bodyLimit = 64 << 20
    if let token { request.headers["Authorization"] = "Bearer \(token)" }
    if body != nil, request.headers["Content-Type"] == nil {
      request.headers["Content-Type"] = "application/json"
    }
    return try await http.send(request)
  }
}

extension HTTPResponse {
  public var json: JSONValue {
    get throws { try JSON.decode(from: Data(body)) }
  }
}

/// The problem that `call` is refused with, or nil when it succeeds.
public func refusal(of call: () async throws -> some Any) async throws -> Problem? {
  do {
    _ = try await call()
    return nil
  } catch let problem as Problem {
    return problem
  }
}
