import Markup
import Money
import ScraperContract

extension AmazonPage {
  /// What goes with the price: list price, shipping, coupon and seller.
  func addTerms(of box: BuyBox, to reading: inout Reading) {
    guard let price = reading.price else { return }
    if let list = listPrice(of: box), list.amount > price.amount, list.currency == price.currency {
      reading.listPrice = list
    }
    reading.unitPrice = unitPrice(of: box)
    reading.shipping = shipping(of: box).map { ShownPrice($0, price.currency) }
    reading.coupon = coupon(of: box)
    reading.seller = seller(of: box)
  }

  private func listPrice(of box: BuyBox) -> ShownPrice? {
    let blocks: [StaticString] = [
      "corePriceDisplay_desktop_feature_div", "corePriceDisplay_mobile_feature_div",
      "corePrice_desktop",
      "corePrice_mobile",
      "corePrice_feature_div", "price", "listPrice", "buyBoxInner",
    ]
    for block in box.own(blocks.flatMap(all)) {
      for element in [block] + block.descendants.prefix(500) where element.isStruckByAmazon {
        if let found = price(in: element), !found.isPerUnit { return found.price }
      }
    }
    return nil
  }

  private func unitPrice(of box: BuyBox) -> UnitPrice? {
    guard let end = box.price?.element.textRange.upperBound else { return nil }
    let following = document.text[end...].prefix(120)
    let isInBrackets = following.trimmed.begins("(")
    let line = isInBrackets ? following.trimmed.firstLine : following.firstLine
    for number in AmountScanner(line) where number.isMarked {
      guard let unit = MeasureUnit.beside(number.range, in: document.text) else { continue }
      let currency = currencies.currency(of: number.mark)
      return UnitPrice(ShownPrice(number.amount(in: currency), currency), per: unit)
    }
    return nil
  }

  private func shipping(of box: BuyBox) -> Amount? {
    let blocks: [StaticString] = [
      "mir-layout-DELIVERY_BLOCK", "deliveryBlockMessage", "ourprice_shippingmessage",
      "price-shipping-message",
    ]
    return shipping(in: box.own(blocks.flatMap(all)))
  }

  func shipping(in blocks: [Element]) -> Amount? {
    for block in blocks {
      let promise = block.descendants.first { $0["data-csa-c-delivery-price"] != nil }
      let text = promise?["data-csa-c-delivery-price"]?.collapsed ?? block.text.prefix(120)
      let amount = AmountScanner(text).first(where: \.isMarked)?.amount
      guard Phrase.vocabulary.meaning(of: text).contains(.free) else {
        if let amount { return amount }
        continue
      }
      // Free above a threshold, or with a first order, says nothing about this one.
      let condition = promise?["data-csa-c-delivery-condition"] ?? []
      let isConditional = amount != nil || !condition.trimmed.isEmpty || text.mentions("prime")
      let isShort = text.count < 70
      return isShort && !isConditional ? .zero : nil
    }
    return nil
  }

  private func coupon(of box: BuyBox) -> Coupon? {
    let labels = landmarks.filter { element in
      element.id.begins("couponText") || element.hasID("vpcButton")
        || element.hasID("couponsInBuybox_feature_div")
    }
    let promotions = box.own(all("promoPriceBlockMessage_feature_div"))
    let promoted = promotions.compactMap { $0.first(class: "couponLabelText") }
    return (box.own(labels) + promoted).firstResult(of: coupon(labelled:))
  }

  private func coupon(labelled label: Element) -> Coupon? {
    let line = label.text.trimmed.prefix(200).firstLine
    var text = line.plain
    // The links to the terms follow in elements of their own.
    if let opening = line.split(separator: .seam).first, opening.hasDigit, opening.count > 12 {
      text = opening.plain
    }
    if let percent = Self.percentage(in: line) { return Coupon(percent: percent, text: text) }
    guard let number = AmountScanner(line).first(where: \.isMarked) else { return nil }
    let amount = ShownPrice(number.amount, currencies.currency(of: number.mark))
    return Coupon(amount: amount, text: text)
  }

  /// Turkish writes the sign before the number.
  private static func percentage(in line: Bytes) -> Int? {
    guard let sign = line.find("%") else { return nil }
    let before = line[..<sign].trimmed.suffix(2).drop { !$0.isDigit }
    let after = line[(sign + 1)...].prefix(2).prefix(while: \.isDigit)
    return Int(before.string) ?? Int(after.string)
  }

  private func seller(of box: BuyBox) -> String? {
    let merchantBlocks = box.own(all("merchantInfoFeature_feature_div"))
    let modern = merchantBlocks.compactMap { $0.first(class: "offer-display-feature-text-message") }
    let names = box.own(all("sellerProfileTriggerId")) + modern
    if let name = names.firstResult(of: { $0.line(limit: 200) }) { return name }

    let sentences = box.own(all("merchant-info") + all("tabular-buybox"))
    guard let sentence = sentences.first else { return nil }
    let link = sentence.descendants.first { $0.attribute("href", mentions: "seller=") }
    if let link { return link.line(limit: 200) }
    return sentence.text.holds("Amazon") ? "Amazon" : nil
  }
}
