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

extension Setting where Value == [NetworkRange] {
  public static let allowNetworks = Setting(
    "MAGPIE_ALLOW_NETWORKS", "private ranges that users' URLs may reach, such as an ntfy server on the LAN",
    default: [], shownAs: "none", expects: "addresses or ranges separated by commas, such as 192.168.1.0/24"
  ) { text in
    let words = text.split { $0 == "," || $0 == " " }
    let ranges = words.compactMap { NetworkRange(String($0)) }
    return ranges.count == words.count ? ranges : nil
  }
}

extension Setting where Value == FetchRelay? {
  public static let fetchRelay = Setting(
    "MAGPIE_FETCH_RELAY", "fetch all shop pages and images through this service", default: nil, shownAs: "none",
    expects: "an address with {url} in it, such as http://host/fetch?url={url}", isSecret: true
  ) { text in FetchRelay(text).map(Optional.some) }
}

extension Setting where Value == String? {
  public static let proxy = Setting(
    "MAGPIE_PROXY", "fetch shop pages and images through this proxy", default: nil, shownAs: "none",
    expects: "an http://, https://, socks5:// or socks5h:// address", isSecret: true
  ) { text in ["http", "https", "socks5", "socks5h"].contains { text.hasPrefix("\($0)://") } ? .some(text) : nil }
}
