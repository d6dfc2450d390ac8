import ScraperContract

/// How a history's page is read.
struct ReadingMethod: Decodable, Sendable, Equatable {
  var selector: String?
  var render = false
  /// It was set for the whole shop, so it may not fit every page.
  var isShopWide = false

  func readsLike(_ other: ReadingMethod) -> Bool {
    selector == other.selector && render == other.render
  }

  /// False for a page that was read without trying this method's selector.
  func isAnswered(by page: Reading) -> Bool {
    guard let selector else { return true }
    guard let tried = page.selected else { return !page.isOfProduct }
    return tried.contains { $0.selector == selector }
  }

  /// What this method makes of a page that was fetched with its selector among the request's
  /// `selectors`.
  func reading(of page: Reading) -> Reading {
    guard let selector else { return page }
    guard let selected = page.selected?.first(where: { $0.selector == selector }) else {
      // The page was refused or not reached, so no selector was tried.
      return page.isOfProduct
        ? Reading(url: page.url, status: .error, cause: .selectorUnmatched) : page
    }
    if isShopWide, selected.price == nil { return page }
    var reading = page
    reading.status = selected.status
    reading.price = selected.price
    reading.evidence = selected.evidence
    reading.message = selected.message
    reading.cause = selected.cause
    reading.confidence = selected.price == nil ? nil : 1
    if selected.price != page.price { reading.listPrice = nil }
    return reading
  }

  /// Asks for all details, and for the answers of the reader and of `other` beside this method's.
  func request(
    for url: String,
    variant: String? = nil,
    beside other: ReadingMethod? = nil
  ) -> ScrapeRequest {
    var request = ScrapeRequest(url: url, render: render ? true : nil, full: true)
    var selectors = [selector].compactMap(\.self)
    if let second = other?.selector, second != selector { selectors.append(second) }
    request.selectors = selectors.isEmpty ? nil : selectors
    request.variant = variant
    return request
  }
}

extension Reading {
  var isOfProduct: Bool { status == .inStock || status == .outOfStock || status == .noOffer }
}
