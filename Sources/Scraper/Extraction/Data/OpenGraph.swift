import Markup
import Money
import ScraperContract

/// The page's `<meta>` tags, Open Graph's among them.
struct OpenGraph {
  private let tags: [(name: Bytes, element: Element)]

  init(_ metas: [Element]) {
    tags = metas.prefix(500).compactMap { meta in
      (meta["property"] ?? meta["name"]).map { ($0, meta) }
    }
  }

  subscript(names: StaticString...) -> Bytes? { element(names)?["content"] }

  var saysProduct: Bool {
    self["og:type"]?.mentions("product") == true && self["og:type"]?.mentions("group") == false
  }

  var product: ProductData {
    var product = ProductData(source: .openGraph, name: self["og:title", "twitter:title"])
    product.sku = self["product:retailer_item_id", "product:sku", "product:retailer_part_no"]
    product.gtin =
      self["product:ean", "product:gtin", "product:upc", "og:upc", "product:isbn", "book:isbn"]
    product.brand = self["product:brand", "og:brand"]
    product.description = self["og:description", "description"]
    product.category = self["product:category"]
    let pictures = tags.filter { $0.name.is("og:image") || $0.name.is("twitter:image") }
    product.images = pictures.compactMap { $0.element["content"] }
    let currency = self[
      "product:price:currency",
      "og:price:currency",
      "og:product:price:currency",
      "product:sale_price:currency"
    ]
    let prices = [
      ["product:sale_price:amount"],
      ["product:price:amount", "og:price:amount", "og:product:price:amount", "product:price"],
    ]
    .compactMap(element)
    product.offers = prices.map { meta in
      var offer = Offer(price: meta["content"], currency: currency)
      offer.element = meta
      return offer
    }.filter { $0.amount != nil }
    if product.offers.count == 2, product.offers[0].amount != product.offers[1].amount {
      product.offers[1].kind = .list
    }
    if product.offers.isEmpty { product.offers = [Offer(price: nil, currency: currency)] }
    product.offers[0].isAvailable = Offer.isAvailable(
      self["product:availability", "og:availability"]
    )
    return product
  }

  private func element(_ names: [StaticString]) -> Element? {
    names.firstResult { name in
      tags.first { $0.name.is(name) && $0.element["content"]?.isEmpty == false }?.element
    }
  }
}
