import HTTPClient
import Runtime
import ShopLink

/// What Magpie says about itself. It is the same on every visit, since shops serve other pages to
/// other clients.
enum RequestHeaders {
  private static let pageTypes = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

  /// Firefox's headers, in its order.
  static func ofBrowser(for link: ShopLink) -> HTTPHeaders {
    var headers: HTTPHeaders = [
      "User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
      "Accept": pageTypes,
    ]
    headers["Accept-Language"] = acceptLanguage(for: link)
    headers.fields += [
      ("Accept-Encoding", "gzip, deflate, br, zstd"),
      ("Upgrade-Insecure-Requests", "1"),
      ("Sec-Fetch-Dest", "document"),
      ("Sec-Fetch-Mode", "navigate"),
      ("Sec-Fetch-Site", "none"),
      ("Sec-Fetch-User", "?1"),
      ("Priority", "u=0, i"),
    ]
    return headers
  }

  static func ofMagpie(for link: ShopLink) -> HTTPHeaders {
    var headers: HTTPHeaders = ["User-Agent": "Magpie/\(Release.version)", "Accept": pageTypes]
    headers["Accept-Language"] = link.marketplace?.language
    return headers
  }

  /// Only Amazon is told a country, since other shops may convert their prices for it.
  static func languages(for link: ShopLink) -> [String] {
    link.marketplace.map { [$0.language, String($0.language.prefix(2))] } ?? ["en"]
  }

  /// Without this cookie Amazon picks a currency by the visitor's IP address.
  static func preferences(for link: ShopLink) -> [(name: String, value: String)] {
    link.marketplace.map { [("i18n-prefs", $0.currency)] } ?? []
  }

  /// A Shopify shop shows its own currency to a visitor who states no language.
  private static func acceptLanguage(for link: ShopLink) -> String? {
    guard !link.mayBeShopify else { return nil }
    return zip(languages(for: link), ["", ";q=0.5"]).map { $0 + $1 }.joined(separator: ",")
  }
}
