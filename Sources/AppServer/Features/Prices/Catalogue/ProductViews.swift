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
    let department: ProductDepartment?
    let brand: String?
    let gtin: String?
    let description: String?
    let images: [Picture.ID]
    let selector: String?
    let readAt: Date?
    let suppliedAt: Date?
    let ownBrand: String?
    let ownGtin: String?
    let ownPicture: Picture.ID?
    let homeCurrency: Currency?
    let check: ProductCheck
    let variantName: String?
    let unitPrice: StatedUnitPrice?
  }

  let db: Database
  let rates: Rates
  private let singleProducts: Lookups

  init(db: Database, rates: Rates) {
    self.db = db
    self.rates = rates
    singleProducts = Lookups(in: db)
  }

  /// What a viewer calls the product. Until their own history has a reading, they know only its
  /// link, or their own name for it. These are for a statement that has `product`, `history`, and
  /// `product_access` as `access`.
  static let title: SQL =
    "CASE WHEN history.read_at IS NULL THEN coalesce(access.name, link_name) ELSE title END"
  static let search: SQL = """
    CASE WHEN history.read_at IS NULL THEN folded(coalesce(access.name, link_name))
      ELSE product.search END
    """

  /// Joins the history that the viewer follows as `history`, and its `summary`.
  static func historyJoins(for viewer: SQL, on product: SQL) -> SQL {
    """
    LEFT JOIN price_history AS history
      ON history.id = \(HistoryTable.followed(by: viewer, of: product))
    LEFT JOIN price_summary AS summary ON summary.history_id = history.id
    """
  }

  /// Joins `product` and all that `title` needs.
  static func titleJoins(for viewer: SQL, on product: SQL) -> SQL {
    """
    JOIN product ON product.id = \(product)
    LEFT JOIN product_access AS access ON access.product_id = product.id
      AND access.user_id = \(viewer)
    \(historyJoins(for: viewer, on: "product.id"))
    """
  }

  static func isVisible(_ product: SQL, to viewer: User.ID?) -> SQL {
    """
    EXISTS (SELECT FROM price_history
      WHERE id = \(HistoryTable.followed(by: "\(viewer)", of: product)))
    """
  }

  /// The product's present id, or a 404 when the viewer may not see it.
  static func visibleID(
    _ id: Product.ID,
    to viewer: User.ID?,
    in db: some SQLRunner
  ) async throws -> Product.ID {
    try await db.first(
      """
      SELECT present.id FROM (SELECT \(present(id)) AS id) AS present
      WHERE \(isVisible("present.id", to: viewer))
      """
    )
    .orNotFound(.noSuchProduct)
  }

  static func present(_ id: Product.ID) -> SQL {
    "coalesce((SELECT product_id FROM product_former_id WHERE id = \(id)), \(id))"
  }

  func product(_ id: Product.ID, for viewer: User.ID?) async throws -> Product {
    try await view(id, for: viewer).product
  }

  func view(_ id: Product.ID, for viewer: User.ID?) async throws -> View {
    let found = try await views(
      where: "product.id = \(Self.present(id))",
      for: viewer,
      inFull: true,
      in: singleProducts
    )
    var view = try found.first.orNotFound(.noSuchProduct)
    view.product.shared = try await SharedPrice.newest(of: [view.product.id], for: viewer, in: db)
      .first?.value
    return view
  }

  /// In the order given, without those that the viewer may not see.
  func list(_ ids: [Product.ID], for viewer: User.ID?) async throws -> [View] {
    let found = try await byID(ids, for: viewer)
    return ids.compactMap { found[$0] }
  }

  func byID(_ ids: [Product.ID], for viewer: User.ID?) async throws -> [Product.ID: View] {
    guard !ids.isEmpty else { return [:] }
    let found = try await views(
      where: "product.id = ANY(\(ids))",
      for: viewer,
      inFull: false,
      in: db
    )
    return Dictionary(found.map { ($0.product.id, $0) }) { $1 }
  }

  /// `OFFSET 0` keeps the planner from reading all of the viewer's products to find these few.
  private func views(
    where condition: SQL,
    for viewer: User.ID?,
    inFull: Bool,
    in runner: some SQLRunner
  ) async throws -> [View] {
    // With a literal in its statement, the planner drops the joins that a visitor has no use for.
    let viewer: SQL = viewer.map { "\($0)" } ?? "NULL::uuid"
    let rows: [Row] = try await runner.rows(
      """
      SELECT product.id, url, product.shop, \(Self.title) AS title, category_path,
        product.department, product.brand, product.gtin, access.brand AS own_brand,
        access.gtin AS own_gtin, access.picture AS own_picture, supplied_at,
        \(inFull ? "description, images" as SQL : "NULL AS description, images[1:1] AS images"),
        trackers,
        \(HistoryTable.selector) AS selector, status, read_at, checked_at AS last_at,
        next_check_at AS next_at, cause, message, failing_since, \(PriceSummary.columns),
        variant_name, unit_price,
        EXISTS (SELECT FROM tracking WHERE user_id = \(viewer)
        AND product_id = product.id OFFSET 0) AS is_tracked,
        (SELECT home_currency FROM account WHERE id = \(viewer))
      FROM product LEFT JOIN listing ON listing.product_id = product.id
      LEFT JOIN LATERAL (
        SELECT * FROM product_access
        WHERE product_id = product.id AND user_id = \(viewer) OFFSET 0) AS access ON true
      \(Self.historyJoins(for: "\(viewer)", on: "product.id")) \(HistoryTable.methodJoins)
      WHERE \(condition) AND history.id IS NOT NULL
      """
    )
    let rates = try await rates.current(in: db)
    return rows.map { view(of: $0, rates: rates) }
  }

  private func view(of row: Row, rates: ExchangeRates) -> View {
    let summary = row.summary
    var product = Product(
      id: row.id,
      url: row.url,
      shop: row.shop,
      title: row.title,
      status: row.status,
      price: summary.price,
      lastPrice: summary.lastPrice,
      converted: rates.conversion(of: summary.lastPrice, to: row.homeCurrency),
      amountWithoutCurrency: summary.amountWithoutCurrency,
      lastChange: summary.lastChange,
      lowest: summary.money(summary.lowest),
      highest: summary.money(summary.highest),
      average: summary.average(readAt: [row.readAt, row.suppliedAt].compactMap(\.self).max()),
      listPrice: summary.money(summary.listPrice),
      shipping: summary.money(summary.shipping),
      coupon: summary.coupon,
      seller: summary.seller,
      trackers: row.trackers ?? 0,
      isListed: row.trackers != nil,
      isTracked: row.isTracked,
      images: [],
      selector: row.selector,
      check: row.check
    )
    product.priceWithCoupon = summary.money(summary.withCoupon)
    product.confidence = summary.confidence
    product.isUnsure = summary.isUnsure == true
    product.destination = summary.destination
    // Details that were read only for someone else would tell that they know the product.
    if row.readAt != nil {
      product.category = row.categoryPath.flatMap(Category.init)?.name
      product.categoryPath = row.categoryPath
      product.department = row.department
      product.brand = row.brand
      product.gtin = row.gtin
      product.description = row.description
      product.images = row.images.map(\.url)
    } else {
      product.brand = row.ownBrand
      product.gtin = row.ownGtin
      product.images = row.ownPicture.map { [$0.url] } ?? []
    }
    if let origin = summary.origin, [.supplied, .typed].contains(origin), let time = row.suppliedAt
    {
      product.supplied = SuppliedReading(origin: origin, at: time)
    }
    product.variant = row.variantName
    product.unitPrice = product.unitCost(stated: row.unitPrice)
    return View(product: product, summary: summary, homeCurrency: row.homeCurrency)
  }
}
