import Markup
import ScraperContract
import ShopLink

extension PageSource {
  /// One page of a public Amazon wish list, or one of the fragments that the list loads as it
  /// scrolls.
  public func wishList() -> WishListPage {
    guard let marketplace = link.marketplace else {
      return WishListPage(
        status: .error,
        message: "That is not a link to an Amazon wish list.",
        cause: .invalidURL
      )
    }
    let document = HTMLDocument(bytes: bytes, contentType: contentType)
    let rows = document.root.descendants.filter { $0.tag == .li && $0["data-itemid"] != nil }
    let marksOfList: [StaticString] = ["g-items", "wishlist-page", "endOfListMarker"]
    let isList = !rows.isEmpty || marksOfList.contains { document.root.first(id: $0) != nil }
    guard status == 200, isList else {
      let refusal = BlockPage(self, parts: PageParts(document), isAmazon: true)
      guard let refusal, refusal.status != .notFound else {
        return WishListPage(
          status: .notFound,
          message: "There is no public wish list at this address."
        )
      }
      return WishListPage(
        status: refusal.status == .blocked ? .blocked : .error,
        message: refusal.message,
        cause: refusal.cause
      )
    }
    let items = rows.prefix(1000).compactMap { item(in: $0, of: marketplace) }
    return WishListPage(status: .ok, items: items, next: nextFragment(after: document))
  }

  private func nextFragment(after document: HTMLDocument) -> String? {
    guard document.root.first(id: "endOfListMarker") == nil else { return nil }
    let field = document.root.descendants.last { $0["name"]?.is("showMoreUrl") ?? false }
    guard let address = field?["value"], let next = link.parts.resolving(address.string) else {
      return nil
    }
    let hasToken = next.parameters.contains { parameter in
      ["paginationToken", "lek"].contains(parameter.name) && !parameter.value.isEmpty
    }
    return hasToken && next.host == link.parts.host ? next.text : nil
  }

  private func asin(linkedBy name: Element?) -> String? {
    guard let href = name?["href"], let address = link.parts.resolving(href.string) else {
      return nil
    }
    return try? ShopLink(text: address.text).asin
  }

  private func asin(inActionsOf row: Element) -> String? {
    guard let rest = row["data-reposition-action-params"]?.after("ASIN:") else { return nil }
    return Marketplace.asin(rest.prefix(10).string)
  }

  /// Nil for an idea, which is a note without a product.
  private func item(in row: Element, of marketplace: Marketplace) -> WishListPage.Item? {
    let name = row.descendants.first { $0.id.begins("itemName_") }
    guard let asin = asin(linkedBy: name) ?? asin(inActionsOf: row) else { return nil }
    let priceTag = row.descendants.first { $0.id.begins("itemPrice_") }
    let currencies = CurrencyContext(marketplace: marketplace)
    let price = priceTag.flatMap { AmazonPrice($0, currencies: currencies) }
    let title = name.flatMap { ProductDetails.line($0["title"] ?? $0.text, limit: 300) }
    return WishListPage.Item(
      url: marketplace.productURL(asin: asin),
      title: title ?? "Amazon product \(asin)",
      price: price?.price
    )
  }
}
