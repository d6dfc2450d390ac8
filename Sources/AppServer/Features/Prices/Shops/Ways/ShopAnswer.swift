import ScraperContract

/// What the scraper says of one page, be it a product's or a wish list's.
protocol ShopAnswer: Sendable {
  var fetch: FetchReport? { get }
  var retryAfter: Int? { get }
  var message: String? { get }
  var outcome: FetchOutcome { get }
}

extension Reading: ShopAnswer {}

extension WishListPage: ShopAnswer {}

extension Array where Element: ShopAnswer {
  /// The answer that says most about the page. A refusal says more than a later way that got
  /// nowhere.
  var mostTelling: Element? {
    guard let latest = last else { return nil }
    if [.read, .noProduct, .rateLimited].contains(latest.outcome) { return latest }
    let refusal = last { $0.outcome.isRefusal && $0.outcome != .cutOff }
    let cutOff = last { $0.outcome == .cutOff }
    return refusal ?? cutOff ?? latest
  }
}
