import API
import Foundation
import Service
import Settings

/// What the operator has set for one catalogue.
struct CatalogueSettings: Sendable {
  static let help = [
    token.help, username.help, password.help, metronAddress.help, metronInterval.help,
    gcdAddress.help,
    gcdInterval.help,
  ]

  private static let token = Setting.secret(
    "MAGPIE_METRON_TOKEN",
    "an API token of a Metron account, for the comics catalogue"
  )
  private static let username = Setting.text(
    "MAGPIE_METRON_USERNAME",
    "a Metron account's name, in place of a token"
  )
  private static let password = Setting.secret("MAGPIE_METRON_PASSWORD", "that account's password")
  private static let metronAddress = Setting.address(
    "MAGPIE_METRON_URL",
    "Metron's API",
    default: "https://metron.cloud/api"
  )
  private static let metronInterval = Setting.count(
    "MAGPIE_METRON_INTERVAL",
    "seconds between two requests to Metron, across all servers",
    default: 3,
    in: 0...3600
  )
  private static let gcdAddress = Setting.address(
    "MAGPIE_GCD_URL",
    "the Grand Comics Database's API",
    default: "https://www.comics.org/api"
  )
  private static let gcdInterval = Setting.count(
    "MAGPIE_GCD_INTERVAL",
    "seconds between two requests to the Grand Comics Database",
    default: 6,
    in: 0...3600
  )

  let source: ComicSource
  let address: String
  let interval: Double
  /// With the operator's account, the catalogue is on whatever the administrator does.
  let authorization: String?
  let mayBeContacted: Bool

  var isSwitchable: Bool { mayBeContacted && authorization == nil }

  init(of source: ComicSource, _ context: Context) throws {
    let environment = context.environment
    let addressSetting = source == .gcd ? Self.gcdAddress : Self.metronAddress
    let intervalSetting = source == .gcd ? Self.gcdInterval : Self.metronInterval
    self.source = source
    address = try environment.value(of: addressSetting)
    interval = Double(try environment.value(of: intervalSetting))
    authorization = source == .metron ? try Self.metronAccount(in: environment) : nil
    // An address that the operator gave is no built-in source.
    let givenAddress = environment.variables[addressSetting.name] ?? ""
    mayBeContacted = context.settings.usesPublicSources || !givenAddress.isEmpty
  }

  private static func metronAccount(in environment: Environment) throws -> String? {
    switch try (
      environment.value(of: token), environment.value(of: username), environment.value(of: password)
    ) {
    case (let token?, _, _): "Bearer \(token)"
    case (nil, let name?, let password?):
      "Basic " + Data("\(name):\(password)".utf8).base64EncodedString()
    case (nil, nil, nil): nil
    default: throw SettingError("Set both \(username.name) and \(password.name), or neither.")
    }
  }
}
