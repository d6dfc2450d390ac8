import Markup
import Money
import ScraperContract

extension ShopPage {
  /// The other ways to buy the product, from its data and from the amounts near its title.
  func addOffers(beside winner: ModelAnswer.Rated?, to reading: inout Reading) {
    let price = reading.price
    var offers: [OtherOffer] = []
    for product in products where !product.isGuess {
      offers += statedOffers(of: product, winner: winner, currency: price?.currency)
    }
    for amount in amounts {
      guard let shown = shownOffer(amount, beside: price) else { continue }
      let isKnown = offers.contains { offer in
        offer.kind == shown.kind && offer.price.amount == shown.price.amount
      }
      if !isKnown { offers.append(shown) }
    }
    reading.offers = offers.listed
    let usedPrices = offers.filter { $0.kind == .used }.map(\.price)
    reading.usedPrice = usedPrices.min { $0.amount < $1.amount }
  }

  func unitPrice(beside winner: ModelAnswer.Rated, currency: Currency?) -> UnitPrice? {
    let spots = winner.candidate.shown.filter(\.place.isOwn).map(\.range.lowerBound)
    let own = amounts.filter { $0.place.isOwn && !$0.isStruck }
    let isOnlyOne = Set(own.filter { $0.roles.contains(.perUnit) }.map(\.amount)).count == 1
    for amount in own {
      let reach = isOnlyOne && amount.roles.contains(.perUnit) ? -1000...1000 : -80...160
      guard spots.contains(where: { reach.contains(amount.range.lowerBound - $0) }),
        let unit = MeasureUnit.beside(amount.range, in: parts.document.text)
      else { continue }
      return UnitPrice(ShownPrice(amount.amount, amount.currency ?? currency), per: unit)
    }
    let stated = winner.candidate.claims.first?.product.offers.filter { $0.kind == .perUnit } ?? []
    guard stated.count == 1, let amount = stated[0].amount, let unit = stated[0].unit else {
      return nil
    }
    return UnitPrice(ShownPrice(amount, stated[0].currency ?? currency), per: unit)
  }

  private func statedOffers(
    of product: ProductData,
    winner: ModelAnswer.Rated?,
    currency: Currency?
  ) -> [OtherOffer] {
    let featured = winner?.candidate.claims.first { $0.product.source == product.source }?.offer
    let hasSellers = Set(product.sellingOffers.compactMap(\.seller)).count > 1
    return product.offers.prefix(200).compactMap { offer in
      let isFeatured =
        offer.kind == featured?.kind && offer.amount == featured?.amount
        && offer.seller == featured?.seller
      let kind: OtherOffer.Kind? =
        switch offer.kind {
        case .used: .used
        case .member: .member
        case .subscription: .subscription
        case .selling where hasSellers && offer.seller != nil: .otherSeller
        default: nil
        }
      guard let kind, let amount = offer.amount, !isFeatured, offer.isAvailable != false else {
        return nil
      }
      let currency = offer.currency ?? currency
      return OtherOffer(
        kind: kind,
        price: ShownPrice(amount, currency),
        seller: offer.seller.flatMap { ProductDetails.line($0, limit: 200) },
        shipping: offer.shipping.map { ShownPrice($0, currency) }
      )
    }
  }

  private func shownOffer(_ amount: VisibleAmount, beside price: ShownPrice?) -> OtherOffer? {
    guard let kind = amount.roles.offerKind, amount.mention.mark != nil else { return nil }
    guard amount.objections.isSubset(of: [.used, .conditional]) else { return nil }
    guard amount.place.isOwn, amount.lineLength < 60, !amount.isRangeEnd else { return nil }
    guard layout.isNearTitle(amount.range, within: 2200) else { return nil }
    guard Self.isPlausible(amount.amount, as: kind, beside: price?.amount) else { return nil }
    let currency = amount.currency ?? price?.currency
    return OtherOffer(kind: kind, price: ShownPrice(amount.amount, currency))
  }

  /// A fee for joining, or a reward, is far from the product's price.
  private static func isPlausible(
    _ amount: Amount,
    as kind: OtherOffer.Kind,
    beside price: Amount?
  ) -> Bool {
    guard let price else { return kind == .used }
    let likelyShares: Range<Double> =
      switch kind {
      case .used: 0.1..<1.5
      case .otherSeller: 0.5..<2
      default: 0.5..<1
      }
    return amount != price && likelyShares.contains(amount.share(of: price))
  }
}

extension [OtherOffer] {
  /// As an answer gives them: each once, the cheapest first, and nil for none.
  var listed: [OtherOffer]? {
    let cheapestFirst = distinct(by: \.self).sorted { $0.price.amount < $1.price.amount }
    return isEmpty ? nil : Array(cheapestFirst.prefix(30))
  }
}
