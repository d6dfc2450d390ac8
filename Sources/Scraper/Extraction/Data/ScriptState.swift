import Markup
import Money
import ScraperContract

/// Looks for the product in analytics data layers and in the state of Next.js, Nuxt and other apps.
/// These have no fixed shape, so an object counts only when it has a price and the product's name.
struct ScriptState {
  private static let byteBudget = 3 << 20
  private static let markers: [StaticString] = [
    "dataLayer.push(", "dataLayer =", "dataLayer=", "\"view_item\",", "'view_item',",
    "'ViewContent',",
    "\"ViewContent\",",
    "'ec:addProduct',", "utag_data =", "digitalData =", "_STATE__", "_DATA__", "__NUXT__",
    "product =", "Product =",
  ]

  /// The likeliest first.
  private static let priceKeys: [StaticString] = [
    "salePrice", "sale_price", "finalPrice", "final_price", "currentPrice", "sellingPrice",
    "specialPrice", "special_price", "discountedPrice", "discounted_price", "offerPrice", "price",
    "prices",
  ]
  private static let keysOfProduct: [StaticString] = [
    "productPrice", "product_price", "priceRange",
  ]
  private static let keysInsidePrice: [StaticString] = [
    "current", "now", "sale", "promo", "gross", "amount", "value", "minVariantPrice", "base",
  ]

  let names: [WordSet]

  func product(in scripts: [Element]) -> ProductData? {
    var best: (likeness: Double, product: ProductData?) = (0.6, nil)
    var budget = Self.byteBudget
    for script in scripts
    where script.body.count <= budget && !script.isLinkedData {
      guard script.body.holds("rice") || script.body.holds("ViewContent") else { continue }
      budget -= script.body.count
      let before = best.likeness
      for value in values(in: script) { search(value, currency: nil, best: &best) }
      // An app draws the page from its JSON state, so a price there that can be read only one way
      // is worth more.
      if best.likeness > max(before, 0.8), script.isJSON,
        let offer = best.product?.offers.first
      {
        best.product?.isAppState = offer.currency != nil && offer.otherwise == nil
      }
    }
    return best.product
  }

  /// The currency that scripts name, when they all name the same one.
  static func currency(in scripts: [Element]) -> Bytes? {
    var codes: Set<Bytes> = []
    for script in scripts {
      var rest = script.body.prefix(200_000)
      while codes.count < 2, let tail = rest.after("urrency") {
        rest = tail
        let keyEndings: [StaticString] = ["Code", "_code", " = {\"active"]
        let restOfKey = keyEndings.first(where: tail.begins)?.utf8CodeUnitCount ?? 0
        let afterKey = tail.dropFirst(restOfKey).prefix(10)
        let value = afterKey.drop(while: "\"':= \\".utf8.contains).prefix(while: \.isLetter)
        if value.count == 3, value.allSatisfy(\.isUppercase) { codes.insert(value) }
      }
    }
    return codes.count == 1 ? codes.first : nil
  }

  private func values(in script: Element) -> [LooseJSON] {
    let body = script.body
    if script.isJSON { return [LooseJSON(body)].compacted() }
    var values: [LooseJSON] = []
    for marker in Self.markers {
      var rest = body
      while values.count < 12, let tail = rest.after(marker) {
        rest = tail
        guard let start = tail.prefix(12).firstIndex(where: { $0.is("{") || $0.is("[") }) else {
          continue
        }
        var parser = LooseJSONParser(tail[start...])
        if let value = parser.value() { values.append(value) }
        rest = tail[parser.position...]
      }
    }
    return values
  }

  private func search(
    _ value: LooseJSON,
    currency: Bytes?,
    best: inout (likeness: Double, product: ProductData?)
  ) {
    if case .array(let items) = value {
      for item in items { search(item, currency: currency, best: &best) }
    }
    guard case .object(let members) = value else { return }
    let currency = value.first(of: "currencyCode", "currency", "currency_code")?.text ?? currency
    if let name = value.first(
      of: "name",
      "item_name",
      "productName",
      "product_name",
      "content_name",
      "title",
      "displayName"
    )?.text,
      let offer = offer(in: value, currency: currency, depth: 0), case let words = WordSet(name),
      let likeness = names.map({ $0.likeness(to: words) }).max(), likeness > best.likeness
    {
      let brand = value.first(of: "brand", "item_brand")
      var product = ProductData(
        source: .embeddedData,
        name: name,
        brand: brand?.text ?? brand?["name"]?.text,
        offers: [offer]
      )
      product.offers[0].isAvailable =
        value.first(of: "inStock", "isInStock", "available", "isAvailable", "availableForSale")?
        .flag
      product.isGuess = true
      best = (likeness, product)
    }
    for (key, member) in members
    where !["impression", "related", "recommend", "similar", "cart"].contains(where: key.mentions) {
      search(member, currency: currency, best: &best)
    }
  }

  private func offer(in value: LooseJSON, currency: Bytes?, depth: Int) -> Offer? {
    let stated = value.first(of: "currencyCode", "currency", "currency_code")
    let currency = stated?.text ?? stated?["code"]?.text ?? currency
    if let cents = value["centAmount"]?.text { return Offer(cents: cents, currency: currency) }
    var keys = Self.priceKeys + (depth > 0 ? Self.keysInsidePrice : Self.keysOfProduct)
    // Meta's pixel calls the price a value.
    if value["content_name"] != nil { keys.append("value") }
    for found in keys.lazy.compactMap({ value[$0] }) {
      var offer = Offer(price: found.text, currency: currency)
      // A whole number may be in cents, which only the page can tell.
      if offer.text.allSatisfy(\.isDigit) {
        offer.otherwise = offer.amount?.scaled(by: 1, over: 100)
      }
      if offer.amount != nil { return offer }
      if depth < 3, let inner = self.offer(in: found, currency: currency, depth: depth + 1) {
        return inner
      }
    }
    return nil
  }
}
