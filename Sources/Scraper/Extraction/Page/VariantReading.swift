import Markup
import Money
import ScraperContract
import ShopLink

extension ShopPage {
  /// Reads whichever variant is the cheapest in stock. The title names none, since it may be
  /// another tomorrow.
  func cheapestReading(_ options: ReadingOptions) -> Reading {
    var options = options
    options.variant = nil
    var reading = reading(options)
    let variants = reading.variants ?? []
    let onSale = variants.compactMap { variant in
      variant.status == .outOfStock
        ? nil : variant.price.map { (id: variant.id, amount: $0.amount) }
    }
    if let cheapest = onSale.min(by: { $0.amount < $1.amount }) {
      options.choose(variant: cheapest.id)
      reading = self.reading(options)
    } else if !variants.isEmpty, variants.allSatisfy({ $0.status == .outOfStock }) {
      reading.status = .outOfStock
    }
    if options.wantsDetails { reading.title = title }
    reading.variant = ShopLink.cheapestVariant
    return reading
  }

  /// Says which variant was read, and reads the pinned one in place of whichever the shop shows
  /// first.
  func settleVariant(
    of reading: inout Reading,
    among variants: Variants,
    pinned: String?,
    overridesAddress: Bool
  ) {
    if !variants.areSeveral {
      // A lone offer in the data is the product's, unless a variant that is not in the menu was
      // asked for.
      let menu = MenuVariants(menus: parts.menus, layout: layout, amounts: amounts)
      let isInMenu = menu.choices.contains { $0.name == pinned }
      if pinned == nil || isInMenu || variants.all.isEmpty {
        return settleVariant(of: &reading, in: menu, pinned: pinned)
      }
    }
    let variants = variants.labelled(from: parts.scripts)
    let currency = reading.price?.currency
    if variants.areSeveral {
      reading.variants = variants.all.prefix(100).map { listed($0, currency: currency) }
    }
    if variants.areSeveral, !overridesAddress,
      let named = variants.named(among: products, address: address)
    {
      reading.variant = named.keys.first { $0 == pinned } ?? named.id
      return reading.addToTitle(name(of: named))
    }
    // Data that lags behind a sale has the struck-out price.
    let shownAmounts = [reading.price, reading.listPrice].compacted().map(\.amount)
    let shown = shownAmounts.firstResult(of: variants.costing)
    guard let pinned else {
      // One price for every size is the product's own, and so is being in stock in any of them.
      guard variants.differInPrice, let shown else { return }
      reading.variant = shown.id
      return reading.addToTitle(name(of: shown))
    }
    reading.variant = pinned
    guard let wanted = variants[pinned] else {
      reading.withdrawPrice(as: .outOfStock)
      reading.message = "The shop no longer lists this variant."
      return
    }
    reading.addToTitle(name(of: wanted))
    guard reading.price != nil else { return }
    if let isAvailable = wanted.offer.isAvailable {
      reading.status = isAvailable ? .inStock : .outOfStock
    }
    guard variants.differInPrice, shown?.offer.amount != wanted.offer.amount else { return }
    read(wanted, inPlaceOf: shown, in: &reading)
  }

  private func read(
    _ wanted: Variants.Variant,
    inPlaceOf shown: Variants.Variant?,
    in reading: inout Reading
  ) {
    // Where the page contradicts its data, neither is sure for a variant that it does not show.
    if shown?.offer.amount?.rounded(decimals: 2) != reading.price?.amount.rounded(decimals: 2) {
      reading.confidence = min(reading.confidence ?? 1, 0.5)
    }
    guard shown != nil, let amount = wanted.offer.amount else {
      reading.evidence?.place?.append(" for an unknown variant")
      return
    }
    let price = ShownPrice(rounding: amount, reading.price?.currency)
    let source = wanted.product.source
    reading.replacePrice(
      price,
      Evidence(source: source, text: wanted.offer.text.plain, place: "\(source.rawValue) variant")
    )
  }

  /// Without the product's own name, which data often puts first.
  private func name(of variant: Variants.Variant) -> String? {
    guard var name = (variant.label ?? variant.offer.name)?.trimmed else { return nil }
    if let product = variant.product.name?.trimmed, name.starts(with: product) {
      name = name.dropFirst(product.count).drop { " -,:|/".utf8.contains($0) }
    }
    return ProductDetails.line(name, limit: 200)
  }

  private func listed(_ variant: Variants.Variant, currency: Currency?) -> ProductVariant {
    let offer = variant.offer
    let currency = offer.currency ?? currency
    return ProductVariant(
      id: variant.id,
      name: name(of: variant),
      url: link(to: offer)?.text,
      price: offer.amount.map {
        ShownPrice(rounding: $0, currency)
      },
      status: offer.isAvailable.map { $0 ? .inStock : .outOfStock }
    )
  }

  private func link(to offer: Offer) -> URLParts? {
    if let link = offer.link(on: address) { return link }
    guard !offer.options.isEmpty else { return nil }
    let pairs = offer.options.map { option in
      "\(option.name)=\(option.value.replacing(" ", with: "%20").replacing("&", with: "%26"))"
    }
    return address.resolving("?" + pairs.joined(separator: "&"))
  }
}

extension Reading {
  mutating func addToTitle(_ variant: String?) {
    guard let title, let variant else { return }
    let own = Bytes(title.utf8).folded()[...]
    let added = Bytes(variant.utf8).folded()[...]
    // The size `L` is not the litres of `1.7 l`.
    let mindsCase = variant.count < 3
    let isInTitle = own.find(bytes: added) != nil && (!mindsCase || title.contains(variant))
    guard !isInTitle else { return }
    let repeatsTitle = added.find(bytes: own) != nil
    self.title = repeatsTitle ? variant : "\(title) – \(variant)"
  }

  mutating func replacePrice(_ price: ShownPrice?, _ evidence: Evidence) {
    self.price = price
    self.evidence = evidence
    listPrice = nil
    unitPrice = nil
    offers = nil
    usedPrice = nil
  }

  mutating func withdrawPrice(as status: ReadingStatus) {
    self.status = status
    price = nil
    evidence = nil
    confidence = nil
    listPrice = nil
    unitPrice = nil
    shipping = nil
  }
}

extension ShownPrice {
  /// Data may give more decimals than any page would show.
  fileprivate init(rounding amount: Amount, _ currency: Currency?) {
    let decimals = max(2, currency?.decimals ?? 0)
    self.init(amount.rounded(decimals: decimals), currency)
  }
}
