import Markup
import ShopLink

/// Picks the page's own product from the data of one source, which often describes related products
/// too.
struct MainProduct {
  private struct Scored {
    let product: ProductData
    let score: Double
  }

  /// The scores from which a product may be the page's own, and very likely is.
  private static let possibleScore = 0.45
  private static let likelyScore = 0.6

  let layout: Layout
  let names: [WordSet]
  let address: URLParts

  func among(_ products: [ProductData]) -> ProductData? {
    let scored = products.filter(mayBeOwn).map { product in
      Scored(product: product, score: score(product))
    }
    guard let best = scored.max(by: { $0.score < $1.score }) else { return nil }
    if best.score < Self.possibleScore {
      let isOneProduct = Set(products.compactMap(\.name)).count <= 1
      guard isOneProduct, !pointsElsewhere(best.product) else { return nil }
    }
    let copies = scored.filter { isCopy($0, of: best) }.map(\.product)
    let main = merging(copies, into: best.product)
    return main.name == nil && main.offers.isEmpty ? nil : main
  }

  private func mayBeOwn(_ product: ProductData) -> Bool {
    guard let element = product.element else { return true }
    return !layout.place(of: element).isElsewhere
  }

  /// Review widgets repeat the product without offers, and some shops list each variant as a
  /// product.
  private func isCopy(_ other: Scored, of best: Scored) -> Bool {
    if other.product.name == best.product.name { return true }
    if other.score >= Self.likelyScore, best.score - other.score < 0.1 { return true }
    return other.score >= Self.possibleScore && best.product.offers.isEmpty
  }

  /// `best` is one of the copies.
  private func merging(_ copies: [ProductData], into best: ProductData) -> ProductData {
    var main = best
    main.offers = []
    for copy in copies {
      for stated in copy.offers.prefix(200) {
        var offer = placed(stated, of: copy)
        if copies.count > 1 { offer.sku.fillIn(copy.sku) }
        if copy.name != best.name { offer.name.fillIn(copy.name) }
        offer.url.fillIn(copy.url)
        main.offers.append(offer)
      }
      main.sku.fillIn(copy.sku)
      main.gtin.fillIn(copy.gtin)
      main.brand.fillIn(copy.brand)
      main.description.fillIn(copy.description)
      if main.images.isEmpty { main.images = copy.images }
    }
    return main
  }

  private func score(_ product: ProductData) -> Double {
    let words = WordSet(product.name ?? [])
    var score = names.map { $0.likeness(to: words) }.max() ?? 0
    if holdsTitle(product) { score += 1 }
    if link(of: product)?.path == address.path { score += 0.3 }
    return score
  }

  private func holdsTitle(_ product: ProductData) -> Bool {
    product.element.map(layout.holdsTitle) ?? false
  }

  private func link(of product: ProductData) -> URLParts? {
    product.url.flatMap { address.resolving($0.string) }
  }

  /// A lone product with another name and another address is a teaser.
  private func pointsElsewhere(_ product: ProductData) -> Bool {
    guard let link = link(of: product), let title = layout.titles.first,
      let name = product.name
    else { return false }
    return link.segments.last != address.segments.last
      && WordSet(name).likeness(to: WordSet(title.text)) < 0.2
  }

  /// Tables that lay out a whole page make the product's own box look like a card.
  private func isOnlyOffer(_ element: Element, of product: ProductData) -> Bool {
    guard product.offers.count(where: \.hasAmount) == 1 else { return false }
    guard !layout.place(of: element).contains(.headedAsOthers) else { return false }
    return holdsTitle(product) && layout.isNearTitle(element.textRange, within: 350)
  }

  private func isStruck(_ element: Element) -> Bool {
    let closest = Array(element.lineage.prefix(2)) + element.descendants.prefix(1)
    return closest.contains { layout.hint(of: $0).contains(.struck) }
  }

  /// Microdata can sit on a teaser inside the product's scope, or on a struck-out price.
  private func placed(_ offer: Offer, of product: ProductData) -> Offer {
    guard let element = offer.element else { return offer }
    var offer = offer
    if layout.place(of: element).isElsewhere, !isOnlyOffer(element, of: product) {
      offer.kind = .elsewhere
    } else if isStruck(element) {
      offer.kind = .list
    }
    return offer
  }
}
