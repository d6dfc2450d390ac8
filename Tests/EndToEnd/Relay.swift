import API
import Synchronization
import TestSupport

/// The fetch relay of a test: it serves small shop pages that the test sets, by address.
final class Relay: Sendable {
  private final class Pages: Sendable {
    let byAddress = Mutex<[String: @Sendable () async throws -> ServedResponse]>([:])
  }

  private let pages = Pages()
  private let server: StandIn
  let times = Recorder<ContinuousClock.Instant>()

  init() async throws {
    server = try await StandIn { [pages, times] request in
      times.add(.now)
      return try await pages.byAddress.withLock { $0[request.shopAddress] }?()
        ?? .html("Not found", status: 404)
    }
  }

  var settings: [String: String] { ["MAGPIE_FETCH_RELAY": server.url + "/fetch?url={url}"] }
  var fetched: [String] { server.requests.map(\.shopAddress) }

  func serve(_ url: String, _ page: @escaping @Sendable () async throws -> ServedResponse) {
    pages.byAddress.withLock { $0[url] = page }
  }

  func serve(_ url: String, price: String) {
    serve(url) { .shopPage(price: price) }
  }
}

extension ServedRequest {
  /// Without the parameters that ask Amazon for the variant.
  fileprivate var shopAddress: String { (query["url"] ?? "").replacing("?th=1&psc=1", with: "") }
}

extension ServedResponse {
  static func shopPage(price: String) -> ServedResponse {
    .html(
      """
      <html><head><title>Kettle</title><script type="application/ld+json">{"@type": "Product", "name": "Kettle",
      "offers": {"@type": "Offer", "price": "\(price)", "priceCurrency": "EUR", "availability": "https://schema.org/InStock"}}
      </script></head><body><h1>Kettle</h1><p class="price">€\(price)</p><button>Add to cart</button></body></html>
      """
    )
  }

  /// Without a price, the product is unavailable, and another product's price stands on the page.
  static func amazonPage(asin: String, price: String?) -> ServedResponse {
    let offer =
      price.map {
        """
        <div id="corePrice_feature_div"><span class="a-price"><span class="a-offscreen">\($0) €</span></span></div>
        <div id="availability">Disponibilità immediata</div><input id="add-to-cart-button" type="submit">
        """
      } ?? #"<div id="outOfStock"><div id="availability">Non disponibile.</div></div>"#
    return .html(
      """
      <html><head><title>Bollitore : Amazon.it</title></head><body><div id="dp"><span id="productTitle">Bollitore</span>
      <div id="buybox"><form id="addToCart"><input type="hidden" id="ASIN" name="ASIN" value="\(asin)">\(offer)</form></div>
      <div id="sims-carousel"><span class="a-price"><span class="a-offscreen">9,99 €</span></span></div></div></body></html>
      """
    )
  }

  static let amazonCaptcha = ServedResponse.html(
    #"<html><head><title>Amazon.it</title></head><body><form action="/errors/validateCaptcha"><input id="captchacharacters"></form></body></html>"#
  )
}
