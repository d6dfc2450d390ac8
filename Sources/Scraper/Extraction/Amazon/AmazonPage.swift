import Markup
import Money
import ScraperContract
import ShopLink

/// An Amazon product page. Its layouts differ by year, device and category, but their ids are
/// stable.
struct AmazonPage {
  /// Only a product's page has one of these.
  private static let productFrames: [StaticString] = [
    "addToCart", "ASIN", "buybox", "dp", "dp-container", "productTitleGroupAnchor",
    "add-to-cart-button", "outOfStock", "dmusic_buybox_container",
  ]

  let document: HTMLDocument
  let link: ShopLink
  let currencies: CurrencyContext
  private(set) var title: Element?
  /// The elements that have an id, since nearly every question starts from one.
  let landmarks: [Element]

  /// Nil for every other page, Amazon's own search and block pages included.
  init?(_ document: HTMLDocument, link: ShopLink) {
    guard link.marketplace != nil || Self.looksLikeAmazon(document) else { return nil }
    self.document = document
    self.link = link
    landmarks = document.root.descendants.filter { !$0.id.isEmpty }
    if let marketplace = link.marketplace {
      currencies = CurrencyContext(marketplace: marketplace)
    } else {
      let language = document.root.first(.html)?["lang"]?.string
      currencies = CurrencyContext(declared: [], address: link.parts, language: language)
    }
    title = first("productTitle", "ebooksProductTitle", "btAsinTitle", "gc-asin-title")
    guard title == nil else { return }
    guard link.asin != nil, first(of: Self.productFrames) != nil else { return nil }
    title = first("title", "ebooksTitle") ?? document.root.first(.h1)
  }

  private static func looksLikeAmazon(_ document: HTMLDocument) -> Bool {
    document.root.first(id: "productTitle") != nil && document.root.first(class: "a-price") != nil
  }

  func all(_ id: StaticString) -> [Element] { landmarks.filter { $0.hasID(id) } }

  /// The first element with one of these ids, in the order of the ids.
  func first(_ ids: StaticString...) -> Element? { first(of: ids) }

  private func first(of ids: [StaticString]) -> Element? {
    ids.firstResult { id in landmarks.first { $0.hasID(id) } }
  }

  func price(in element: Element) -> AmazonPrice? { AmazonPrice(element, currencies: currencies) }

  func reading(_ options: ReadingOptions) -> Reading {
    let box = BuyBox(page: self)
    var reading = Reading(url: link.url, status: box.status, sku: asin(in: box.row))
    reading.pageKind = .product
    reading.heading = title?.line(limit: 200)
    reading.destination = destination
    reading.usedPrice = box.usedPrice?.price
    reading.offers = otherOffers(beside: box)
    if let found = box.price, box.status != .noOffer {
      reading.price = found.price
      reading.evidence = Evidence(source: .buyBox, text: found.text, place: found.element.placeName)
      reading.confidence = options.model.amazonConfidence
      addTerms(of: box, to: &reading)
    } else if refusesDestination {
      reading.status = .noOffer
      reading.message =
        "Amazon does not ship this item to \(reading.destination ?? "the delivery address")."
    }
    if options.wantsDetails { addDetails(to: &reading) }
    addVariants(to: &reading)
    if options.explains { reading.candidates = candidates(in: box) }
    return reading
  }

  /// The buy form's, because the canonical link can name a sibling.
  private func asin(in row: Element?) -> String? {
    let forms = [row, first("addToCart", "buybox", "buyOneClick")].compacted()
    let inputs = forms.flatMap(\.descendants).filter { element in
      guard element.tag == .input else { return false }
      let name = element["name"] ?? element.id
      return name.is("ASIN") || name.is("ASIN.0")
    }
    let values = (inputs + all("ASIN")).compactMap { $0["value"]?.string }
    return values.firstResult(of: Marketplace.asin) ?? link.asin
  }

  private func candidates(in box: BuyBox) -> [PriceCandidate] {
    let areas: [StaticString] = [
      "buybox", "desktop_buybox", "apex_desktop", "apex_mobile", "corePrice_feature_div", "price",
      "tmmSwatches",
    ]
    let priceClasses: [StaticString] = ["a-price", "a-color-price", "a-text-strike"]
    let others = areas.flatMap { id in all(id).prefix(2) }
      .flatMap(\.descendants)
      .filter { element in priceClasses.contains(where: element.hasClass) }
      .prefix(200)
      .compactMap(price(in:))
    let found = ([box.price].compacted() + others).distinct(by: \.price.amount)
    return found.prefix(20).map { candidate($0, in: box) }
  }

  private func candidate(_ found: AmazonPrice, in box: BuyBox) -> PriceCandidate {
    let isWinner = found.price == box.price?.price && box.status != .noOffer
    let objection = found.objection ?? AmazonOfferKind(of: found.element).objection
    var reason = isWinner ? "the buy box's price for one new item" : "not the buy box's price"
    if !isWinner, let objection { reason += ": \(objection.rawValue)" }
    let selected = SelectedPrice(in: found.element, currencies: currencies)
    let selectorReadsIt = selected?.price.amount == found.price.amount
    return PriceCandidate(
      amount: found.price.amount,
      currency: found.price.currency,
      source: .buyBox,
      text: found.text,
      score: isWinner ? 100 : 0,
      reasons: [reason],
      selector: selectorReadsIt ? found.element.selector : nil,
      kind: isWinner ? .price : objection ?? .other
    )
  }
}
