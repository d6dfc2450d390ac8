import Database
import ScraperContract
import ShopLink

extension PriceHistory {
  /// What the page shows in place of this product, or nil when it still looks like it.
  func otherProduct(in reading: Reading, span: Span, of product: ProductRecord) -> String? {
    if let pinned = identity.variant, let found = reading.variant?.storable(Identity.longestText),
      found != pinned
    {
      return found
    }
    if let sku = identity.sku, let found = reading.sku?.storable(Identity.longestText) {
      return found == sku ? nil : found
    }
    if let other = product.otherASIN(in: reading) { return other }
    guard hasReading, let found = reading.name else { return nil }
    let isRedirected = reading.url != product.url
    var knownName = identity.heading
    if knownName == nil, isRedirected, wasRead { knownName = product.title }
    guard let knownName, !Self.isSameName(knownName, found) else { return nil }
    if !isRedirected, looksRenamed(span) { return nil }
    return found
  }

  /// Shops rename products. Then the address stays, and so does the price or its place.
  private func looksRenamed(_ span: Span) -> Bool {
    guard let known = past[span.series]?.latest else { return false }
    if span.amount == known.amount { return true }
    guard let place = span.place else { return false }
    return past.trustedPlaces.contains(place)
  }

  /// At least two thirds of the shorter name's words are in the other.
  private static func isSameName(_ one: String, _ other: String) -> Bool {
    func words(of name: String) -> Set<Substring> {
      Set(name.lowercased().split { !$0.isLetter && !$0.isNumber })
    }
    if one == other { return true }
    let first = words(of: one)
    let second = words(of: other)
    return first.intersection(second).count * 3 >= min(first.count, second.count) * 2
  }
}

extension PriceHistory.Identity {
  static let longestText = 200

  /// The first SKU and variant stay, unless a user vouches for the page as it is now.
  mutating func learn(from reading: Reading, span: Span, isVouched: Bool) {
    if isVouched || sku == nil { sku = reading.sku?.storable(Self.longestText) }
    if isVouched || variant == nil { variant = reading.variant?.storable(Self.longestText) }
    heading = reading.name ?? heading
    if !span.isUnsure { currency = span.currency ?? currency }
  }
}

extension ProductRecord {
  /// Before the first reading there is no SKU to go by, but the link's ASIN must be the page's.
  func otherASIN(in reading: Reading) -> String? {
    guard let asin, let found = (try? ShopLink(text: reading.url))?.asin, found != asin else {
      return nil
    }
    return found
  }
}

extension Reading {
  fileprivate var name: String? { heading?.storable(PriceHistory.Identity.longestText) }
}
