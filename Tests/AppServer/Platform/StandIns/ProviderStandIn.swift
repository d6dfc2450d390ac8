import API
import Crypto
import Foundation
import Synchronization
import TestSupport

/// An OpenID Connect provider that checks what a real one checks, in the manner of the provider
/// that it plays.
final class ProviderStandIn: Sendable {
  static let clientID = "web-client"
  static let appID = "native-app"
  static let secret = "s3cret+/="

  private struct State {
    var key: RSAPrivateKey
    var keyID = 1
    var codes: [String: (request: [String: String], person: JSONValue)] = [:]
    var facebookTokens: [String: JSONValue] = [:]
  }

  let id: String
  let server: StandIn
  private let appleKey: P256PrivateKey
  private let state: Mutex<State>

  init(_ id: String) async throws {
    self.id = id
    appleKey = try P256PrivateKey()
    state = try Mutex(State(key: RSAPrivateKey()))
    server = try await StandIn { _ in .text("", status: 503) }
    server.answer { [weak self] in try self?.answer($0) ?? .text("", status: 503) }
  }

  var settings: [String: String] {
    let prefix = "MAGPIE_\(id.uppercased())"
    return [
      "\(prefix)_URL": server.url, "\(prefix)_CLIENT_ID": "\(Self.clientID),\(Self.appID)",
      "\(prefix)_CLIENT_SECRET": Self.secret, "MAGPIE_FACEBOOK_GRAPH_URL": server.url,
      "MAGPIE_FACEBOOK_LIMITED_URL": server.url, "MAGPIE_APPLE_TEAM_ID": "TEAM",
      "MAGPIE_APPLE_KEY_ID": "KEY",
      "MAGPIE_APPLE_PRIVATE_KEY": appleKey.pem,
    ]
  }

  func rotateKey() throws {
    let key = try RSAPrivateKey()
    state.withLock { ($0.key, $0.keyID) = (key, $0.keyID + 1) }
  }

  /// A valid token for the native app, unless `claims` spoils it.
  func idToken(_ claims: JSONValue, signedBy otherKey: RSAPrivateKey? = nil) throws -> String {
    let valid: [String: JSONValue] = [
      "iss": .string(server.url), "aud": .string(Self.appID),
      "exp": .integer(Int(Date().timeIntervalSince1970) + 3600),
    ]
    let (key, keyID) = state.withLock { ($0.key, $0.keyID) }
    return try JSONWebToken.signing(
      valid.merging(claims.members ?? [:]) { $1 },
      with: otherKey ?? key,
      keyID: "\(keyID)"
    )
  }

  /// Plays the person who consents on the provider's page.
  func consent(at url: String, as person: JSONValue) -> (code: String, request: [String: String]) {
    let (code, request) = (
      SecureRandom.token(), ServedRequest.formFields(in: url.drop { $0 != "?" }.dropFirst())
    )
    state.withLock { $0.codes[code] = (request, person) }
    return (code, request)
  }

  private func answer(_ request: ServedRequest) throws -> ServedResponse {
    switch request.path {
    case "/.well-known/openid-configuration":
      var document = ["issuer": "", "authorization_endpoint": "/authorize", "jwks_uri": "/keys"]
      if id != "facebook" { document["token_endpoint"] = "/token" }
      if id == "oidc" { document["userinfo_endpoint"] = "/userinfo" }
      return try .encoding(document.mapValues { server.url + $0 })
    case "/keys":
      return try .encoding(
        state.withLock { JSONWebKeySet(keys: [JSONWebKey($0.key.publicKey, id: "\($0.keyID)")]) }
      )
    case "/token" where request.method == "POST":
      return try redeem(
        ServedRequest.formFields(in: request.text[...]),
        authorization: request.headers["authorization"]
      )
    case "/oauth/access_token" where id == "facebook": return try redeemAtFacebook(request.query)
    case "/userinfo":
      let person = request.headers["authorization"].flatMap {
        [UInt8](base64URL: String($0.dropFirst("Bearer ".count)))
      }
      return .json(String(decoding: person ?? [], as: UTF8.self))
    case "/debug_token" where request.query["access_token"] == "\(Self.clientID)|\(Self.secret)":
      let (app, person) = facebookToken(request.query["input_token"])
      let token: JSONValue = [
        "app_id": .string(app), "is_valid": .bool(app != "expired"),
        "user_id": person["sub"] ?? .null,
      ]
      return try .encoding(["data": token])
    case "/me"
    where request.query["appsecret_proof"]
      == HMAC.sha256((request.query["access_token"] ?? "").utf8, key: Array(Self.secret.utf8)).hex:
      let person = facebookToken(request.query["access_token"]).person
      return try .encoding([
        "email": person["email"], "first_name": person["given_name"],
        "last_name": person["family_name"],
      ])
    default:
      return .json(
        #"{"error": {"message": "Unsupported request.", "type": "OAuthException", "code": 100}}"#,
        status: 400
      )
    }
  }

  /// A token that was not made here is the id of the app that it was given to.
  private func facebookToken(_ token: String?) -> (app: String, person: JSONValue) {
    let usual: JSONValue = [
      "sub": "1001", "email": "graph@example.com", "given_name": "Graph", "family_name": "User",
    ]
    return state.withLock { $0.facebookTokens[token ?? ""] }.map { (Self.clientID, $0) } ?? (
      token ?? "", usual
    )
  }

  private func redeemAtFacebook(_ query: [String: String]) throws -> ServedResponse {
    guard query["client_secret"] != nil else { return try redeem(query, authorization: nil) }
    guard
      let (request, person) = state.withLock({ $0.codes.removeValue(forKey: query["code"] ?? "") }),
      query["client_secret"] == Self.secret, query["redirect_uri"] == request["redirect_uri"],
      request["nonce"] == nil
    else {
      return .json(
        #"{"error": {"message": "Invalid verification code.", "type": "OAuthException", "code": 100}}"#,
        status: 400
      )
    }
    let token = SecureRandom.token()
    state.withLock { $0.facebookTokens[token] = person }
    return try .encoding(["access_token": token, "token_type": "bearer"])
  }

  private func redeem(_ form: [String: String], authorization: String?) throws -> ServedResponse {
    guard try isClient(form, authorization: authorization) else {
      return .json(#"{"error": "invalid_client"}"#, status: 401)
    }
    guard
      let (request, person) = state.withLock({ $0.codes.removeValue(forKey: form["code"] ?? "") }),
      form["grant_type"] == "authorization_code", form["redirect_uri"] == request["redirect_uri"],
      SHA256.digest((form["code_verifier"] ?? "").utf8).base64URL == request["code_challenge"]
    else { return .json(#"{"error": "invalid_grant"}"#, status: 400) }
    var claims: JSONValue = id == "oidc" ? ["sub": person["sub"] ?? .null] : person
    claims["aud"] = .string(Self.clientID)
    claims["nonce"] = person["nonce"] ?? .string(request["nonce"] ?? "")
    return try .encoding([
      "id_token": idToken(claims), "access_token": Array(JSON.encode(person)).base64URL,
    ])
  }

  private func isClient(_ form: [String: String], authorization: String?) throws -> Bool {
    switch id {
    case "oidc":
      return authorization == "Basic "
        + Data("web-client:s3cret%2B%2F%3D".utf8).base64EncodedString()
    case "apple":
      let keys = JSONWebKeySet(keys: [JSONWebKey(appleKey.publicKey, id: "KEY")])
      let claims: JSONValue = try JSONWebToken(parsing: form["client_secret"] ?? "").claims(
        signedBy: keys
      )
      return claims["iss"] == "TEAM" && claims["sub"]?.text == Self.clientID
        && claims["aud"]?.text == server.url
    case "facebook": return form["client_id"] == Self.clientID
    default: return form["client_id"] == Self.clientID && form["client_secret"] == Self.secret
    }
  }
}

extension ServedResponse {
  static func encoding(_ value: some Encodable) throws -> ServedResponse {
    try .json(String(decoding: JSON.encode(value), as: UTF8.self))
  }
}

extension ServedRequest {
  var json: JSONValue { (try? JSON.decode(from: Data(body))) ?? .null }
}
