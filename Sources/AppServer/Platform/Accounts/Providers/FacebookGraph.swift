import API
import Crypto
import HTTPClient
import Mail

/// Facebook's own sign-in, in a browser or in its SDK on Android, gives an opaque access token,
/// which only the Graph API can vouch for.
struct FacebookGraph: Sendable {
  private struct Inspection: Decodable {
    struct Token: Decodable {
      let isValid: Bool
      let appId: String?
      let userId: String?
    }

    let data: Token
  }

  private struct Grant: Decodable {
    let accessToken: String
  }

  private struct Person: Decodable {
    let email: String?
    let firstName: String?
    let lastName: String?
  }

  let address: String
  let issuer: String

  func dialogURL(for challenge: IdentityProvider.Challenge, appID: String) -> String {
    let query: FormFields = [
      ("response_type", "code"), ("client_id", appID), ("redirect_uri", challenge.redirectURI),
      ("state", challenge.state), ("scope", "email,public_profile"),
    ]
    return "\(issuer)/dialog/oauth?\(formEncoded(query))"
  }

  func identity(
    code: String,
    redirectURI: String,
    appID: String,
    secret: String,
    http: any HTTPSending
  ) async throws -> ExternalIdentity {
    let query: FormFields = [
      ("client_id", appID), ("redirect_uri", redirectURI), ("client_secret", secret),
      ("code", code),
    ]
    let grant: Grant = try await http.ask(.provider("\(address)/oauth/access_token", query: query))
    return try await identity(
      accessToken: grant.accessToken,
      appID: appID,
      secret: secret,
      http: http
    )
  }

  func identity(
    accessToken: String,
    appID: String,
    secret: String?,
    http: any HTTPSending
  ) async throws -> ExternalIdentity {
    guard let secret else {
      throw Problem.providerUnavailable("MAGPIE_FACEBOOK_CLIENT_SECRET is not set.")
    }
    let inspection: Inspection = try await http.ask(
      .provider(
        "\(address)/debug_token",
        query: [("input_token", accessToken), ("access_token", "\(appID)|\(secret)")]
      )
    )
    // Any other app that the person uses holds a token that `/me` would accept too.
    guard inspection.data.isValid, inspection.data.appId == appID,
      let subject = inspection.data.userId
    else {
      throw Problem.signInRefused("The Facebook token has expired, or was made for another app.")
    }
    let proof = HMAC.sha256(accessToken.utf8, key: Array(secret.utf8)).hex
    let person: Person = try await http.ask(
      .provider(
        "\(address)/me",
        query: [
          ("fields", "email,first_name,last_name"), ("access_token", accessToken),
          ("appsecret_proof", proof),
        ]
      )
    )
    // Facebook does not say whether it has checked the address.
    return ExternalIdentity(
      issuer: issuer,
      subject: subject,
      email: person.email.flatMap(EmailAddress.init),
      isEmailVerified: false,
      firstName: person.firstName,
      lastName: person.lastName
    )
  }
}
