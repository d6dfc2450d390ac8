import API
import Accounts
import Localization
import Notifications

extension NotificationKind {
  static let priceDrop = kind("price-drop", LocalizedText("Price drops"))
  static let priceRise = kind("price-rise", LocalizedText("Price rises"))
  static let allTimeLow = kind("all-time-low", LocalizedText("All-time lows"))
  static let backInStock = kind("back-in-stock", LocalizedText("Back in stock"))
  static let cheaperAfterPurchase = kind(
    "cheaper-after-purchase",
    LocalizedText("Cheaper after buying")
  )
  static let unreadable = kind("product-unreadable", LocalizedText("Products that cannot be read"))
  static let unsurePrice = kind("price-unsure", LocalizedText("Prices that need a look"))
  static let comment = kind(
    "product-comment",
    LocalizedText("Comments", context: "kind of notification")
  )
  static let correction = kind("price-correction", LocalizedText("Reported prices"))

  private static func kind(_ name: String, _ title: LocalizedText) -> NotificationKind {
    NotificationKind(name, title: title, feature: .prices)
  }
}

extension AlertReason {
  var kind: NotificationKind {
    switch self {
    case .rule, .comparison: .priceDrop
    case .restock: .backInStock
    case .low: .allTimeLow
    case .rise: .priceRise
    case .purchase: .cheaperAfterPurchase
    case .unsure: .unsurePrice
    }
  }
}

extension Identifier where Owner == Product {
  /// The product's screen in the web app.
  var appPath: String { "/products/\(self)" }
}
