import Markup
import ScraperContract
import ShopLink

extension Page {
  /// One page of a public Amazon wish list, or one of the fragments that the list loads as it scrolls.
  public func wishList() -> WishListPage {
    guard let marketplace = link.marketplace else {
      return WishListPage(status: .error, message: "That is not a link to an Amazon wish list.", cause: .invalidURL)
    }
    let document = HTMLDocument(bytes: bytes, contentType: contentType)
    let rows = document.root.descendants.filter { $0.tag == .li && $0["data-itemid"] != nil }
    guard status == 200,
      !rows.isEmpty
        || [
          document.root.first(id: "g-items"), document.root.first(id: "wishlist-page"),
          document.root.first(id: "endOfListMarker"),
        ].contains(where: { $0 != nil })
    else {
      let refusal = Refusal(self, parts: PageParts(document), isAmazon: true)
      guard let refusal, refusal.status != .notFound else {
        return WishListPage(status: .notFound, message: "There is no public wish list at this address.")
      }
      return WishListPage(
        status: refusal.status == .blocked ? .blocked : .error, message: refusal.message, cause: refusal.cause)
    }
    let items = rows.prefix(1000).compactMap { item(in: $0, of: marketplace) }
    let more = document.root.descendants.last { $0["name"]?.is("showMoreUrl") == true }?["value"].flatMap {
      link.parts.resolving($0.string)
    }
    let hasMore =
      document.root.first(id: "endOfListMarker") == nil && more?.host == link.parts.host
      && more?.parameters.contains { ["paginationToken", "lek"].contains($0.name) && !$0.value.isEmpty } == true
    return WishListPage(status: .ok, items: items, next: hasMore ? more?.text : nil)
  }

  /// Nil for an idea, which is a note without a product.
  private func item(in row: Element, of marketplace: Marketplace) -> WishListPage.Item? {
    let name = row.descendants.first { $0.id.begins("itemName_") }
    let linked = name?["href"].flatMap { link.parts.resolving($0.string) }.flatMap { try? ShopLink(text: $0.text) }
    let listed = row["data-reposition-action-params"]?.after("ASIN:").flatMap { Marketplace.asin($0.prefix(10).string) }
    guard let asin = linked?.asin ?? listed else { return nil }
    let price = row.descendants.first { $0.id.begins("itemPrice_") }.flatMap {
      AmazonPrice($0, currencies: CurrencyContext(marketplace: marketplace))
    }
    let title = name.flatMap { Details.line($0["title"] ?? $0.text, limit: 300) }
    return WishListPage.Item(
      url: marketplace.productURL(asin: asin), title: title ?? "Amazon product \(asin)", price: price?.price)
  }
}
