import Markup
import Money
import ScraperContract

/// The product data that the big shop platforms put in every page.
struct PlatformData {
  let parts: PageParts
  let layout: Layout

  var products: [ProductData] { [shopify, wooCommerce, magento, prestaShop].compacted() }

  private var shopify: ProductData? {
    let analytics = parts.scripts.lazy.map(\.body).first { script in
      guard script.count < 200_000 else { return false }
      return script.prefix(200).holds("ShopifyAnalytics") && script.holds("var meta =")
    }
    guard let analytics else { return nil }
    guard let meta = analytics.after("var meta =").flatMap(LooseJSON.init)?["product"] else {
      return nil
    }
    let currency = analytics.after("meta.currency =").flatMap(LooseJSON.init)?.text
    let stock = shopifyStock
    var product = ProductData(
      source: .embeddedData,
      groupID: meta["id"]?.text,
      brand: meta["vendor"]?.text
    )
    product.category = meta["type"]?.text
    product.offers = (meta["variants"]?.items ?? []).prefix(1000).map { variant in
      var offer = Offer(cents: variant["price"]?.text, currency: currency)
      offer.variantID = variant["id"]?.text
      offer.sku = variant["sku"]?.text
      offer.name = variant["public_title"]?.text
      if let id = offer.variantID {
        offer.options = [("variant", id.string)]
        offer.isAvailable = stock[id]
      }
      return offer
    }
    return product
  }

  /// By each variant's id. Only the theme's own copy of the product tells this.
  private var shopifyStock: [Bytes: Bool] {
    let scripts = parts.scripts.lazy.filter { script in
      script.attribute("type", is: "application/json") && script.body.holds("\"available\"")
    }
    var stock: [Bytes: Bool] = [:]
    for script in scripts.prefix(8) {
      guard let data = LooseJSON(script.body) else { continue }
      let variants = data["variants"] ?? data["product"]?["variants"] ?? data
      for variant in variants.items {
        if let id = variant["id"]?.text { stock[id].fillIn(variant["available"]?.flag) }
      }
    }
    return stock
  }

  private var wooCommerce: ProductData? {
    guard let form = own(with: "data-product_variations"),
      let variations = form["data-product_variations"].flatMap(LooseJSON.init)
    else { return nil }
    let offers = variations.items.prefix(1000).map { variation in
      var offer = Offer(price: variation["display_price"]?.text)
      offer.variantID = variation["variation_id"]?.text
      offer.sku = variation["sku"]?.text
      offer.isAvailable = variation["is_in_stock"]?.flag
      offer.options = (variation["attributes"]?.members ?? []).compactMap { name, value in
        value.text.map { (name.string, $0.string) }
      }
      offer.name = Bytes(offer.options.map(\.value).joined(separator: " / ").utf8)
      return offer
    }
    return ProductData(source: .embeddedData, offers: offers)
  }

  private var magento: ProductData? {
    let prices = parts.withPlatformData.filter { $0.attribute("data-price-type", is: "finalPrice") }
    guard let element = prices.prefix(50).first(where: { !layout.place(of: $0).isElsewhere }) else {
      return nil
    }
    var offer = Offer(price: element["data-price-amount"])
    offer.element = element
    return ProductData(source: .embeddedData, offers: [offer], element: element)
  }

  private var prestaShop: ProductData? {
    let details = parts.withPlatformData.first { $0.hasID("product-details") }
    guard let data = details?["data-product"].flatMap(LooseJSON.init) else { return nil }
    var offer = Offer(price: data["price_amount"]?.text)
    offer.isAvailable = Offer.isAvailable(data["availability"]?.text)
    return ProductData(
      source: .embeddedData,
      name: data["name"]?.text,
      sku: data["reference"]?.text,
      offers: [offer]
    )
  }

  private func own(with attribute: StaticString) -> Element? {
    parts.withPlatformData.lazy.filter { $0[attribute] != nil }.prefix(50).first {
      !layout.place(of: $0).isElsewhere
    }
  }
}
