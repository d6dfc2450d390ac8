import HTTPServer
import Runtime
import Settings
import Wire

public struct GatewaySettings: Sendable {
  public static let help =
    [Setting.listen.help, Setting.tlsCertificate.help, tlsKey.help, Setting.dataFolder.help]
    + WireEndpoint.settings
    + [
      webFolder.help, trustedProxies.help, metricsListen.help, Setting.rateLimit.help,
      Log.level.help,
    ]

  private static let tlsKey = Setting.text(
    "MAGPIE_TLS_KEY",
    "the path of that certificate's PEM key"
  )
  private static let webFolder = Setting.text(
    "MAGPIE_WEB_DIR",
    "the built web app",
    shownAs: "web, beside the executable"
  )
  private static let trustedProxies = Setting<Set<String>>(
    "MAGPIE_TRUSTED_PROXIES",
    "addresses of reverse proxies whose X-Forwarded-For is believed, with commas",
    default: [],
    shownAs: "none",
    expects: "a list of single IP addresses"
  ) { text in
    let addresses = text.lowercased().split { $0 == "," || $0 == " " }.map(String.init)
    return addresses.joined().allSatisfy { $0.isHexDigit || $0 == "." || $0 == ":" }
      ? Set(addresses) : nil
  }
  private static let metricsListen = Setting<SocketAddress?>(
    "MAGPIE_METRICS_LISTEN",
    "a private address at which to serve Prometheus's /metrics",
    default: nil,
    shownAs: "none",
    expects: "HOST:PORT"
  ) { text in SocketAddress(text).flatMap { $0.host == nil ? .none : .some($0) } }

  let listen: SocketAddress
  let tlsFiles: (certificate: String, key: String)?
  let metricsListen: SocketAddress?
  let server: WireEndpoint
  let webFolder: String
  let trustedProxies: Set<String>
  let limitsRequests: Bool
  let log: Log

  public init(_ environment: Environment) throws {
    listen = try environment.value(of: .listen)
    switch try (environment.value(of: .tlsCertificate), environment.value(of: Self.tlsKey)) {
    case (nil, nil): tlsFiles = nil
    case (let certificate?, let key?): tlsFiles = (certificate, key)
    default:
      throw SettingError("HTTPS needs both \(Setting.tlsCertificate.name) and \(Self.tlsKey.name).")
    }
    metricsListen = try environment.value(of: Self.metricsListen)
    server = try WireEndpoint(environment)
    webFolder = try environment.value(of: Self.webFolder) ?? Release.sibling(named: "web")
    trustedProxies = try environment.value(of: Self.trustedProxies)
    limitsRequests = try environment.value(of: .rateLimit)
    log = Log(process: "gateway", threshold: try environment.value(of: Log.level))
  }

  func loadIdentity() throws(TLSIdentity.Unusable) -> TLSIdentity? {
    guard let tlsFiles else { return nil }
    return try TLSIdentity(certificateFile: tlsFiles.certificate, keyFile: tlsFiles.key)
  }
}
