import Markup
import ScraperContract
import ShopLink

/// A page as it was fetched or saved.
public struct PageSource: Sendable {
  public var link: ShopLink
  public var bytes: [UInt8]
  public var status: Int
  public var contentType: String?

  public init(link: ShopLink, bytes: [UInt8], status: Int = 200, contentType: String? = nil) {
    self.link = link
    self.bytes = bytes
    self.status = status
    self.contentType = contentType
  }
}

public struct ReadingOptions: Sendable {
  public var wantsDetails: Bool
  public var explains: Bool
  /// The variant to read, unless the address names one.
  public var variant: String?
  /// The user picked `variant`, so it is read even where the address names another.
  private(set) var isVariantChosen = false
  /// Each is answered apart, so that one that is not valid spoils no other.
  public var furtherSelectors: [String] = []
  package var model = ReaderModel.fitted
  let selector: Selector?

  /// Throws when the selector is not valid CSS, with a sentence that says where.
  public init(wantsDetails: Bool = true, explains: Bool = false, selector: String? = nil) throws {
    self.wantsDetails = wantsDetails
    self.explains = explains
    self.selector = try selector.map { try Selector($0) }
  }

  public mutating func choose(variant: String) {
    self.variant = variant
    isVariantChosen = true
  }

  /// A selector may name any attribute.
  fileprivate var attributeFilter: AttributeFilter? {
    let hasSelector = selector != nil || !furtherSelectors.isEmpty
    return wantsDetails || explains || hasSelector ? nil : .forPrices
  }
}

extension PageSource {
  /// Bytes in, reading out: no network, no files, and an answer for any input.
  public func reading(_ options: ReadingOptions) -> Reading {
    let filter = options.attributeFilter
    let document = HTMLDocument(bytes: bytes, contentType: contentType, filter: filter)
    // An Amazon product page needs none of the general reader's work.
    if status == 200, let amazon = AmazonPage(document, link: link) {
      let selectors = SelectorReader(document: document, currencies: amazon.currencies, link: link)
      return selectors.reading(options, over: amazon.reading(options))
    }
    let parts = PageParts(document)
    if let blockPage = BlockPage(self, parts: parts, isAmazon: link.marketplace != nil) {
      return blockPage.reading(url: link.url)
    }
    let shop = ShopPage(parts: parts, address: link.parts)
    let wantsCheapest = options.variant == ShopLink.cheapestVariant
    var reading = wantsCheapest ? shop.cheapestReading(options) : shop.reading(options)
    if link.marketplace != nil { reading = distrustingOtherAmazonPages(reading) }
    if reading.price == nil, reading.status != .outOfStock {
      if BlockPage.saysNotFound(parts) { return BlockPage.notFound.reading(url: link.url) }
      if reading.pageKind == .error { return BlockPage.errorPage.reading(url: link.url) }
    }
    explainMissingProduct(in: &reading, parts: parts)
    let selectors = SelectorReader(document: document, currencies: shop.currencies, link: link)
    return selectors.reading(options, over: reading)
  }

  /// Amazon's other pages are full of prices, and none is this link's.
  private func distrustingOtherAmazonPages(_ found: Reading) -> Reading {
    var reading = found
    if link.asin == nil || found.evidence?.source != .jsonLD {
      reading = Reading(url: link.url, status: .notProduct)
      reading.pageKind = found.pageKind == .product ? .other : found.pageKind
    }
    reading.sku = reading.price == nil ? nil : link.asin
    return reading
  }

  private func explainMissingProduct(in reading: inout Reading, parts: PageParts) {
    if reading.status == .notProduct { reading.message = Self.message(for: reading.pageKind) }
    let hasNoOffer = reading.status == .notProduct || reading.status == .noOffer
    if hasNoOffer, parts.hasLittleText, parts.runsScripts {
      reading.message = "The page is nearly empty without JavaScript."
      reading.cause = .needsJavaScript
    }
    // What was not parsed may hold the product, so this is no verdict on the link.
    if reading.status == .notProduct, !parts.document.isComplete {
      let message = "The page is too large or too deeply nested to read."
      reading = Reading(url: link.url, status: .error, message: message, cause: .tooLarge)
    }
  }

  private static func message(for kind: PageKind?) -> String {
    switch kind {
    case .list: "The page lists several products. Open the one that you want, and use its link."
    case .search: "The page shows search results. Open the product that you want, and use its link."
    case .home: "This is the shop's front page. Open the product that you want, and use its link."
    default: "The page does not offer one product."
    }
  }

}
