extension URLParts {
  /// The one spelling of a link to any shop but Amazon.
  var canonical: URLParts {
    let link = cleaned.outsideCollection
    return ListingAddress.canonical(link) ?? link
  }

  /// `amzn.com/B000000000` is that product at amazon.com.
  var withoutAmazonShortcut: URLParts {
    guard host.hasSuffix("amzn.com"), let last = segments.last else { return self }
    guard let asin = Marketplace.asin(last) else { return self }
    var link = self
    link.host = "www.amazon.com"
    link.path = "/dp/\(asin)"
    return link
  }

  /// A sponsored result on Amazon wraps the product's path in a parameter.
  var withoutSponsoredRedirect: URLParts {
    guard path.hasSuffix("/click") || path.hasSuffix("Redirect.html") else { return self }
    guard let marketplace = Marketplace(host: host) else { return self }
    guard let wrapped = parameters.first(where: { $0.name == "url" }) else { return self }
    guard let target = resolving(wrapped.value) else { return self }
    return Marketplace(host: target.host) == marketplace ? target : self
  }

  /// Shopify serves a product under each of its collections too: `/collections/x/products/y` is
  /// `/products/y`.
  private var outsideCollection: URLParts {
    let tail = Array(segments.suffix(4))
    guard segments.count <= 5, tail.count == 4 else { return self }
    guard tail[0] == "collections", tail[2] == "products" else { return self }
    var link = self
    link.path = "/" + (segments.dropLast(4) + tail[2...]).joined(separator: "/")
    return link
  }

  /// Without what only tracks the visitor, and with one spelling for the rest.
  private var cleaned: URLParts {
    let cleanPath = Self.withoutSession(path.normalizingEscapes)
    var link = self
    link.path = cleanPath
    link.query = query.map(Self.respelt)
      .filter { pair in !pair.isEmpty && !TrackingParameters.contains(pair, at: cleanPath) }
      .sorted { Self.name(ofPair: $0) < Self.name(ofPair: $1) }
    link.fragment = nil
    if let fragment = fragment?.normalizingEscapes, Self.mayChoose(fragment, at: cleanPath) {
      link.fragment = fragment
    }
    return link
  }

  private static func withoutSession(_ path: String) -> String {
    // Searching for a word is slow, and few paths have a semicolon.
    guard path.utf8.contains(UInt8(ascii: ";")) else { return path }
    return String(path.split(separator: ";jsessionid=").first ?? "/")
  }

  static func name(ofPair pair: String) -> Substring { pair[...].cut(at: "=").before }

  /// A link copied out of markup has `&amp;` between its parameters.
  private static func respelt(_ pair: String) -> String {
    var pair = pair.normalizingEscapes[...]
    while pair.hasPrefix("amp;") { pair.removeFirst("amp;".count) }
    return String(pair)
  }

  /// A plain anchor is a place on the page; a route or a pair can choose the product or its
  /// variant.
  private static func mayChoose(_ fragment: String, at path: String) -> Bool {
    let highlightsText = fragment.hasPrefix(":~:")
    if highlightsText || TrackingParameters.contains(fragment, at: path) { return false }
    return fragment.hasPrefix("/") || fragment.hasPrefix("!") || fragment.contains("=")
  }
}
