import API
import Database
import Foundation
import Rates
import Runtime
import Service

/// Reads a user's trackings.
struct TrackedList: Sendable {
  private struct Row: Decodable {
    let record: TrackingRecord
    let link: String
  }

  private struct Place: Decodable {
    let productID: Product.ID
    let sortKey: String
  }

  private struct Compared: Decodable {
    let productID: Product.ID
    let comparisonID: Comparison.ID
  }

  let context: Context
  let views: ProductViews

  private var db: Database { context.db }

  func tracking(of product: Product.ID, by user: User.ID) async throws -> Tracking {
    let row = try await rows(of: user, among: "ARRAY[\(ProductViews.present(product))]").first
      .orNotFound(.noSuchTracking)
    return row.record.tracking(
      of: try await views.view(product, for: user),
      link: row.link,
      now: context.clock.now
    )
  }

  func trackings(of products: [Product.ID], by user: User.ID) async throws -> [Product.ID: Tracking]
  {
    guard !products.isEmpty else { return [:] }
    let views = try await views.byID(products, for: user)
    let shared = try await SharedPrice.newest(of: products, for: user, in: db)
    var trackings: [Product.ID: Tracking] = [:]
    for row in try await rows(of: user, among: "\(products)") {
      let id = row.record.productID
      trackings[id] = views[id].map {
        row.record.tracking(of: $0, link: row.link, now: context.clock.now)
      }
      trackings[id]?.product.shared = shared[id]
    }
    return trackings
  }

  func page(
    _ query: TrackingQuery,
    of user: User.ID,
    page: PageRequest
  ) async throws -> Page<Tracking> {
    if let list = query.list { _ = try await ListTable(viewer: user, db: db).list(list) }
    let condition = query.condition(for: user, now: context.clock.now)
    let places = try await places(where: condition, inOrderOf: query, page: page)
    let shown = try page.page(places, key: { SortKey($0.sortKey, $0.productID) }, item: \.productID)
    var found = try await trackings(of: shown.items, by: user)
    if query.foldComparisons == true { try await addComparisons(to: &found, of: user) }
    var result = Page(items: shown.items.compactMap { found[$0] }, next: shown.next)
    result.total = try await db.one(
      "SELECT count(*) FROM standing WHERE \(condition)",
      as: Int.self
    )
    return result
  }

  func first(_ count: Int, of user: User.ID, sort: TrackingQuery.Sort) async throws -> [Tracking] {
    let page = try PageRequest(PageQuery(limit: count))
    let places = try await places(
      where: "user_id = \(user)",
      inOrderOf: TrackingQuery(sort: sort),
      page: page
    )
    let ids = places.prefix(count).map(\.productID)
    let found = try await trackings(of: ids, by: user)
    return ids.compactMap { found[$0] }
  }

  func tags(of user: User.ID) async throws -> [TagCount] {
    try await context.db.rows(
      """
      SELECT min(tag) AS name, count(*) FROM tracking, unnest(tags) AS tag WHERE user_id = \(user)
      GROUP BY lower(tag) ORDER BY count(*) DESC, lower(tag)
      """
    )
  }

  private func places(
    where condition: SQL,
    inOrderOf query: TrackingQuery,
    page: PageRequest
  ) async throws -> [Place] {
    let (key, type, isDescending) = query.ordering
    let direction: SQL = isDescending ? "DESC" : "ASC"
    let after = try page.afterCursor(
      SortKey<String, Product.ID>.self,
      by: "\(key), product_id",
      order: isDescending ? .reverse : .forward,
      castTo: type
    )
    let order: SQL = "ORDER BY value \(direction), product_id \(direction)"
    return try await db.rows(
      """
      SELECT product_id, value::text AS sort_key FROM (
        SELECT product_id, \(key) AS value FROM standing LEFT JOIN exchange_rate USING (currency)
        WHERE \(condition) AND \(after) \(order) LIMIT \(page.rowsToFetch)) AS page
      \(order)
      """
    )
  }

  private func addComparisons(
    to trackings: inout [Product.ID: Tracking],
    of user: User.ID
  ) async throws {
    let compared: [Compared] = try await db.rows(
      """
      SELECT product_id, comparison_id FROM (\(TrackingQuery.compared(by: user))) AS compared
      WHERE product_id = ANY(\(Array(trackings.keys)))
      """
    )
    for member in compared {
      guard
        let record = try await ComparisonRecord.all(
          where: "comparison.id = \(member.comparisonID)",
          in: db
        ).first
      else { continue }
      let offers = try await Offers(of: record, rates: views.rates.current(in: db), in: db)
      let cheapest = offers.ranked.first
      trackings[member.productID]?.comparison = ComparisonBrief(
        id: record.id,
        name: record.name,
        listings: offers.products.count,
        cheapest: cheapest?.total,
        cheapestShop: cheapest?.shop
      )
    }
  }

  /// `OFFSET 0` keeps the planner from reading all of the user's trackings, of which it expects
  /// few.
  private func rows(of user: User.ID, among products: SQL) async throws -> [Row] {
    try await db.rows(
      """
      SELECT found.* FROM (SELECT DISTINCT unnest(\(products)) AS id) AS wanted, LATERAL (
        SELECT \(TrackingRecord.columns),
          (SELECT link FROM product_access WHERE user_id = \(user) AND product_id = wanted.id)
        FROM tracking WHERE user_id = \(user) AND product_id = wanted.id OFFSET 0) AS found
      """
    )
  }
}
