import API
import Database
import Money
import Service

/// Pages of `listing`, which is kept up to date as prices are written. Each page is a walk down one
/// index.
struct Rankings: Sendable {
  private struct Row: Decodable {
    let productID: Product.ID
    let score: String
    let amount: Money?
    let percent: Double?
  }

  private static let noFigures: SQL = "NULL AS amount, NULL AS percent"

  let views: ProductViews

  func page(
    _ ranking: Ranking,
    filter: ListingFilter,
    for viewer: User.ID?,
    page: PageRequest
  ) async throws -> Page<
    RankedProduct
  > {
    let drop: SQL = "drop_amount AS amount, currency, drop_percent AS percent"
    let range: SQL = "range_amount AS amount, currency, range_percent AS percent"
    let isStillSold: SQL =
      "(SELECT status <> 'not_found' FROM product_check WHERE product_id = listing.product_id)"
    let (score, type, shown): (SQL, SQL, SQL) =
      switch ranking {
      case .drop: ("drop_value", "float8", drop)
      case .dropPercent: ("drop_percent", "float8", drop)
      case .range: ("range_value", "float8", range)
      case .rangePercent: ("range_percent", "float8", range)
      case .mostTracked: ("trackers", "int", Self.noFigures)
      }
    return try await self.page(
      by: score,
      type: type,
      showing: shown,
      where: "\(ranking == .mostTracked ? "trackers > 0" as SQL : "true") AND \(isStillSold)",
      filter: filter,
      for: viewer,
      page: page
    )
  }

  func newest(
    filter: ListingFilter,
    for viewer: User.ID?,
    page: PageRequest
  ) async throws -> Page<Product> {
    let ranked = try await self.page(
      by: "since",
      type: "timestamptz",
      showing: Self.noFigures,
      where: "true",
      filter: filter,
      for: viewer,
      page: page
    )
    return Page(items: ranked.items.map(\.product), next: ranked.next)
  }

  func top(_ count: Int, of ranking: Ranking, for viewer: User.ID?) async throws -> [Product] {
    try await page(
      ranking,
      filter: ListingFilter(),
      for: viewer,
      page: PageRequest(PageQuery(limit: count))
    ).items.map(
      \.product
    )
  }

  /// New exchange rates change what amounts are worth.
  static func revalue(in tx: Transaction) async throws {
    try await tx.execute(
      """
      UPDATE listing
      SET drop_value = euro_value(drop_amount, currency),
        range_value = euro_value(range_amount, currency)
      WHERE currency <> 'EUR' AND (drop_amount IS NOT NULL OR range_amount IS NOT NULL)
      """
    )
  }

  private func page(
    by score: SQL,
    type: SQL,
    showing shown: SQL,
    where condition: SQL,
    filter: ListingFilter,
    for viewer: User.ID?,
    page: PageRequest
  ) async throws -> Page<RankedProduct> {
    let after = try page.afterCursor(
      SortKey<String, Product.ID>.self,
      by: "\(score), product_id",
      castTo: type
    )
    let order: SQL = "ORDER BY \(score) DESC, product_id DESC LIMIT \(page.rowsToFetch)"
    let best: SQL = "SELECT * FROM listing WHERE \(score) IS NOT NULL AND \(condition) AND \(after)"
    var source: SQL = "(\(best) \(order)) AS best"
    if let (column, values) = filter.leading {
      // One short walk of the index for each value is cheaper than one long walk.
      source = """
        unnest(\(values)) AS wanted,
        LATERAL (\(best) AND \(column) = wanted AND \(filter.condition) \(order)) AS best
        """
    }
    let rows: [Row] = try await views.db.rows(
      "SELECT product_id, \(score)::text AS score, \(shown) FROM \(source) \(order)"
    )
    let products = try await views.byID(rows.map(\.productID), for: viewer)
    let visible = rows.filter { products[$0.productID] != nil }
    return try page.page(visible, key: { SortKey($0.score, $0.productID) }) { row in
      let view = try products[row.productID].orNotFound(.noSuchProduct)
      return RankedProduct(product: view.product, amount: row.amount, percent: row.percent)
    }
  }
}
