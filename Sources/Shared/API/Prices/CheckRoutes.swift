#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct CheckStatus: Payload {
  public var lastRunAt: Date?
  /// Checks are overdue, and nothing has been working on them for half an hour.
  public var hasStopped: Bool
  public var usualIntervalMinutes: Int
  /// The operator's floor for a tracking's own interval.
  public var shortestIntervalMinutes: Int
  public var longestIntervalMinutes: Int?

  public init(
    lastRunAt: Date? = nil,
    hasStopped: Bool,
    usualIntervalMinutes: Int,
    shortestIntervalMinutes: Int
  ) {
    self.lastRunAt = lastRunAt
    self.hasStopped = hasStopped
    self.usualIntervalMinutes = usualIntervalMinutes
    self.shortestIntervalMinutes = shortestIntervalMinutes
  }
}

public enum CheckRoutes {
  public static let status = Route<Empty, Empty, CheckStatus>(
    "getCheckStatus",
    .get,
    "/prices/status",
    access: .visitor,
    summary: "Whether prices are being checked"
  )
  public static let shops = Route<Empty, Empty, Page<ShopHealth>>(
    "listShops",
    .get,
    "/admin/shops",
    access: .admin,
    summary: "Each shop's health, the failing ones first"
  )
  public static let shop = Route<String, Empty, ShopDetails>(
    "getShop",
    .get,
    "/admin/shops/{name}",
    access: .admin,
    summary: "A shop's way, recent outcomes and selectors"
  )
  public static let shopProducts = Route<String, Empty, Page<ShopProduct>>(
    "listShopProducts",
    .get,
    "/admin/shops/{name}/products",
    access: .admin,
    summary: "A shop's products, the failing ones first, without other users' private ones"
  )
  public static let retryShop = Route<String, Empty, ShopDetails>(
    "retryShop",
    .post,
    "/admin/shops/{name}/retry",
    access: .admin,
    summary: "End Magpie's own pause, and check the shop's failing products again"
  )

  static let group = RouteGroup(
    "Checks",
    feature: .prices,
    [status, shops, shop, shopProducts, retryShop]
  )
}
