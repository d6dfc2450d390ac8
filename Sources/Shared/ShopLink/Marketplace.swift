/// One of Amazon's national shops.
public struct Marketplace: Sendable, Hashable {
  /// Such as `amazon.co.uk`.
  public let domain: String
  /// The ISO code of its own currency.
  public let currency: String
  /// Its main language, such as `en-GB`.
  public let language: String

  public init?(host: String) {
    guard
      let found = Self.all.first(where: { host == $0.domain || host.hasSuffix(".\($0.domain)") }),
      ["", "www.", "smile.", "m.", "read.", "business.", "us."].contains(
        host.dropLast(found.domain.count)
      )
    else { return nil }
    self = found
  }

  private init(_ suffix: String, _ currency: String, _ language: String) {
    domain = "amazon.\(suffix)"
    self.currency = currency
    self.language = language
  }

  public static let all: [Marketplace] = [
    .init("com", "USD", "en-US"), .init("ca", "CAD", "en-CA"), .init("com.mx", "MXN", "es-MX"),
    .init("com.br", "BRL", "pt-BR"), .init("co.uk", "GBP", "en-GB"), .init("ie", "EUR", "en-IE"),
    .init("de", "EUR", "de-DE"), .init("fr", "EUR", "fr-FR"), .init("it", "EUR", "it-IT"),
    .init("es", "EUR", "es-ES"), .init("nl", "EUR", "nl-NL"), .init("com.be", "EUR", "fr-BE"),
    .init("se", "SEK", "sv-SE"), .init("pl", "PLN", "pl-PL"), .init("com.tr", "TRY", "tr-TR"),
    .init("ae", "AED", "en-AE"), .init("sa", "SAR", "ar-AE"), .init("eg", "EGP", "ar-AE"),
    .init("co.za", "ZAR", "en-ZA"), .init("in", "INR", "en-IN"), .init("co.jp", "JPY", "ja-JP"),
    .init("cn", "CNY", "zh-CN"), .init("sg", "SGD", "en-SG"), .init("com.au", "AUD", "en-AU"),
  ]

  static let shortLinkHosts: Set = [
    "a.co", "amzn.eu", "amzn.to", "amzn.in", "amzn.asia", "amzn.com",
  ]

  public func productURL(asin: String) -> String { "https://www.\(domain)/dp/\(asin)" }

  /// The text as an ASIN: `B` and nine letters or digits, or an ISBN-10.
  public static func asin(_ text: some StringProtocol) -> String? {
    let upper = text.uppercased()
    guard upper.utf8.count == 10, upper.utf8.allSatisfy(\.isLetterOrDigit) else { return nil }
    let isAmazonsOwn = upper.hasPrefix("B") && upper.contains(where: \.isNumber)
    let isISBN = upper.dropLast().allSatisfy(\.isNumber)
    guard isAmazonsOwn || isISBN else { return nil }
    return upper
  }

  static func asin(in link: URLParts) -> String? {
    let markers: Set = [
      "dp", "product", "d", "asin", "offer-listing", "product-reviews", "-", "detail",
    ]
    let segments = link.segments.map(\.percentDecoded)
    for (marker, segment) in zip(segments, segments.dropFirst())
    where markers.contains(marker.lowercased()) {
      if let found = asin(segment.prefix { $0.isLetter || $0.isNumber }) { return found }
    }
    return link.parameters.first { $0.name.lowercased() == "asin" }.flatMap { asin($0.value) }
  }
}
