/// A link to a product, in the one spelling that identifies it.
public struct ShopLink: Sendable, Hashable {
  /// What tells a listing apart at a shop that serves it under many paths.
  public struct Item: Sendable {
    public let number: String
    public let choosingParameters: [String]
  }

  public static let maximumLength = 2048

  public let parts: URLParts
  public let marketplace: Marketplace?
  public let asin: String?
  /// A title to show until the page has been read.
  public var name: String { LinkName.of(given, asin: asin) }
  /// As it was written, which may have more words than the canonical spelling.
  private let given: URLParts

  /// Takes a link with or without its scheme, alone or inside the text that a share sheet produces.
  public init(text: String) throws(ShopLinkError) {
    guard text.utf8.count <= 4 * Self.maximumLength else { throw ShopLinkError.tooLong }
    let found = try SharedText(text).firstLink()
    guard !found.hasCredentials else {
      throw ShopLinkError("A link with a user name or password cannot be tracked.")
    }
    given = found.withoutAmazonShortcut.withoutSponsoredRedirect
    marketplace = Marketplace(host: given.host)
    asin = marketplace == nil ? nil : Marketplace.asin(in: given)
    if let marketplace, let asin, let product = URLParts(marketplace.productURL(asin: asin)) {
      parts = product
    } else {
      parts = given.canonical
    }
    guard url.utf8.count <= Self.maximumLength else { throw ShopLinkError.tooLong }
  }

  public var url: String { parts.text }

  public static func == (left: ShopLink, right: ShopLink) -> Bool { left.parts == right.parts }
  public func hash(into hasher: inout Hasher) { hasher.combine(parts) }

  public var item: Item? {
    guard let asin else { return ListingAddress.item(in: parts) }
    return Item(number: asin, choosingParameters: [])
  }

  /// The address to ask for. Without these parameters Amazon may show the family's page, and no
  /// variant's price.
  public var fetchURL: String { asin == nil ? url : url + "?th=1&psc=1" }

  /// The key for budgets and pauses. A shop's hosts share their guards, so they share this too.
  public var domain: String { RegistrableDomain.of(shop) }

  /// Shopify's product pages are at `/products/handle`, perhaps after a language.
  public var mayBeShopify: Bool {
    parts.segments.count <= 3 && parts.segments.dropLast().last == "products"
  }

  /// The shop's name, such as `amazon.it`.
  public var shop: String {
    if let marketplace { return marketplace.domain }
    for prefix in ["www.", "m."] where parts.host.hasPrefix(prefix) {
      let rest = parts.host.dropFirst(prefix.count)
      if rest.contains(".") { return String(rest) }
    }
    return parts.host
  }

  /// Only fetching it tells which product it stands for.
  public var isShortLink: Bool { Marketplace.shortLinkHosts.contains(shop) }

}

public struct ShopLinkError: Error, Sendable, Equatable, CustomStringConvertible {
  static let tooLong = ShopLinkError(
    "The link is longer than \(ShopLink.maximumLength) characters."
  )

  public let description: String

  init(_ description: String) {
    self.description = description
  }
}
