import API
import MagpieClient
import TestStack

/// A shop's page with `price` in euros, or sold out for `-`.
func shopPage(
  _ price: String,
  name: String = "Copper kettle",
  sku: String = "K-1",
  extra: String = ""
) -> String {
  let offer =
    price == "-"
    ? #""availability": "OutOfStock""# : #""price": "\#(price)", "availability": "InStock""#
  return """
    <html><head><meta charset="windows-1252"><script type="application/ld+json">{"@type": "Product", "name": "\(name)",
    "sku": "\(sku)", "gtin13": "4006381333931", "offers": {"@type": "Offer", "priceCurrency": "EUR", \(offer)}}</script>
    </head><body><h1>\(name)</h1><p class="price">\(price == "-" ? "Sold out" : "€\(price)")</p>\(extra)</body></html>
    """
}

extension Market {
  @discardableResult
  func supply(
    _ html: String,
    at url: String = kettle,
    as who: TestUser? = nil,
    hoursLater: Double = 2
  ) async throws -> Product {
    stack.clock.advance(hours: hoursLater)
    return try await (who ?? user).client.call(
      PageRoutes.supply,
      SuppliedPage(url: url, html: html)
    )
  }

  /// Tracks a product at a shop that refuses the server.
  @discardableResult
  func trackBlocked(at url: String = kettle, as who: TestUser? = nil) async throws -> Product.ID {
    let product = try await add(.status(.blocked), at: url, as: who)
    return try await (who ?? user).client.call(TrackingRoutes.save, product.id, SaveTracking()).id
  }
}
