import API
import Database
import Foundation
import Money
import Rates
import Service

/// Reads products as one viewer may see them.
struct ProductViews: Sendable {
  struct View: Sendable {
    var product: Product
    let summary: PriceSummary
    let homeCurrency: Currency?
  }

  private struct Row: Decodable {
    let id: Product.ID
    let url: String
    let shop: String
    let title: String
    let status: Product.Status
    let summary: PriceSummary
    let trackers: Int?
    let isTracked: Bool
    let categoryPath: String?
    let brand: String?
    let gtin: String?
    let description: String?
    let images: [Picture.ID]
    let selector: String?
    let readAt: Date?
    let homeCurrency: Currency?
    let check: ProductCheck
  }

  let db: Database
  let rates: Rates

  /// Joins the viewer's `price_summary` as `summary`, for a statement that has `product_access` as `access`.
  static func summaryJoin(on product: SQL) -> SQL {
    """
    LEFT JOIN price_summary AS summary ON summary.product_id = \(product)
      AND summary.viewer IS NOT DISTINCT FROM CASE WHEN access.has_own_history THEN access.user_id END
    """
  }

  static func isVisible(_ product: SQL, to viewer: User.ID?) -> SQL {
    """
    (EXISTS (SELECT FROM listing WHERE product_id = \(product))
      OR EXISTS (SELECT FROM product_access WHERE product_id = \(product) AND user_id = \(viewer)))
    """
  }

  /// The product's present id, or a 404 when the viewer may not see it.
  static func visibleID(_ id: Product.ID, to viewer: User.ID?, in db: some SQLRunner) async throws -> Product.ID {
    try await db.first(
      "SELECT present.id FROM (SELECT \(present(id)) AS id) AS present WHERE \(isVisible("present.id", to: viewer))"
    )
    .orNotFound("product")
  }

  static func present(_ id: Product.ID) -> SQL {
    "coalesce((SELECT product_id FROM product_former_id WHERE id = \(id)), \(id))"
  }

  func product(_ id: Product.ID, for viewer: User.ID?) async throws -> Product {
    try await view(id, for: viewer).product
  }

  func view(_ id: Product.ID, for viewer: User.ID?) async throws -> View {
    try await views(where: "product.id = \(Self.present(id))", for: viewer, inFull: true).first.orNotFound("product")
  }

  /// In the order given, without those that the viewer may not see.
  func list(_ ids: [Product.ID], for viewer: User.ID?) async throws -> [View] {
    let found = try await byID(ids, for: viewer)
    return ids.compactMap { found[$0] }
  }

  func byID(_ ids: [Product.ID], for viewer: User.ID?) async throws -> [Product.ID: View] {
    guard !ids.isEmpty else { return [:] }
    return Dictionary(
      try await views(where: "product.id = ANY(\(ids))", for: viewer, inFull: false).map { ($0.product.id, $0) }
    ) { $1 }
  }

  private func views(where condition: SQL, for viewer: User.ID?, inFull: Bool) async throws -> [View] {
    let rows: [Row] = try await db.rows(
      """
      SELECT product.id, url, title, category_path, brand, gtin, selector, trackers, \(PriceSummary.columns),
        \(inFull ? "description, images" as SQL : "images[1:1] AS images"),
        shop, status, read_at, checked_at AS last_at, next_check_at AS next_at, cause, message, failing_since,
        EXISTS (SELECT FROM tracking WHERE user_id = \(viewer) AND product_id = product.id) AS is_tracked,
        (SELECT home_currency FROM account WHERE id = \(viewer))
      FROM product JOIN product_check ON product_check.product_id = product.id
      LEFT JOIN listing ON listing.product_id = product.id
      LEFT JOIN product_access AS access ON access.product_id = product.id AND access.user_id = \(viewer)
      \(Self.summaryJoin(on: "product.id"))
      WHERE \(condition) AND (listing.product_id IS NOT NULL OR access.product_id IS NOT NULL)
      """)
    let rates = try await rates.current(in: db)
    return rows.map { view(of: $0, rates: rates) }
  }

  private func view(of row: Row, rates: ExchangeRates) -> View {
    let summary = row.summary
    // Checks made for someone else's private tracking are none of this viewer's business.
    let isUnread = !summary.isStored && row.check.failingSince == nil
    let product = Product(
      id: row.id, url: row.url, shop: row.shop, title: row.title, status: isUnread ? .pending : row.status,
      price: summary.price, lastPrice: summary.lastPrice,
      converted: rates.conversion(of: summary.lastPrice, to: row.homeCurrency),
      amountWithoutCurrency: summary.amountWithoutCurrency, lastChange: summary.lastChange,
      lowest: summary.money(summary.lowest), highest: summary.money(summary.highest),
      average: summary.average(readAt: row.readAt), listPrice: summary.money(summary.listPrice),
      shipping: summary.money(summary.shipping), coupon: summary.coupon, seller: summary.seller,
      trackers: row.trackers ?? 0, isListed: row.trackers != nil, isTracked: row.isTracked,
      category: row.categoryPath.flatMap(Category.init)?.name, categoryPath: row.categoryPath, brand: row.brand,
      gtin: row.gtin, description: row.description, images: row.images.map(\.url), selector: row.selector,
      check: isUnread ? ProductCheck(nextAt: row.check.nextAt) : row.check)
    return View(product: product, summary: summary, homeCurrency: row.homeCurrency)
  }
}

/// The broadest part of a product's category path.
struct Category {
  let name: String

  init?(path: String) {
    let separator = Array(" > ".utf8)
    let bytes = Array(path.utf8)
    let end = bytes.indices.first { bytes[$0...].starts(with: separator) } ?? bytes.count
    guard let first = String(decoding: bytes[..<end], as: UTF8.self).storable(80) else { return nil }
    name = first
  }

  /// The same for every spelling of the name, and free of commas, so that a query can list several.
  var id: String {
    name.folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil).split { !$0.isLetter && !$0.isNumber }
      .joined(separator: "-")
  }
}
