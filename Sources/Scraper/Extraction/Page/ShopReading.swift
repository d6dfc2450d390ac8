import Markup
import Money
import ScraperContract
import ShopLink

extension ShopPage {
  func reading(_ options: ReadingOptions) -> Reading {
    var reading = Reading(url: address.text, status: .notProduct)
    if options.explains { reading.candidates = ballot.entries.prefix(20).map(candidate) }
    if options.wantsDetails { addDetails(to: &reading) }
    guard isProduct else { return reading }
    reading.sku = products.lazy.compactMap { $0.stableSKU(at: address)?.collapsed.plain }.first {
      (1...100).contains($0.utf8.count)
    }
    guard let winner = ballot.winner else {
      reading.status = isSoldOut ? .outOfStock : .noOffer
      return reading
    }
    let currency = currency(of: winner)
    reading.status = isSoldOut ? .outOfStock : .inStock
    reading.price = ShownPrice(winner.amount, currency)
    reading.evidence = evidence(for: winner)
    reading.listPrice = listPrice(above: winner).map { ShownPrice($0, currency) }
    reading.shipping = winner.claims.lazy.compactMap(\.offer.shipping).first.map { ShownPrice($0, currency) }
    reading.seller = winner.claims.lazy.compactMap(\.offer.seller).first.flatMap { Details.line($0, limit: 200) }
    if winner.claims.allSatisfy({ $0.offer.kind != .used }) {
      let used = products.flatMap(\.offers).filter { $0.kind == .used }.compactMap(\.amount).min()
      reading.usedPrice = used.map { ShownPrice($0, currency) }
    }
    return reading
  }

  private func evidence(for entry: Ballot.Entry) -> Evidence {
    let shown = entry.shown.flatMap { $0.objections.isEmpty && $0.standing.points > 0 ? $0.text : nil }
    guard let claim = entry.claims.first, !claim.product.isGuess || shown == nil else {
      return Evidence(source: .visibleText, text: entry.shown?.text ?? "")
    }
    return Evidence(source: claim.product.source, text: shown ?? claim.offer.text.plain)
  }

  private func listPrice(above winner: Ballot.Entry) -> Amount? {
    let beside = amounts.first { former in
      former.objections == .former && former.amount > winner.amount
        && former.place.subtracting([.prose, .choice]).isEmpty
        && winner.shown.map { abs($0.range.lowerBound - former.range.lowerBound) < 150 } == true
    }
    return beside?.amount
      ?? products.flatMap(\.offers).filter { $0.kind == .list }.compactMap(\.amount).first { $0 > winner.amount }
  }

  private func candidate(_ entry: Ballot.Entry) -> PriceCandidate {
    let evidence = evidence(for: entry)
    let elements = [entry.shown?.element].compactMap { $0 } + entry.claims.prefix(3).compactMap(\.offer.element)
    let selector = elements.first { SelectedPrice(in: $0, currencies: currencies)?.price.amount == entry.amount }?
      .selector
    return PriceCandidate(
      amount: entry.amount, currency: currency(of: entry), source: evidence.source, text: evidence.text,
      score: entry.score.points, reasons: entry.score.reasons, selector: selector)
  }

  private func addDetails(to reading: inout Reading) {
    let data = products.filter { $0.source != .openGraph && !$0.isGuess }
    let heading = layout.titles.first?.text.trimmed
    let name = data.lazy.compactMap(\.name).first
    let titles = [name, heading, openGraph["og:title"], parts.title?.text]
    reading.title = titles.lazy.compactMap { $0.flatMap { Details.line($0, limit: 300) } }.first
    reading.description = products.lazy.compactMap { $0.description.flatMap { Details.line($0, limit: 2000) } }.first
    reading.brand = products.lazy.compactMap { $0.brand.flatMap { Details.line($0, limit: 100) } }.first {
      !$0.hasPrefix("http")
    }
    let offered = products.map { $0.offers(namedBy: address) ?? $0.sellingOffers }.filter {
      Set($0.map(\.gtin)).count == 1
    }
    let codes =
      offered.compactMap(\.first?.gtin) + products.compactMap(\.gtin)
      + products.compactMap(\.sku).filter { $0.count == 13 }
    reading.gtin = codes.lazy.compactMap(Details.gtin).first ?? Details.labelledGTIN(in: parts.document.text[...])
    let stated = products.lazy.compactMap(\.category).first { !$0.allSatisfy(\.isDigit) }
    reading.category =
      Details.category(breadcrumbs, product: reading.title, shop: address.host)
      ?? Details.category(visibleBreadcrumbs, product: reading.title, shop: address.host)
      ?? stated.flatMap { Details.line($0, limit: 300) }
    let images = products.lazy.map { Details.images($0.images, on: address) }.first { !$0.isEmpty }
    reading.images = images ?? Details.images(picturesOfProduct, on: address)
  }

  private var visibleBreadcrumbs: [Bytes] {
    let trail = parts.document.root.descendants.first { element in
      (8..<800).contains(element.textRange.count) && element.first(.a) != nil
        && [element.classes, element.id, element["aria-label"] ?? [], element["itemtype"] ?? []].contains {
          $0.mentions("breadcrumb")
        }
    }
    return trail?.descendants.filter { $0.tag == .a }.map(\.text) ?? []
  }

  /// The pictures whose alternative text is the product's name.
  private var picturesOfProduct: [Bytes] {
    guard let title = layout.titles.first.map({ WordSet($0.text) }) else { return [] }
    return parts.document.root.descendants.lazy.filter { $0.tag == .img }.prefix(500)
      .filter {
        WordSet($0["alt"] ?? $0["title"] ?? []).likeness(to: title) > 0.7
          && !layout.place(of: $0).contains(.otherProduct)
      }
      .compactMap { $0["data-src"] ?? $0["src"] }
  }
}
