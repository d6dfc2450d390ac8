import HTTPClient
import ShopLink

/// The headers of one desktop browser, the same on every visit, since shops serve other pages to other clients.
enum BrowserHeaders {
  static func identity(for link: ShopLink) -> HTTPHeaders {
    let language = link.marketplace?.language ?? "en-US"
    let fallback = language.hasPrefix("en") ? "" : ",en;q=0.5"
    return [
      "User-Agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
      "Accept-Language": "\(language),\(language.prefix(2));q=0.8\(fallback)",
    ]
  }

  static func navigation(to link: ShopLink) -> HTTPHeaders {
    HTTPHeaders(
      identity(for: link).fields + [
        ("Accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"),
        ("Upgrade-Insecure-Requests", "1"),
        ("Sec-Fetch-Dest", "document"), ("Sec-Fetch-Mode", "navigate"), ("Sec-Fetch-Site", "none"),
        ("Sec-Fetch-User", "?1"),
      ])
  }

  /// Without this cookie Amazon picks a currency by the visitor's IP address.
  static func preferences(for link: ShopLink) -> [(name: String, value: String)] {
    link.marketplace.map { [("i18n-prefs", $0.currency)] } ?? []
  }
}
