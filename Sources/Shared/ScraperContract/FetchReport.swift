/// A way to get a shop's page. The cases go from the cheapest to the dearest.
public enum FetchWay: String, Codable, Sendable, CaseIterable, Comparable {
  /// HTTP with a browser's headers.
  case plain
  /// HTTP under Magpie's own name.
  case honest
  case browser
  /// `plain`, through the operator's fallback proxy.
  case proxy
  case proxyBrowser = "proxy-browser"
  /// The operator's fallback relay.
  case relay

  /// How many pages one scraper has open in its browser. Further ones wait.
  public static let browserPages = 3

  public var usesBrowser: Bool { self == .browser || self == .proxyBrowser }
  /// A relay may have a browser of its own.
  public var mayRunScripts: Bool { usesBrowser || self == .relay }
  public var isFallback: Bool { self >= .proxy }

  public static func < (left: FetchWay, right: FetchWay) -> Bool {
    allCases.firstIndex(of: left) ?? 0 < allCases.firstIndex(of: right) ?? 0
  }
}

/// What happened on the way to a page.
public struct FetchReport: Codable, Sendable, Equatable {
  public var way: FetchWay
  public var outcome: FetchOutcome
  /// Every way that this scraper has to the shop, cheapest first.
  public var ways: [FetchWay]
  public var httpStatus: Int?
  /// The shop's name for this version of the page, where asking with it is safe.
  public var etag: String?

  public init(way: FetchWay, outcome: FetchOutcome, ways: [FetchWay], httpStatus: Int? = nil) {
    self.way = way
    self.outcome = outcome
    self.ways = ways
    self.httpStatus = httpStatus
  }
}

/// What one attempt says about its way.
public enum FetchOutcome: String, Codable, Sendable, CaseIterable {
  /// A page with a price, or with the word that it is sold out.
  case read
  /// The page is still the one with the request's `etag`, so the answer holds no reading.
  case unchanged
  /// The shop's own answer, but no offer: another kind of page, or none at this address.
  case noProduct = "no-product"
  case needsScripts = "needs-scripts"
  case challenge
  case captcha
  case refused
  /// The shop let the connection hang, or cut it.
  case cutOff = "cut-off"
  case rateLimited = "rate-limited"
  /// The browser or the relay itself did not work.
  case wayBroken = "way-broken"
  /// Something that no other way would change, such as an unknown host or the shop's own error.
  case failed

  public var isRefusal: Bool { [.challenge, .captcha, .refused, .cutOff].contains(self) }

  public init(status: ReadingStatus, cause: FailureCause?) {
    self =
      switch (status, cause) {
      case (_, .needsJavaScript), (_, .emptyPage): .needsScripts
      case (.inStock, _), (.outOfStock, _): .read
      case (.noOffer, _), (.notFound, _), (.notProduct, _), (_, .selectorUnmatched): .noProduct
      case (.blocked, .captcha): .captcha
      case (.blocked, .challenge): .challenge
      case (.blocked, .rateLimited): .rateLimited
      case (.blocked, _): .refused
      case (.error, _): .failed
      }
  }
}

extension Reading {
  public var outcome: FetchOutcome {
    if let fetch { return fetch.outcome }
    let own = FetchOutcome(status: status, cause: cause)
    // A selector may find the price on a page where the reader sees no product.
    guard own == .noProduct, let selected else { return own }
    return selected.contains { $0.price != nil } ? .read : own
  }
}

extension WishListPage {
  public var outcome: FetchOutcome {
    fetch?.outcome
      ?? FetchOutcome(status: ReadingStatus(rawValue: status.rawValue) ?? .inStock, cause: cause)
  }
}

/// The answer of `magpie-scraper --self-test`. Each problem is nil when that part works.
public struct ScraperSelfTest: Codable, Sendable, Equatable {
  public var sandboxProblem: String?
  public var hasBrowser: Bool
  public var browserProblem: String?

  public init(sandboxProblem: String?, hasBrowser: Bool, browserProblem: String?) {
    self.sandboxProblem = sandboxProblem
    self.hasBrowser = hasBrowser
    self.browserProblem = browserProblem
  }
}
