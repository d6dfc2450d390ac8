import Markup
import Money
import ScraperContract
import ShopLink

extension ShopPage {
  func reading(_ options: ReadingOptions) -> Reading {
    let variants = Variants(products: products, address: address)
    // When one variant is asked for, it does not matter which of them the page shows.
    let isPinned = options.variant.flatMap { variants[$0] } != nil
    let alike = Set(isPinned ? variants.all.compactMap(\.offer.amount) : [])
    let model = options.model
    let verdict = ModelAnswer(
      candidates: candidates,
      page: pageFeatures,
      model: model,
      alike: alike
    )
    var reading = Reading(url: address.text, status: .notProduct)
    reading.pageKind = verdict.kind
    reading.heading = heading
    if options.explains {
      reading.candidates = verdict.worthExplaining.map { explained($0, in: verdict, model) }
    }
    if options.wantsDetails { addDetails(to: &reading) }
    guard verdict.kind == .product else { return reading }
    reading.sku = sku
    let stockSignals = stockFeatures(at: verdict.winner?.candidate)
    if model.soldOut.score(stockSignals) > 0 {
      reading.status = .outOfStock
    } else {
      reading.status = verdict.winner == nil ? .noOffer : .inStock
    }
    if let winner = verdict.winner {
      addPrice(winner, to: &reading)
      reading.confidence = verdict.confidence
    }
    addOffers(beside: verdict.winner, to: &reading)
    settleVariant(
      of: &reading,
      among: variants,
      pinned: options.variant,
      overridesAddress: options.isVariantChosen
    )
    return reading
  }

  private var sku: String? {
    let numbers = products.lazy.compactMap(\.stableSKU?.trimmed.firstLine.plain)
    return numbers.first { (1...100).contains($0.utf8.count) }
  }

  private func addPrice(_ winner: ModelAnswer.Rated, to reading: inout Reading) {
    let currency = currency(of: winner)
    let offers = winner.candidate.claims.map(\.offer)
    reading.price = ShownPrice(winner.candidate.amount, currency)
    reading.evidence = evidence(for: winner)
    reading.listPrice = listPrice(above: winner).map { ShownPrice($0, currency) }
    reading.shipping = offers.firstResult(of: \.shipping).map { ShownPrice($0, currency) }
    if let seller = offers.firstResult(of: \.seller) {
      reading.seller = ProductDetails.line(seller, limit: 200)
    }
    reading.unitPrice = unitPrice(beside: winner, currency: currency)
  }

  func currency(of rated: ModelAnswer.Rated) -> Currency? {
    let offers = rated.candidate.claims.map(\.offer)
    var shown = rated.shown
    if !offers.isEmpty, shown?.place.isElsewhere == true { shown = nil }
    let stated = offers.firstResult { offer in
      offer.currency ?? currencies.currency(of: offer.mark)
    }
    if let stated, shown?.currency == nil { return stated }
    // Themes leave a default currency in their data; a visitor pays in the one that the page shows.
    if let mark = shown?.mention.mark {
      if let stated, mark.currencies.contains(stated) { return stated }
      return currencies.currency(of: mark)
    }
    if let declared = products.flatMap(\.offers).firstResult(of: \.currency) { return declared }
    if let number = rated.candidate.inScripts?.text,
      let mark = ScriptPrices.mark(before: number, in: parts.scripts)
    {
      return currencies.currency(of: mark)
    }
    return currencyOfOtherAmounts
  }

  private var currencyOfOtherAmounts: Currency? {
    let onPage = Set(amounts.filter { !$0.place.contains(.hidden) }.compactMap(\.currency))
    if onPage.count == 1 { return onPage.first }
    guard let local = currencies.local else { return nil }
    return onPage.isEmpty || onPage.contains(local) ? local : nil
  }

  func evidence(for rated: ModelAnswer.Rated) -> Evidence {
    let candidate = rated.candidate
    var confirming: VisibleAmount?
    if let shown = rated.shown, shown.objections.isEmpty, !shown.place.isElsewhere {
      confirming = shown
    }
    if let claim = candidate.claims.first, !claim.product.isGuess || confirming == nil {
      return evidence(from: claim, shownAt: confirming)
    }
    if let shown = rated.shown {
      return Evidence(source: .visibleText, text: shown.text, place: shown.element.placeName)
    }
    if let aside = candidate.asides.first { return evidence(from: aside, shownAt: nil) }
    let key = candidate.inScripts?.key.filter(\.isLetter) ?? []
    return Evidence(
      source: .embeddedData,
      text: candidate.inScripts?.text.plain ?? "",
      place: "script \(key[...].string)"
    )
  }

  private func evidence(from claim: Candidate.Claim, shownAt shown: VisibleAmount?) -> Evidence {
    let source = claim.product.source
    let origin = claim.product.isGuess ? "script state" : source.rawValue
    let element = shown?.element ?? claim.offer.element
    let kind = claim.offer.kind == .selling ? nil : "\(claim.offer.kind)"
    let place = [origin, kind, element?.placeName].compacted().joined(separator: " ")
    return Evidence(source: source, text: shown?.text ?? claim.offer.text.plain, place: place)
  }

  private func listPrice(above winner: ModelAnswer.Rated) -> Amount? {
    let price = winner.candidate.amount
    if let shown = winner.shown {
      let formerPrices = amounts.filter { other in
        other.objections == .former && other.amount > price && other.place.isOwn
      }
      if let beside = formerPrices.first(where: { shown.distance(to: $0) < 150 }) {
        return beside.amount
      }
    }
    let listOffers = products.flatMap(\.offers).filter { $0.kind == .list }
    return listOffers.compactMap(\.amount).first { $0 > price }
  }

}
