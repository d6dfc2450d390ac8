import Markup
import ScraperContract

/// The offer that Amazon features: its price for one new item bought once, and whether it can be
/// bought.
struct BuyBox {
  /// The blocks that hold the price: the buy box's own first, then the one under the title, in each
  /// layout.
  private static let priceBlocks: [StaticString] = [
    "corePrice_feature_div", "corePrice_mobile_feature_div", "price_inside_buybox",
    "newBuyBoxPrice",
    "corePriceDisplay_desktop_feature_div", "corePriceDisplay_mobile_feature_div",
    "corePrice_desktop",
    "corePrice_desktop_feature_div",
    "corePrice_mobile",
    "priceblock_dealprice", "priceblock_saleprice", "priceblock_ourprice",
    "priceblock_pospromoprice", "kindle-price",
    "newPitchPriceWrapper_feature_div", "newPitchPrice", "posPromoPitchPrice", "oneTimeBuyBox",
    "buyNewSection",
    "mediaNoAccordion",
    "apex_offerDisplay_desktop", "apex_desktop",
    "apex_mobile", "apex_offerDisplay_mobile", "price", "actualPriceValue", "dmusic_buy_box",
    "ebooksPrice_feature_div",
  ]
  private static let buttons: [StaticString] = [
    "add-to-cart-button", "buy-now-button", "one-click-button", "buyOneClick", "checkoutButtonId",
    "oneClickBuyButton",
    "dmusic_buy_box", "kindle-price", "gc-buy-box-atc", "freshAddToCartButton",
    "submit.add-to-cart", "submit.buy-now",
    "submit.preorder", "partialStateBuybox",
  ]
  /// Without a buy button, these show that "in stock" is said of another offer than a featured new
  /// one.
  private static let otherOffers: [StaticString] = [
    "buybox-see-all-buying-choices", "usedBuySection", "add-to-cart-button-ubb",
  ]

  private let page: AmazonPage
  /// The row for a new item, when the box has several ways to buy.
  let row: Element?
  let rows: [Element]
  private(set) var status = ReadingStatus.noOffer
  private(set) var price: AmazonPrice?

  init(page: AmazonPage) {
    self.page = page
    rows = Array(page.landmarks.filter(Self.isRow).prefix(20))
    row = Self.featuredRow(among: rows)

    let availabilityText = own(page.all("availability")).first?.text.prefix(200)
    let availability = Phrase.vocabulary.meaning(of: availabilityText ?? [])
    let saysSoldOut = availability.contains(.soldOut)
    let hasButton = hasBuyButton
    if row == nil, isShown("outOfStock") || saysSoldOut && !hasButton {
      // What is out of stock for now can still be ordered, at a price of its own.
      if hasButton { price = findPrice() }
      status = .outOfStock
      return
    }
    guard row != nil || featuresNewOffer(availability, hasButton: hasButton) else { return }
    price = findPrice()
    if saysSoldOut {
      status = .outOfStock
    } else if price != nil {
      status = .inStock
    }
  }

  private static func isRow(_ element: Element) -> Bool {
    let isMarked = element["data-a-accordion-row-name"] != nil
    guard isMarked || isIDOfRow(element.id) else { return false }
    return AmazonOfferKind(naming: element) != nil
  }

  /// The parts of a row have ids that start or end differently.
  private static func isIDOfRow(_ id: Bytes) -> Bool {
    guard id.holds("AccordionRow") else { return false }
    return !id.begins("ppd") && !id.holds("_desktop") && !id.holds("_mobile")
  }

  /// A listing that is itself a renewed product has rows for its grades, and no new one.
  private static func featuredRow(among rows: [Element]) -> Element? {
    let new = rows.filter { AmazonOfferKind(naming: $0) == .new }
    let renewed = rows.filter { AmazonOfferKind(naming: $0) == .renewed }
    let eligible = new.isEmpty ? renewed : new
    return eligible.first(where: \.isOpenRow) ?? eligible.first
  }

  private var hasBuyButton: Bool {
    let hasKnownButton = Self.buttons.contains { id in !own(page.all(id)).isEmpty }
    return hasKnownButton || page.landmarks.contains { $0.id.mentions("KINDLE_ALC") }
  }

  private func isShown(_ id: StaticString) -> Bool {
    page.all(id).contains { !$0.isInside(levels: 6, where: \.isHidden) }
  }

  private func featuresNewOffer(_ availability: Phrase, hasButton: Bool) -> Bool {
    if isShown("unqualifiedBuyBox") || isShown("usedOnlyBuybox") { return false }
    if hasButton { return true }
    return availability.contains(.inStock) && !Self.otherOffers.contains(where: isShown)
  }

  var usedPrice: AmazonPrice? {
    let usedRows = rows.filter { AmazonOfferKind(naming: $0) == .used }
    let areas = usedRows + page.all("usedBuySection") + page.all("usedOnlyBuybox")
    return areas.firstResult { price(in: $0, ofKind: .used) }
  }

  /// Those of the elements that belong to this offer: first what is in its row, and nothing from
  /// another row.
  func own(_ elements: [Element]) -> [Element] {
    let elements = elements.prefix(50)
    return elements.filter(isInOwnRow) + elements.filter(isSharedAndOwn)
  }

  private func isInOwnRow(_ element: Element) -> Bool { row?.contains(element) ?? false }

  /// The blocks outside the rows follow whichever row is open.
  private func isSharedAndOwn(_ element: Element) -> Bool {
    if rows.contains(where: { $0.contains(element) }) { return false }
    let namedKind = element.lineage.firstResult(of: AmazonOfferKind.init(naming:))
    if isAnotherRowOpen { return namedKind == kind }
    guard namedKind == nil || namedKind == kind else { return false }
    return !element.isInside(levels: 8, where: \.isHidden)
  }

  private var isAnotherRowOpen: Bool {
    rows.filter(\.isOpenRow).contains { open in
      guard let row else { return true }
      return !row.contains(open) && !open.contains(row)
    }
  }

  private var kind: AmazonOfferKind { row.flatMap(AmazonOfferKind.init(naming:)) ?? .new }

  private func findPrice() -> AmazonPrice? {
    let blocks = own(Self.priceBlocks.flatMap { id in page.all(id).prefix(6) })
    let inOrder = blocks.filter(isInOwnRow) + [row].compacted() + blocks
    if let found = inOrder.firstResult(of: { price(in: $0, ofKind: kind) }) { return found }
    return kindlePrice ?? priceToPay ?? formPrice
  }

  /// For layouts whose blocks have other names: Amazon marks the price to pay the same way in all
  /// of them.
  private var priceToPay: AmazonPrice? {
    for box in own(["buybox", "mobile_buybox", "combinedBuyBox"].flatMap(page.all)) {
      for element in box.descendants.prefix(3000) where element.isPriceToPay {
        guard !own([element]).isEmpty, let found = page.price(in: element) else { continue }
        if found.objection == nil { return found }
      }
    }
    return nil
  }

  func price(in block: Element, ofKind kind: AmazonOfferKind) -> AmazonPrice? {
    for element in priceElements(in: block) {
      guard let found = page.price(in: element) else { continue }
      let wrappers = found.holder.lineage.prefix { $0 != block }
      if wrappers.contains(where: \.isHidden) { continue }
      let namedKind = wrappers.firstResult(of: AmazonOfferKind.init(naming:))
      if let namedKind, namedKind != kind { continue }
      if found.objection == nil { return found }
    }
    return nil
  }

  /// The likeliest first.
  private func priceElements(in block: Element) -> [Element] {
    let isRow = rows.contains(block)
    let inside = block.descendants.prefix(3000)
    let modern = inside.filter { $0.hasClass("a-price") }
    let olderClasses: [StaticString] = ["a-color-price", "offer-price", "header-price"]
    let older = inside.filter { element in olderClasses.contains(where: element.hasClass) }
    var elements = modern.filter(\.isPriceToPay) + modern + older
    if isRow {
      // In a row the price heads the text; further down are protection plans and the like.
      elements.removeAll { $0.textRange.lowerBound - block.textRange.lowerBound >= 300 }
    }
    elements = Array(elements.prefix(30))

    let hasStruckPrice = inside.contains { $0.hasClass("a-text-strike") }
    let isPlainText = modern.isEmpty && block.textRange.count < 120 && !hasStruckPrice
    guard isPlainText else { return elements }
    if block.holdsOnlyThePrice { elements.insert(block, at: 0) }
    if !isRow { elements.append(block) }
    return elements
  }

  private var kindlePrice: AmazonPrice? {
    var blocks = page.landmarks.filter { $0.id.mentions("kindlePrice") }
    if let box = page.first("buybox", "CombinedBuybox") {
      blocks += box.descendants.filter { $0.hasClass("kindle-price") }
    }
    if let found = blocks.firstResult(of: { price(in: $0, ofKind: .new) }) { return found }
    // The swatch reads "$0.00 or $9.99 to buy" for Kindle Unlimited, and zero is never taken.
    let swatches = page.all("tmm-grid-swatch-KINDLE").filter { $0.hasClass("selected") }
    return swatches.firstResult(of: page.price(in:))
  }

  private var formPrice: AmazonPrice? {
    let amount = own(page.all("items[0.base][customerVisiblePrice][amount]")).first
    let currency = own(page.all("items[0.base][customerVisiblePrice][currencyCode]")).first
    guard let amount else { return nil }
    return AmazonPrice(field: amount, currency: currency?["value"])
  }
}

extension Element {
  /// Amazon's class for the price to pay, in any of its spellings.
  var isPriceToPay: Bool { classes.mentions("pricetopay") }

  fileprivate var isOpenRow: Bool { hasClass("a-accordion-active") }

  fileprivate var holdsOnlyThePrice: Bool {
    id.begins("priceblock") || hasID("price_inside_buybox") || hasID("newBuyBoxPrice")
  }
}
