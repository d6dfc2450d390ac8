import Foundation

public struct CheckStatus: Payload {
  public var lastRunAt: Date?
  /// Checks are overdue, and nothing has been working on them for half an hour.
  public var hasStopped: Bool
  public var usualIntervalMinutes: Int
  /// The operator's floor for a tracking's own interval.
  public var shortestIntervalMinutes: Int

  public init(lastRunAt: Date? = nil, hasStopped: Bool, usualIntervalMinutes: Int, shortestIntervalMinutes: Int) {
    self.lastRunAt = lastRunAt
    self.hasStopped = hasStopped
    self.usualIntervalMinutes = usualIntervalMinutes
    self.shortestIntervalMinutes = shortestIntervalMinutes
  }
}

public struct ShopHealth: Payload {
  public var name: String
  public var products: Int
  /// Products whose last check gave no reading.
  public var failing: Int
  public var lastReadAt: Date?
  /// Magpie leaves the shop alone until then, because it was blocked or asked to.
  public var pausedUntil: Date?
  public var lastFailure: String?

  public init(
    name: String, products: Int, failing: Int, lastReadAt: Date? = nil, pausedUntil: Date? = nil,
    lastFailure: String? = nil
  ) {
    self.name = name
    self.products = products
    self.failing = failing
    self.lastReadAt = lastReadAt
    self.pausedUntil = pausedUntil
    self.lastFailure = lastFailure
  }
}

public enum CheckRoutes {
  public static let status = Route<Empty, Empty, CheckStatus>(
    "getCheckStatus", .get, "/prices/status", access: .visitor, summary: "Whether prices are being checked")
  public static let shops = Route<Empty, Empty, Page<ShopHealth>>(
    "listShops", .get, "/admin/shops", access: .admin, summary: "Each shop's health")

  static let group = RouteGroup("Checks", feature: .prices, [status, shops])
}
