import Markup

/// Reads the offers of a schema.org product.
extension SchemaOrg {
  func offers(of product: LooseJSON) -> [Offer] {
    guard offersLeft > 0 else { return [] }
    let items = product.all("offers", "offer").prefix(500).map(resolved)
    var found = items.flatMap { offers(in: $0) }
    // Sloppy pages put the price on the product itself.
    if !found.contains(where: \.hasAmount) { found += offers(in: product, goesDeeper: false) }
    return Array(found.prefix(1000))
  }

  func offers(ofVariant variant: LooseJSON) -> [Offer] {
    offers(of: variant).map { offer in
      var offer = offer
      offer.sku.fillIn(variant["sku"]?.text)
      offer.gtin.fillIn(Self.gtin(of: variant))
      offer.url.fillIn(variant.first(of: "url", "@id")?.text)
      if let name = Self.name(ofVariant: variant) { offer.name = name }
      return offer
    }
  }

  /// `item` is an `Offer`, or an `AggregateOffer` with others inside it.
  func offers(in item: LooseJSON, goesDeeper: Bool = true) -> [Offer] {
    offersLeft -= 1
    guard offersLeft > 0, !item.isConditional else { return [] }
    var inner: [Offer] = []
    if goesDeeper {
      inner = item.all("offers").prefix(500).flatMap { offers(in: $0, goesDeeper: false) }
    }
    let currency = item.currency
    var prices = item.all("price").prefix(8).map { offer($0, .selling, in: currency) }
    let special = readSpecifications(of: item, into: &prices)
    if !(prices + inner).contains(where: \.hasAmount) {
      prices = [
        offer(item["lowPrice"], .selling, in: currency),
        offer(item["highPrice"], .highest, in: currency),
      ]
    }
    prices = prices.filter(\.hasAmount)
    let tellsStock = Offer.isAvailable(item.availability) != nil
    if prices.isEmpty, inner.isEmpty, tellsStock { prices = [offer(nil, .selling, in: currency)] }
    return (prices + inner + special).map { completed($0, from: item) }
  }

  /// Adds the selling and list prices to `prices`, and returns those for members, for subscribers
  /// and per unit.
  private func readSpecifications(of item: LooseJSON, into prices: inout [Offer]) -> [Offer] {
    // PHP writes a list as an object whose first key is "0".
    let parts = item.all("priceSpecification").prefix(8).flatMap { part in
      part["0"]?.items ?? [part]
    }
    let hasWholePrice = parts.contains(where: \.isPriceOfWholeItem)
    var special: [Offer] = []
    for part in parts where !part.isConditional {
      let currency = part["priceCurrency"]?.text ?? item.currency
      let kind: Offer.Kind = part.isListPrice ? .list : .selling
      var offer = offer(part.first(of: "price", "minPrice"), kind, in: currency)
      offer.unit = part["referenceQuantity"].flatMap(Self.unit)

      let isPerUnit = part["referenceQuantity"] != nil && (hasWholePrice || !prices.isEmpty)
      if part.specialKind != nil || isPerUnit || part.isCharge {
        guard part.specialKind != nil || offer.unit != nil else { continue }
        offer.kind = part.specialKind ?? .perUnit
        special.append(offer)
        continue
      }
      let includesTax = part["valueAddedTaxIncluded"]?.flag
      if includesTax == true, kind == .selling { prices.removeAll { $0.kind == .selling } }
      if includesTax != false || prices.isEmpty { prices.append(offer) }
    }
    return special
  }

  private func offer(_ price: LooseJSON?, _ kind: Offer.Kind, in currency: Bytes?) -> Offer {
    var offer = Offer(price: price?.text, currency: currency)
    offer.kind = kind
    offer.element = price.flatMap(element)
    return offer
  }

  /// What an item says holds for each price in it, unless that price says otherwise.
  private func completed(_ offer: Offer, from item: LooseJSON) -> Offer {
    var offer = offer
    if offer.kind == .selling, let kind = item.specialKind { offer.kind = kind }
    if offer.kind == .selling, item.isUsed { offer.kind = .used }
    offer.currency.fillIn(Offer(price: nil, currency: item.currency).currency)
    offer.isAvailable.fillIn(Offer.isAvailable(item.availability))
    if let text = item.availability, text.prefix(100).mentions("discontinued") {
      offer.isDiscontinued = true
    }
    offer.sku.fillIn((item["sku"] ?? item["itemOffered"]?["sku"])?.text)
    offer.name.fillIn((item["name"] ?? item["itemOffered"]?["name"])?.text)
    offer.gtin.fillIn(Self.gtin(of: item))
    offer.url.fillIn(item["url"]?.text)
    offer.seller.fillIn(name(of: item["seller"]))
    if offer.shipping == nil, let rate = item.shippingRate {
      offer.shipping = PriceText.machineValue(rate, currency: offer.currency)?.amount
    }
    return offer
  }

  /// Such as `100 g`, from the codes of UN/CEFACT or from plain text.
  private static func unit(of quantity: LooseJSON) -> String? {
    let base = quantity["valueReference"] ?? quantity
    let symbols = ["KGM": "kg", "GRM": "g", "LTR": "l", "MLT": "ml", "MTR": "m", "MTK": "m²"]
    let symbol = base["unitCode"]?.text.flatMap { code in symbols[code.string] }
    guard let name = symbol ?? base["unitText"]?.text?.prefix(20).plain else { return nil }
    guard let count = base["value"]?.text?.prefix(10).plain, count != "1" else { return name }
    return "\(count) \(name)"
  }

  /// Such as `Red / XL`. A colour or a size alone says less than the variant's own name.
  private static func name(ofVariant variant: LooseJSON) -> Bytes? {
    let options = [variant["color"], variant["size"]].compacted()
    let values = options.compactMap { option in option.text ?? option["name"]?.text }
    let needed = variant["name"] == nil ? 1 : 2
    guard values.count >= needed else { return variant["name"]?.text }
    return Bytes(values.joined(separator: " / ".utf8))
  }
}

/// What an offer or a price specification says of itself.
extension LooseJSON {
  fileprivate var currency: Bytes? { first(of: "priceCurrency", "currency")?.text }

  fileprivate var availability: Bytes? {
    self["availability"]?.text ?? self["availability"]?["@id"]?.text
  }

  fileprivate var shippingRate: Bytes? {
    self["shippingDetails"]?.items.first?["shippingRate"]?["value"]?.text
  }

  fileprivate var isUsed: Bool {
    value("itemCondition", mentions: "Used", "Refurbished", "Damaged")
  }

  fileprivate var isListPrice: Bool {
    value("priceType", mentions: "List", "Strikethrough", "MSRP", "SRP")
  }

  /// For rent, or for more than one item.
  fileprivate var isConditional: Bool {
    if value("businessFunction", mentions: "Lease") { return true }
    guard let text = self["eligibleQuantity"]?["minValue"]?.text else { return false }
    guard let fewest = Double(text.string) else { return false }
    return fewest > 1
  }

  fileprivate var isPriceOfWholeItem: Bool {
    let qualifier = first(of: "referenceQuantity", "priceType", "validForMemberTier")
    return qualifier == nil && !isConditional && isOfType("Unit")
  }

  /// An instalment, postage or a fee.
  fileprivate var isCharge: Bool {
    let billing = first(of: "billingDuration", "billingIncrement", "priceComponentType")
    return billing != nil || isOfType("Delivery") || isOfType("Payment")
  }

  fileprivate var specialKind: Offer.Kind? {
    if self["validForMemberTier"] != nil { return .member }
    return value("priceComponentType", mentions: "Subscription") ? .subscription : nil
  }

  private func value(_ key: StaticString, mentions words: StaticString...) -> Bool {
    guard let text = self[key]?.text else { return false }
    return words.contains(where: text.mentions)
  }
}
