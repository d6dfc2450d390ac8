/// How a large shop addresses its listings. Such shops invent tracking parameters faster than a
/// list could follow, so here everything goes but the item's number and what is known to choose an
/// offer.
struct ListingAddress: Sendable {
  /// The first label of the shop's registrable domain, so that it holds in every country.
  private let brand: String
  /// The path segment that comes before the item's number.
  private let marker: String
  /// What stands round the number in the shortest path that the shop serves.
  private var prefix: String
  private var suffix = ""
  private let choosingParameters: Set<String>

  private static let all = [
    ListingAddress(brand: "ebay", marker: "itm", prefix: "itm/", choosingParameters: ["var"]),
    ListingAddress(
      brand: "walmart",
      marker: "ip",
      prefix: "ip/",
      choosingParameters: ["selectedSellerId", "selectedOfferId", "conditionGroupCode"]
    ),
    ListingAddress(
      brand: "etsy",
      marker: "listing",
      prefix: "listing/",
      choosingParameters: ["variation0", "variation1"]
    ),
    ListingAddress(
      brand: "aliexpress",
      marker: "item",
      prefix: "item/",
      suffix: ".html",
      choosingParameters: ["sku_id"]
    ),
    ListingAddress(brand: "target", marker: "-", prefix: "-/A-", choosingParameters: ["preselect"]),
  ]

  /// Nil when the link is to no listing of these shops.
  static func canonical(_ link: URLParts) -> URLParts? {
    guard let shop = of(link), let path = shop.shortestPath(in: link.segments) else { return nil }
    var canonical = link
    canonical.path = path
    canonical.fragment = nil
    canonical.query = link.query.filter {
      shop.choosingParameters.contains(String(URLParts.name(ofPair: $0)))
    }
    if canonical.query.isEmpty, let variant = aliExpressVariant(in: link) {
      canonical.query = ["sku_id=\(variant)"]
    }
    let domain = RegistrableDomain.of(link.host)
    if [domain, "m.\(domain)"].contains(link.host) { canonical.host = "www.\(domain)" }
    return canonical
  }

  static func item(in link: URLParts) -> ShopLink.Item? {
    guard let shop = of(link), let number = shop.number(in: link.segments) else { return nil }
    return ShopLink.Item(
      number: String(number),
      choosingParameters: shop.choosingParameters.sorted()
    )
  }

  private static func of(_ link: URLParts) -> ListingAddress? {
    // Only a likely host is worth loading the list of suffixes for.
    let labels = link.host[...].pieces(between: ".")
    return all.first { shop in
      labels.contains(shop.brand) && RegistrableDomain.of(link.host).hasPrefix(shop.brand + ".")
    }
  }

  private func number(in segments: [String]) -> Substring? {
    guard let start = segments.firstIndex(of: marker) else { return nil }
    // Etsy puts the title after the number, and the others before it.
    let candidates =
      brand == "etsy" ? segments[start...].dropFirst().prefix(1) : segments[start...].suffix(1)
    guard var number = candidates.first?[...] else { return nil }
    if number.hasPrefix("A-") { number.removeFirst(2) }
    if number.hasSuffix(suffix) { number.removeLast(suffix.count) }
    guard number.contains(where: \.isNumber), number.allSatisfy({ $0.isNumber || $0.isUppercase })
    else { return nil }
    return number
  }

  private func shortestPath(in segments: [String]) -> String? {
    guard let number = number(in: segments) else { return nil }
    // What comes first names a country or language, which may set the currency. On Target it is the
    // title.
    let front = brand == "target" ? ["p"] : Array(segments.prefix { $0 != marker })
    return "/" + (front + [prefix + number + suffix]).joined(separator: "/")
  }

  /// A search result names its variant inside a parameter that is otherwise tracking.
  private static func aliExpressVariant(in link: URLParts) -> Substring? {
    guard let data = link.parameters.first(where: { $0.name == "pdp_ext_f" })?.value else {
      return nil
    }
    let words = data.split { "{}\":, ".contains($0) }
    guard let number = words.drop(while: { $0 != "sku_id" }).dropFirst().first else { return nil }
    return number.allSatisfy(\.isNumber) ? number : nil
  }
}
