import Settings

/// A service that fetches shop pages and images on Magpie's behalf: `http://host/fetch?url={url}`.
public struct FetchRelay: Sendable, Equatable {
  private let before: String
  private let after: String

  public init?(_ template: String) {
    let parts = template.split(separator: "{url}", omittingEmptySubsequences: false)
    guard parts.count == 2, WebAddress(parts.joined()) != nil else { return nil }
    before = String(parts[0])
    after = String(parts[1])
  }

  /// The address at which the relay serves `url`.
  public func address(for url: String) -> String {
    before + Curl.percentEncoded(url) + after
  }
}

/// The kinds of relay that an operator can name.
public enum RelayService: Sendable, Equatable {
  case template(FetchRelay)
  /// The address of a service that speaks FlareSolverr's `POST /v1`. It fetches pages, and no
  /// images.
  case flareSolverr(String)

  public init?(_ text: String) {
    if let relay = FetchRelay(text) {
      self = .template(relay)
    } else if text.hasSuffix("/v1"), WebAddress(text) != nil {
      self = .flareSolverr(text)
    } else {
      return nil
    }
  }

  public var template: FetchRelay? {
    if case .template(let relay) = self { relay } else { nil }
  }
}

extension Setting where Value == [NetworkRange] {
  public static let allowNetworks = Setting(
    "MAGPIE_ALLOW_NETWORKS",
    "private ranges that users' URLs may reach, such as an ntfy server on the LAN",
    default: [],
    shownAs: "none",
    expects: "addresses or ranges separated by commas, such as 192.168.1.0/24"
  ) { text in
    let words = text.split { $0 == "," || $0 == " " }
    let ranges = words.compactMap { NetworkRange(String($0)) }
    return ranges.count == words.count ? ranges : nil
  }
}

extension Setting where Value == RelayService? {
  public static let fetchRelay = relay(
    "MAGPIE_FETCH_RELAY",
    "fetch all shop pages and images through this service"
  )

  public static func relay(_ name: String, _ meaning: String) -> Setting {
    let expects =
      """
      an address with {url} in it, such as http://host/fetch?url={url}, or FlareSolverr's, such \
      as http://host:8191/v1
      """
    return Setting(name, meaning, default: nil, shownAs: "none", expects: expects, isSecret: true) {
      text in
      RelayService(text).map(Optional.some)
    }
  }
}

extension Setting where Value == String? {
  public static let proxy = proxyAddress(
    "MAGPIE_PROXY",
    "fetch shop pages and images through this proxy"
  )

  public static func proxyAddress(_ name: String, _ meaning: String) -> Setting {
    let expects = "an http://, https://, socks5:// or socks5h:// address"
    return Setting(name, meaning, default: nil, shownAs: "none", expects: expects, isSecret: true) {
      text in
      ["http", "https", "socks5", "socks5h"].contains { text.hasPrefix("\($0)://") }
        ? .some(text) : nil
    }
  }
}

extension Setting where Value == Double {
  public static let browserIdleTime = seconds(
    "MAGPIE_CHROMIUM_IDLE",
    "seconds without a page after which the browser ends",
    default: 60
  )
}
