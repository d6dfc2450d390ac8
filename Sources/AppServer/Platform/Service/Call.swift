import API
import Foundation
import Localization
import Synchronization
import Wire

/// Who is calling.
public struct Caller: Sendable {
  public let id: User.ID
  public let isAdmin: Bool
  /// The signed-in device; nil for a personal API token.
  public let session: UUID?
  public let token: PersonalToken.ID?
  public let scope: TokenScope

  public init(
    id: User.ID,
    isAdmin: Bool,
    session: UUID? = nil,
    token: PersonalToken.ID? = nil,
    scope: TokenScope = .full
  ) {
    self.id = id
    // An administrator's corrections reach everyone, which a token for less must not.
    self.isAdmin = isAdmin && scope == .full
    self.session = session
    self.token = token
    self.scope = scope
  }
}

public protocol Authenticator: Sendable {
  /// Throws a 401 for a token that is not valid, and for a missing one where visitors are not let
  /// in. It is not asked about routes that are open to anyone.
  func caller(token: String?, access: Access) async throws -> Caller?
}

/// One request, as its handler sees it.
public struct Call<Path: RoutePath, Input: Payload>: Sendable {
  public let path: Path
  /// The JSON body, or the query of a GET or DELETE.
  public let input: Input
  public let caller: Caller?
  public let reply: Reply
  let request: WireRequest

  public var user: User.ID {
    get throws {
      guard let caller else { throw Problem.signInRequired }
      return caller.id
    }
  }

  public var page: PageRequest {
    get throws { try PageRequest(Problem.namingField { try Query.decode(request.query) }) }
  }

  public var clientAddress: String { request.client }

  /// The gateway passes on `authorization`, `cookie`, `user-agent`, `accept-language`,
  /// `content-type`, `origin`, `sec-fetch-site` and `idempotency-key`.
  public func header(_ name: String) -> String? { request.headers[name.lowercased()] }

  /// The first of the client's languages that Magpie speaks.
  public var acceptedLanguage: Language? { Language(acceptLanguage: header("accept-language")) }

  public func cookie(_ name: String) -> String? {
    let pairs = header("cookie")?.split(whereSeparator: ";, ".contains) ?? []
    guard let pair = pairs.first(where: { $0.hasPrefix(name + "=") }) else { return nil }
    return String(pair.dropFirst(name.count + 1))
  }
}

/// What a handler says beside its result.
public final class Reply: Sendable {
  let head: Mutex<(status: Int, headers: [String: String])>

  init(status: Int) {
    head = Mutex((status, [:]))
  }

  public func setStatus(_ status: Int) {
    head.withLock { $0.status = status }
  }

  /// Headers are sent with an error too. Without `Cache-Control`, a reply is `no-store`.
  public func setHeader(_ name: String, _ value: String) {
    head.withLock { $0.headers[name] = value }
  }

  /// `cookie` is a whole `Set-Cookie` value.
  public func addCookie(_ cookie: String) {
    head.withLock { head in
      let cookies = [head.headers["Set-Cookie"], cookie].compactMap(\.self)
      head.headers["Set-Cookie"] = cookies.joined(separator: "\n")
    }
  }
}

extension Identifier where Owner == User {
  /// The topic of the events that reach this user's open apps.
  public var topic: String { "user:\(self)" }
}
