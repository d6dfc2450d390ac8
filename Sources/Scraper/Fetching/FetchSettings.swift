import Glibc
import HTTPClient
import ScraperContract
import Settings
import ShopLink

/// The operator's choices on how pages are fetched.
public struct FetchSettings: Sendable {
  public static let help =
    [
      timeout.help, chromium.help, Setting.browserIdleTime.help, guardHost.help,
      Setting.dataFolder.help,
    ]
    + HTTPClient.settings + [fallbackProxy.help, fallbackRelay.help, fallbackShops.help]

  private static let timeout = Setting.seconds(
    "MAGPIE_FETCH_TIMEOUT",
    "the time limit for fetching and rendering one page",
    default: 25
  )
  private static let chromium = Setting.secret(
    "MAGPIE_CHROMIUM",
    "the browser: a program, the http:// or ws:// address of a remote one's DevTools, or `off`",
    shownAs: "chromium in PATH"
  )
  private static let guardHost = Setting.text(
    "MAGPIE_CHROMIUM_GUARD_HOST",
    "this machine's address, at which a remote browser reaches the address guard",
    shownAs: "the one that reaches the browser"
  )
  private static let fallbackProxy = Setting.proxyAddress(
    "MAGPIE_FALLBACK_PROXY",
    "a proxy for the shops that turn Magpie's own ways away"
  )
  private static let fallbackRelay = Setting.relay(
    "MAGPIE_FALLBACK_RELAY",
    "a relay or FlareSolverr for the shops that turn every other way away"
  )
  private static let fallbackShops = Setting<[String]>(
    "MAGPIE_FALLBACK_SHOPS",
    "shops whose pages are fetched through the fallback proxy or relay alone",
    default: [],
    shownAs: "none",
    expects: "host names separated by commas, such as amazon.com,walmart.com"
  ) { text in
    let names = text.split { $0 == "," || $0 == " " }
    let domains = names.compactMap { try? ShopLink(text: "https://\($0)") }.filter {
      $0.parts.path == "/"
    }.map(
      \.domain
    )
    return domains.count == names.count ? domains : nil
  }

  let timeout: Duration
  /// Nil when there is none to use.
  public let browser: BrowserSource?
  public let cookieFolder: String
  let browserIdleTime: Duration
  let guardHost: String?
  let allowedNetworks: [NetworkRange]
  let relay: RelayService?
  let proxy: String?
  let fallbackRelay: RelayService?
  let fallbackProxy: String?
  let fallbackShops: [String]
  let searchPath: String

  public init(_ environment: Environment) throws(SettingError) {
    timeout = .seconds(try environment.value(of: Self.timeout))
    searchPath = environment.searchPath
    browser = BrowserSource(try environment.value(of: Self.chromium), environment: environment)
    cookieFolder = try environment.dataFolder() + "/cookies"
    browserIdleTime = .seconds(try environment.value(of: .browserIdleTime))
    guardHost = try environment.value(of: Self.guardHost)
    allowedNetworks = try environment.value(of: .allowNetworks)
    relay = try environment.value(of: .fetchRelay)
    proxy = try environment.value(of: .proxy)
    fallbackRelay = try environment.value(of: Self.fallbackRelay)
    fallbackProxy = try environment.value(of: Self.fallbackProxy)
    fallbackShops = try environment.value(of: Self.fallbackShops)
    let hasFallback = fallbackRelay != nil || fallbackProxy != nil
    guard hasFallback || fallbackShops.isEmpty else {
      throw SettingError(
        "MAGPIE_FALLBACK_SHOPS needs MAGPIE_FALLBACK_PROXY or MAGPIE_FALLBACK_RELAY."
      )
    }
    guard !hasFallback || relay == nil && proxy == nil else {
      throw SettingError(
        """
        MAGPIE_PROXY and MAGPIE_FETCH_RELAY take every fetch, so they cannot go with a fallback \
        proxy or relay.
        """
      )
    }
  }

  /// Never empty, and cheapest first.
  public func ways(to link: ShopLink) -> [FetchWay] {
    // FlareSolverr has one browser and takes no headers, so all ways through it are the same.
    if case .flareSolverr = relay { return [.relay] }
    var ways: [FetchWay] = []
    if fallbackShops.isEmpty || !fallbackShops.contains(link.domain) {
      ways += [.plain, .honest, .browser]
    }
    if fallbackProxy != nil { ways += [.proxy, .proxyBrowser] }
    if fallbackRelay != nil { ways.append(.relay) }
    return ways.filter { browser != nil || !$0.usesBrowser }
  }
}

public enum BrowserSource: Sendable {
  case program(path: String)
  case remote(address: String)

  fileprivate init?(_ text: String?, environment: Environment) {
    if let text, ["http://", "https://", "ws://", "wss://"].contains(where: text.hasPrefix) {
      self = .remote(address: text)
    } else if text != "off", let path = environment.program(named: text ?? "chromium") ?? text {
      // One that was named and is missing stays, so that its failure is reported.
      self = .program(path: path)
    } else {
      return nil
    }
  }
}

extension Environment {
  fileprivate var searchPath: String { variables["PATH"] ?? "/usr/local/bin:/usr/bin:/bin" }

  /// The path of an executable, given as a path or by its name in `PATH`.
  public func program(named name: String) -> String? {
    let places =
      name.contains("/") ? [name] : searchPath.split(separator: ":").map { "\($0)/\(name)" }
    return places.first { access($0, X_OK) == 0 }
  }
}
