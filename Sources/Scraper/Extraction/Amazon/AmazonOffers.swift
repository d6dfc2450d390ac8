import Markup
import Money
import ScraperContract

extension AmazonPage {
  /// The buy box's other rows, and the sellers that are listed under it.
  func otherOffers(beside box: BuyBox) -> [OtherOffer]? {
    let usedSections = all("usedBuySection") + all("usedOnlyBuybox")
    let rows = box.rows.isEmpty ? Array(usedSections.prefix(1)) : box.rows
    let inRows = rows.filter { $0 != box.row }.compactMap { offer(inRow: $0, of: box) }
    var ofSellers = listedSellers
    if ofSellers.isEmpty, let cheapest = cheapestOtherOffer(beside: box) { ofSellers = [cheapest] }
    return (inRows + ofSellers).listed
  }

  private func offer(inRow row: Element, of box: BuyBox) -> OtherOffer? {
    // The terms of a subscription stand before its price.
    let block = row.first(id: "sns-base-price") ?? row
    guard let rowKind = AmazonOfferKind(naming: row), let kind = rowKind.otherOffer,
      let price = box.price(in: block, ofKind: rowKind)?.price
    else { return nil }
    let delivery = landmarks.filter { $0.hasID("mir-layout-DELIVERY_BLOCK") && row.contains($0) }
    let shipping = shipping(in: delivery).map { ShownPrice($0, price.currency) }
    return OtherOffer(kind: kind, price: price, seller: seller(inRow: row), shipping: shipping)
  }

  private func seller(inRow row: Element) -> String? {
    let merchantBlock = row.first(id: "merchantInfoFeature_feature_div")
    let merchant = merchantBlock?.first(class: "offer-display-feature-text-message")
    let caption = row.first(id: "sfsb_accordion_head")?.descendants.last { $0.tag == .span }
    let name = row.first(id: "sellerProfileTriggerId") ?? merchant ?? caption
    return name?.line(limit: 200)
  }

  private var listedSellers: [OtherOffer] {
    guard let list = first("mbc") else { return [] }
    let rows = list.descendants.filter { $0.hasClass("mbc-offer-row") }
    return rows.prefix(10).compactMap(offer(ofListedSeller:))
  }

  private func offer(ofListedSeller row: Element) -> OtherOffer? {
    guard let shown = row.first(class: "a-color-price") else { return nil }
    guard let price = price(in: shown)?.price else { return nil }
    let delivery = row.descendants.filter { element in
      element.id.begins("mbc-delivery") || element.id.begins("mbc-shipping")
    }
    return OtherOffer(
      kind: .otherSeller,
      price: price,
      seller: row.first(class: "mbcMerchantName")?.line(limit: 200),
      shipping: shipping(in: delivery).map { ShownPrice($0, price.currency) }
    )
  }

  /// From `New & Used (9) from €134.65 + €3 shipping`, which counts the featured offer too.
  private func cheapestOtherOffer(beside box: BuyBox) -> OtherOffer? {
    guard let link = first("olpLinkWidget_feature_div", "olp_feature_div"),
      let shown = link.first(class: "a-price") ?? link.first(class: "a-color-price"),
      let price = AmazonPrice(shown, currencies: currencies)?.price,
      price != box.price?.price, price != box.usedPrice?.price
    else { return nil }
    let label = document.text[link.textRange.lowerBound..<shown.textRange.lowerBound]
    let terms = document.text[shown.textRange.upperBound..<link.textRange.upperBound].prefix(60)
    var shipping = AmountScanner(terms).first(where: \.isMarked)?.amount
    if Phrase.vocabulary.meaning(of: terms).contains(.free) {
      // An amount beside "free" is the threshold for it.
      shipping = shipping == nil ? .zero : nil
    }
    // Where new and used are counted together, the cheapest is taken for used, which promises less.
    let isUsed = Labels.before.meaning(of: label).contains(.used) || label.mentions("renewed")
    return OtherOffer(
      kind: isUsed ? .used : .otherSeller,
      price: price,
      shipping: shipping.map { ShownPrice($0, price.currency) }
    )
  }
}

extension AmazonOfferKind {
  fileprivate var otherOffer: OtherOffer.Kind? {
    switch self {
    case .new, .otherProduct: nil
    case .renewed, .used: .used
    case .subscription: .subscription
    case .membersOnly: .member
    }
  }
}
