import Runtime
import Settings
import Wire

public struct GatewaySettings: Sendable {
  public static let help =
    [Setting.listen.help, Setting.dataFolder.help] + WireEndpoint.settings
    + [webFolder.help, trustedProxies.help, Setting.rateLimit.help, Log.level.help]

  private static let webFolder = Setting.text(
    "MAGPIE_WEB_DIR", "the built web app", shownAs: "web, beside the executable")
  private static let trustedProxies = Setting<Set<String>>(
    "MAGPIE_TRUSTED_PROXIES", "addresses of reverse proxies whose X-Forwarded-For is believed, with commas",
    default: [],
    shownAs: "none", expects: "a list of IP addresses"
  ) { Set($0.split { $0 == "," || $0 == " " }.map(String.init)) }

  let listen: SocketAddress
  let server: WireEndpoint
  let webFolder: String
  let trustedProxies: Set<String>
  let limitsRequests: Bool
  let log: Log

  public init(_ environment: Environment) throws {
    listen = try environment.value(of: .listen)
    server = try WireEndpoint(environment)
    webFolder = try environment.value(of: Self.webFolder) ?? Release.sibling(named: "web")
    trustedProxies = try environment.value(of: Self.trustedProxies)
    limitsRequests = try environment.value(of: .rateLimit)
    log = Log(process: "gateway", threshold: try environment.value(of: Log.level))
  }
}
