import Foundation
import Service
import Settings

struct MetronSettings: Sendable {
  static let help = [token.help, username.help, password.help, address.help, interval.help]

  private static let token = Setting.secret(
    "MAGPIE_METRON_TOKEN", "an API token of a Metron account, for the comics catalogue")
  private static let username = Setting.text("MAGPIE_METRON_USERNAME", "a Metron account's name, in place of a token")
  private static let password = Setting.secret("MAGPIE_METRON_PASSWORD", "that account's password")
  private static let address = Setting.address("MAGPIE_METRON_URL", "Metron's API", default: "https://metron.cloud/api")
  private static let interval = Setting.count(
    "MAGPIE_METRON_INTERVAL", "seconds between two requests to Metron, across all servers", default: 3, in: 0...3600)

  let address: String
  let authorization: String
  let interval: Double

  /// Nil when there is no account, or Metron may not be contacted.
  init?(_ context: Context) throws {
    let environment = context.environment
    address = try environment.value(of: Self.address)
    interval = Double(try environment.value(of: Self.interval))
    switch try (
      environment.value(of: Self.token), environment.value(of: Self.username), environment.value(of: Self.password)
    ) {
    case (let token?, _, _): authorization = "Bearer \(token)"
    case (nil, let name?, let password?):
      authorization = "Basic " + Data("\(name):\(password)".utf8).base64EncodedString()
    case (nil, nil, nil): return nil
    default: throw SettingError("Set both \(Self.username.name) and \(Self.password.name), or neither.")
    }
    // An address that the operator gave is no built-in source.
    guard context.settings.usesPublicSources || environment.variables[Self.address.name]?.isEmpty == false else {
      return nil
    }
  }
}
