import API
import Database
import Money
import Rates
import ScraperContract
import Service
import ShopLink

/// What the extension's panel shows of a page before anything is stored.
struct PagePreviews: Sendable {
  private static let mostCheaper = 5

  let db: Database
  let views: ProductViews
  let reader: SuppliedPageReader

  func addRoutes(to routes: Router) {
    routes.on(PageRoutes.preview) { call in try await preview(call.input, for: call.user) }
  }

  private func preview(_ page: PreviewPage, for user: User.ID) async throws -> PagePreview {
    let link = try Catalogue.link(page.url)
    let known = try await HistoryTable(db: db).followed(by: user, at: link.url)
    let answer = try await reader.read(
      page.html,
      at: link,
      known: known,
      selector: page.selector,
      for: user
    )
    var reading = answer.reading
    if reading.cause == .invalidSelector { try reading.refuseIfNoProduct() }
    if let price = reading.price, price.currency == nil {
      reading.price = ShownPrice(price.amount, known?.identity.currency)
    }
    var preview = PagePreview(url: link.url, shop: link.shop, reading: TrialReading(reading))
    preview.isUnsure = reading.confidence ?? 1 < PageJudge.trustedConfidence
    if page.selector != nil { preview.selector = answer.page.selected?.first?.lasting }
    if let known { preview.product = try await views.product(known.product, for: user) }
    if let price = reading.price, let currency = price.currency, reading.status == .inStock {
      let same = try await listings(like: reading, at: link, beside: known?.product, for: user)
      preview.cheaper = try await cheaper(than: Money(price.amount, currency), among: same)
    }
    return preview
  }

  /// Those with the same GTIN or ASIN, and those that the user compares the product with.
  private func listings(
    like reading: Reading,
    at link: ShopLink,
    beside known: Product.ID?,
    for user: User.ID
  ) async throws -> [Product] {
    let ids: [Product.ID] = try await db.rows(
      """
      SELECT id FROM (
        SELECT id FROM product WHERE gtin = \(reading.paddedGTIN) OR asin = \(link.asin)
        UNION SELECT product_id FROM product_access
        WHERE user_id = \(user) AND gtin = \(reading.paddedGTIN)
        UNION SELECT other.product_id FROM comparison
          JOIN comparison_member AS member ON member.comparison_id = comparison.id
            AND member.product_id = \(known)
          JOIN comparison_member AS other ON other.comparison_id = comparison.id
          WHERE user_id = \(user)) AS same
      WHERE id IS DISTINCT FROM \(known) LIMIT 100
      """
    )
    return try await views.list(ids, for: user).map(\.product)
  }

  private func cheaper(than price: Money, among listings: [Product]) async throws -> [Product] {
    let rates = try await views.rates.current(in: db)
    let priced: [(product: Product, amount: Amount)] = listings.compactMap { product in
      guard !product.isUnsure, product.status == .inStock, let asked = product.price else {
        return nil
      }
      return rates.convert(asked, to: price.currency).map { (product, $0.amount) }
    }
    let lower = priced.filter { $0.amount < price.amount }.sorted { $0.amount < $1.amount }
    return lower.prefix(Self.mostCheaper).map(\.product)
  }
}
