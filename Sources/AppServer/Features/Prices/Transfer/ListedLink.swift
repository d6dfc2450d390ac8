import API
import Foundation
import Imports
import Money
import ShopLink

extension Catalogue {
  private static let searchPaths: Set = [
    "search", "s", "sch", "searchpage.jsp", "catalogsearch", "suche", "ricerca", "cerca",
    "recherche", "buscar",
    "zoeken",
  ]
  private static let searchParameters: Set = [
    "q", "k", "s", "query", "search", "keyword", "keywords", "searchterm", "st", "_nkw",
  ]

  /// For a link that is tracked without a look at its page, so its address must show what can be no
  /// product.
  static func productLink(_ text: String) throws -> ShopLink {
    let link = try link(text)
    if link.asin != nil { return link }
    if isSearch(link) { throw Problem.unreadable(.searchLink) }
    if link.marketplace != nil { throw Problem.unreadable(.amazonPageWithoutProduct) }
    return link
  }

  private static func isSearch(_ link: ShopLink) -> Bool {
    let segments = link.parts.segments.map { $0.lowercased() }
    let hasWords = link.parts.parameters.contains {
      searchParameters.contains($0.name.lowercased())
    }
    guard let first = segments.first else { return hasWords }
    // A short name, such as `/s/`, also leads to products.
    guard hasWords else { return first.count > 3 && searchPaths.contains(first) }
    // A product's link often keeps the words by which it was found, so those alone prove nothing.
    return segments.last == "s" || segments.contains { $0 != "s" && searchPaths.contains($0) }
  }
}

extension Marketplace {
  /// From `amazon.de`, or Keepa's `de` or `co.uk`.
  init(named name: String) throws {
    let ending = name.lowercased().trimmingPrefix("www.").trimmingPrefix("amazon").trimmingPrefix(
      "."
    )
    let country = ["us": "com", "gb": "uk"][String(ending)] ?? String(ending)
    guard
      let found = Self.all.first(where: { $0.domain == "amazon.\(country)" })
        ?? Self.all.first(where: { $0.domain.hasSuffix(".\(country)") })
    else {
      throw Problem.unreadable(.unknownMarketplace(text: name.prefix(40)))
    }
    self = found
  }

  /// The likeliest for someone who pays in this currency.
  init(for currency: Currency, language: Language) throws {
    let own = Self.all.first { $0.currency == currency.code }?.domain ?? "com"
    try self.init(named: currency == .euro ? Self.inEuros(for: language).domain : own)
  }
}

extension Marketplace {
  /// The one of the language's own country, or else the German one, which serves the most
  /// countries.
  static func inEuros(for language: Language) throws -> Marketplace {
    let own = all.first { $0.domain == "amazon.\(language.rawValue)" && $0.currency == "EUR" }
    return try own ?? Marketplace(named: "de")
  }
}
