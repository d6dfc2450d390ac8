import API
import Crypto
import Foundation
import HTTPClient
import Service

/// OpenID Connect with one provider, and the ways in which Google, Apple and Facebook depart from
/// it.
struct IdentityProvider: Sendable {
  enum Dialect: Sendable {
    case standard
    case google
    case apple(AppleClientKey?)
    case facebook(FacebookGraph, limitedLogin: ProviderDirectory)
  }

  /// The secrets of one trip through the provider's pages.
  struct Challenge {
    let state: String
    let nonce: String
    let verifier: String
    let redirectURI: String
  }

  private struct Grant: Decodable {
    let idToken: String
    let accessToken: String?
  }

  let id: String
  let name: String
  let dialect: Dialect
  /// The web client's first, then those of native apps.
  let clientIDs: [String]
  let clientSecret: String?
  let directory: ProviderDirectory
  let http: any HTTPSending

  private var clientID: String { clientIDs.first ?? "" }

  /// Google and Apple let only apps in without a secret.
  var supportsBrowser: Bool {
    switch dialect {
    case .standard, .facebook: true
    case .google: clientSecret != nil
    case .apple(let key): key != nil
    }
  }

  func authorizationURL(for challenge: Challenge, now: Date) async throws -> String {
    // Meta marks its OpenID Connect flow as in testing, so that serves only an app without a
    // secret.
    if case .facebook(let graph, _) = dialect, clientSecret != nil {
      return graph.dialogURL(for: challenge, appID: clientID)
    }
    guard let endpoint = try await directory.endpoints(now: now).authorizationEndpoint else {
      throw Problem.providerUnavailable("It names no authorization endpoint.")
    }
    var query: FormFields = [
      ("response_type", "code"), ("client_id", clientID), ("redirect_uri", challenge.redirectURI),
      ("state", challenge.state), ("nonce", challenge.nonce),
      ("code_challenge", SHA256.digest(challenge.verifier.utf8).base64URL),
      ("code_challenge_method", "S256"),
    ]
    switch dialect {
    case .standard, .google: query += [("scope", "openid email profile")]
    case .apple: query += [("scope", "name email"), ("response_mode", "form_post")]
    case .facebook: query += [("scope", "openid email public_profile")]
    }
    return endpoint + (endpoint.contains("?") ? "&" : "?") + formEncoded(query)
  }

  /// The browser flow's last step.
  func identity(code: String, challenge: Challenge, now: Date) async throws -> ExternalIdentity {
    if case .facebook(let graph, _) = dialect, let clientSecret {
      return try await graph.identity(
        code: code,
        redirectURI: challenge.redirectURI,
        appID: clientID,
        secret: clientSecret,
        http: http
      )
    }
    let endpoints = try await directory.endpoints(now: now)
    let grant: Grant = try await http.ask(
      tokenRequest(code: code, challenge: challenge, endpoints: endpoints, now: now)
    )
    let identity = try await verify(
      grant.idToken,
      nonce: challenge.nonce,
      with: directory,
      now: now
    )
    // A strict provider leaves the address out of the ID token when it can be asked for.
    guard identity.email == nil, let url = endpoints.userinfoEndpoint, let token = grant.accessToken
    else {
      return identity
    }
    var request = HTTPRequest.provider(url)
    request.headers["Authorization"] = "Bearer \(token)"
    let person: PersonClaims = try await http.ask(request)
    guard person.sub == identity.subject else {
      throw Problem.signInRefused("The provider named two different people.")
    }
    return person.identity(issuer: identity.issuer)
  }

  /// What a native app got from the provider's own SDK.
  func identity(from credentials: ProviderTokenRequest, now: Date) async throws -> ExternalIdentity
  {
    switch (dialect, credentials.idToken, credentials.accessToken) {
    case (.facebook(_, let limitedLogin), let token?, _):
      try await verify(token, nonce: credentials.nonce, with: limitedLogin, now: now)
    case (.facebook(let graph, _), nil, let token?):
      try await graph.identity(
        accessToken: token,
        appID: clientID,
        secret: clientSecret,
        http: http
      )
    case (_, let token?, _):
      try await verify(token, nonce: credentials.nonce, with: directory, now: now)
    default: throw Problem.invalid("idToken", "is required", .required)
    }
  }

  private func verify(
    _ text: String,
    nonce: String?,
    with directory: ProviderDirectory,
    now: Date
  ) async throws -> ExternalIdentity {
    do {
      let token = try JSONWebToken(parsing: text)
      let keys = try await directory.keys(for: token, now: now)
      let issuers = try await issuers(published: directory.endpoints(now: now).issuer)
      let claims: IDTokenClaims = try token.claims(signedBy: keys)
      if let fault = claims.fault(issuers: issuers, audiences: clientIDs, nonce: nonce, now: now) {
        throw Problem.signInRefused("The provider's token \(fault).")
      }
      var identity = try (token.claims(signedBy: keys) as PersonClaims).identity(issuer: issuers[0])
      identity.nonce = claims.nonce.map { ($0, claims.validUntil) }
      return identity
    } catch let error as CryptoError {
      throw Problem.signInRefused(error.description)
    }
  }

  /// The name under which identities are stored, then its other spellings.
  private func issuers(published: String) -> [String] {
    switch dialect {
    case .google: [published, published.replacing("https://", with: "")]
    case .facebook(let graph, _):
      [graph.issuer, published, graph.issuer.replacing("://www.", with: "://")]
    case .standard, .apple: [published]
    }
  }

  private func tokenRequest(
    code: String,
    challenge: Challenge,
    endpoints: ProviderDirectory.Endpoints,
    now: Date
  ) throws -> HTTPRequest {
    var form: FormFields = [
      ("grant_type", "authorization_code"), ("code", code), ("client_id", clientID),
      ("redirect_uri", challenge.redirectURI), ("code_verifier", challenge.verifier),
    ]
    var secret = clientSecret
    if case .apple(let key?) = dialect {
      secret = try key.clientSecret(for: clientID, issuer: endpoints.issuer, now: now)
    }
    var basic: String?
    if case .standard = dialect, let secret,
      endpoints.tokenEndpointAuthMethodsSupported?.contains("client_secret_basic") ?? true
    {
      basic =
        "Basic " + Data("\(clientID.formEscaped):\(secret.formEscaped)".utf8).base64EncodedString()
    } else if let secret {
      form.append(("client_secret", secret))
    }
    if case .facebook(let graph, _) = dialect {
      return .provider("\(graph.address)/oauth/access_token", query: form)
    }
    guard let url = endpoints.tokenEndpoint else {
      throw Problem.providerUnavailable("It names no token endpoint.")
    }
    var request = HTTPRequest.provider(url, form: form)
    request.headers["Authorization"] = basic
    return request
  }
}
