/// Few shops give each size an address. A link's fragment, which no shop is sent, can name one all
/// the same.
extension ShopLink {
  /// In place of a variant's id: whichever is the cheapest in stock.
  public static let cheapestVariant = "cheapest-in-stock"
  private static let marker = "magpie-variant="

  public var chosenVariant: String? {
    guard let choice = fragmentParts.last, choice.hasPrefix(Self.marker) else { return nil }
    return String(choice.dropFirst(Self.marker.count)).percentDecoded
  }

  /// The same page with another choice, or with none. Nil when the link would be too long.
  public func choosing(variant: String?) -> ShopLink? {
    var kept = fragmentParts.filter { !$0.hasPrefix(Self.marker) }
    if let variant {
      let escaped = variant.utf8.map { "%" + ($0 < 16 ? "0" : "") + String($0, radix: 16) }
      kept.append(Self.marker + escaped.joined())
    }
    var chosen = parts
    chosen.fragment = kept.isEmpty ? nil : kept.joined(separator: "&")
    return try? ShopLink(text: chosen.text)
  }

  private var fragmentParts: [String] {
    parts.fragment?.split(separator: "&").map(String.init) ?? []
  }
}
