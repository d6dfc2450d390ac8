import Crypto
import HTTPClient
import Settings

/// A provider is on once its client id is set.
enum ProviderSettings {
  private struct SessionDevice {
    let ids: Setting<String?>
    let secret: Setting<String?>

    init(_ prefix: String, _ name: String) {
      ids = .text(
        "MAGPIE_\(prefix)_CLIENT_ID",
        "\(name) client ids, separated by commas, the web client's first"
      )
      secret = .secret("MAGPIE_\(prefix)_CLIENT_SECRET", "the \(name) web client's secret")
    }
  }

  private static let google = SessionDevice("GOOGLE", "Google")
  private static let googleURL = Setting.address(
    "MAGPIE_GOOGLE_URL",
    "Google's issuer",
    default: "https://accounts.google.com"
  )
  private static let apple = SessionDevice("APPLE", "Apple")
  private static let appleTeam = Setting.text("MAGPIE_APPLE_TEAM_ID", "the Apple developer team")
  private static let appleKeyID = Setting.text(
    "MAGPIE_APPLE_KEY_ID",
    "the id of the Sign in with Apple key"
  )
  private static let appleKey = Setting<P256PrivateKey?>(
    "MAGPIE_APPLE_PRIVATE_KEY",
    "the Sign in with Apple key",
    default: nil,
    shownAs: "none",
    expects: "the text of the .p8 file",
    isSecret: true
  ) { (try? P256PrivateKey(pem: $0)).map(Optional.some) }
  private static let appleURL = Setting.address(
    "MAGPIE_APPLE_URL",
    "Apple's issuer",
    default: "https://appleid.apple.com"
  )
  private static let facebook = SessionDevice("FACEBOOK", "Facebook")
  private static let facebookURL = Setting.address(
    "MAGPIE_FACEBOOK_URL",
    "Facebook's issuer",
    default: "https://www.facebook.com"
  )
  private static let facebookGraphURL = Setting.address(
    "MAGPIE_FACEBOOK_GRAPH_URL",
    "Facebook's Graph API",
    default: "https://graph.facebook.com"
  )
  private static let facebookLimitedURL = Setting.address(
    "MAGPIE_FACEBOOK_LIMITED_URL",
    "Facebook's Limited Login",
    default: "https://limited.facebook.com"
  )
  private static let other = SessionDevice("OIDC", "OpenID Connect")
  private static let otherName = Setting.text(
    "MAGPIE_OIDC_NAME",
    "the name on its sign-in button",
    shownAs: "OpenID Connect"
  )
  private static let otherURL = Setting<String>(
    "MAGPIE_OIDC_URL",
    "the issuer of any other OpenID Connect provider",
    default: "",
    shownAs: "none",
    expects: "an http:// or https:// address"
  ) { $0.wholeMatch(of: /(https?:\/\/.+?)\/?/).map { String($0.1) } }

  static let help = [
    google.ids.help, google.secret.help, googleURL.help, apple.ids.help, appleTeam.help,
    appleKeyID.help, appleKey.help,
    appleURL.help, facebook.ids.help, facebook.secret.help, facebookURL.help, facebookGraphURL.help,
    facebookLimitedURL.help, otherURL.help, other.ids.help, other.secret.help, otherName.help,
  ]

  static func providers(
    in environment: Environment,
    http: any HTTPSending
  ) throws -> [IdentityProvider] {
    func provider(
      _ id: String,
      _ name: String,
      _ dialect: IdentityProvider.Dialect,
      _ client: SessionDevice,
      at url: Setting<String>
    ) throws -> IdentityProvider? {
      guard let ids = try environment.value(of: client.ids) else { return nil }
      let address = try environment.value(of: url)
      guard !address.isEmpty else {
        throw SettingError("\(client.ids.name) needs \(url.name) too.")
      }
      return try IdentityProvider(
        id: id,
        name: name,
        dialect: dialect,
        clientIDs: ids.split { $0 == "," || $0 == " " }.map(String.init),
        clientSecret: environment.value(of: client.secret),
        directory: ProviderDirectory(address: address, http: http),
        http: http
      )
    }
    let graph = try FacebookGraph(
      address: environment.value(of: facebookGraphURL),
      issuer: environment.value(of: facebookURL)
    )
    let limitedLogin = try ProviderDirectory(
      address: environment.value(of: facebookLimitedURL),
      http: http
    )
    return try [
      provider("google", "Google", .google, google, at: googleURL),
      provider("apple", "Apple", .apple(appleClientKey(in: environment)), apple, at: appleURL),
      provider(
        "facebook",
        "Facebook",
        .facebook(graph, limitedLogin: limitedLogin),
        facebook,
        at: facebookURL
      ),
      provider(
        "oidc",
        environment.value(of: otherName) ?? "OpenID Connect",
        .standard,
        other,
        at: otherURL
      ),
    ].compactMap { $0 }
  }

  private static func appleClientKey(in environment: Environment) throws -> AppleClientKey? {
    guard let key = try environment.value(of: appleKey) else { return nil }
    guard let team = try environment.value(of: appleTeam),
      let keyID = try environment.value(of: appleKeyID)
    else {
      throw SettingError("\(appleKey.name) needs \(appleTeam.name) and \(appleKeyID.name) too.")
    }
    return AppleClientKey(teamID: team, keyID: keyID, key: key)
  }
}
