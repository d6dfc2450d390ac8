#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// How Magpie gets a shop's pages, from the cheapest way to the dearest.
public enum ShopWay: String, OpenEnum {
  case plain, honest, browser, proxy
  case proxyBrowser = "proxy-browser"
  case relay, unknown
}

public struct ShopHealth: Payload {
  /// The registrable domain, which covers all of the shop's hosts.
  public var name: String
  public var products: Int
  /// Products whose last check gave no reading.
  public var failing: Int
  public var lastReadAt: Date?
  /// Magpie leaves the shop alone until then, because it was blocked or asked to.
  public var pausedUntil: Date?
  public var lastFailure: String?
  /// The way that last read a page.
  public var way: ShopWay?

  public init(
    name: String,
    products: Int,
    failing: Int,
    lastReadAt: Date? = nil,
    pausedUntil: Date? = nil,
    lastFailure: String? = nil,
    way: ShopWay? = nil
  ) {
    self.name = name
    self.products = products
    self.failing = failing
    self.lastReadAt = lastReadAt
    self.pausedUntil = pausedUntil
    self.lastFailure = lastFailure
    self.way = way
  }
}

public struct ShopDetails: Payload {
  public var health: ShopHealth
  /// The shop itself asked to be left alone until then, so trying again must wait too.
  public var closedUntil: Date?
  /// When the cheaper ways get another chance.
  public var nextTrialAt: Date?
  /// Newest first.
  public var attempts: [ShopAttempt]
  public var selectors: [ShopSelector]

  public init(
    health: ShopHealth,
    closedUntil: Date? = nil,
    nextTrialAt: Date? = nil,
    attempts: [ShopAttempt],
    selectors: [ShopSelector]
  ) {
    self.health = health
    self.closedUntil = closedUntil
    self.nextTrialAt = nextTrialAt
    self.attempts = attempts
    self.selectors = selectors
  }
}

/// One request to a shop. Of pages that are read one after another, one a minute is kept.
public struct ShopAttempt: Payload, Identifiable {
  public enum Outcome: String, OpenEnum {
    case read, challenge, captcha, refused, failed
    case noProduct = "no-product"
    case needsScripts = "needs-scripts"
    case cutOff = "cut-off"
    case rateLimited = "rate-limited"
    case wayBroken = "way-broken"
    case unknown
  }

  public var id: Int
  public var madeAt: Date
  public var way: ShopWay
  public var outcome: Outcome
  public var httpStatus: Int?
  public var message: String?
}

public struct ShopProduct: Payload, Identifiable {
  public var id: Product.ID
  public var title: String
  public var url: String
  public var status: Product.Status
  public var isFailing: Bool
  public var message: String?
  public var checkedAt: Date?
}
