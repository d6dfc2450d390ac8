import API
import Database

extension SharedPrice {
  private struct Row: Decodable {
    let productID: Product.ID
    let shared: SharedPrice
  }

  /// For each product, the last thing that a housemate saw, if that was after the viewer's own last
  /// reading.
  static func newest(
    of products: [Product.ID],
    for viewer: User.ID?,
    in db: some SQLRunner
  ) async throws -> [Product.ID: SharedPrice] {
    guard let viewer else { return [:] }
    let rows: [Row] = try await db.rows(
      """
      SELECT DISTINCT ON (product_id) product_id, username AS shared_by, origin, last_seen AS at,
        destination, currency,
        CASE WHEN status = 'in_stock' THEN amount END AS price
      FROM (\(HouseholdHistory.sharers(of: products, with: viewer))) AS sharer, LATERAL (
        SELECT * FROM price_span WHERE history_id = sharer.history AND \(HouseholdHistory.isShared)
        ORDER BY first_seen DESC LIMIT 1) AS span
      WHERE (status <> 'in_stock' OR currency IS NOT NULL) AND last_seen > coalesce((
        SELECT last_seen FROM price_span
        WHERE history_id = \(HistoryTable.followed(by: "\(viewer)", of: "sharer.product_id"))
          AND retracted_at IS NULL
        ORDER BY first_seen DESC LIMIT 1), '-infinity')
      ORDER BY product_id, last_seen DESC
      """
    )
    return Dictionary(uniqueKeysWithValues: rows.map { ($0.productID, $0.shared) })
  }
}
