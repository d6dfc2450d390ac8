import API
import Crypto
import Database
import Foundation
import Money
import Rates
import Service

/// Shows a list to one viewer. Each product appears as whoever put it there sees it, without their
/// name or note for it.
struct ListViews: Sendable {
  private struct Entry: Decodable {
    let productID: Product.ID
    let userID: User.ID
    let isVisible: Bool
  }

  private struct Priced: Decodable {
    let listID: ProductList.ID
    let price: Money?
  }

  private struct Reserved: Decodable {
    let productID: Product.ID
    let reservation: ProductList.Reservation
  }

  let context: Context
  let products: ProductViews

  func view(of record: ListRecord, for viewer: User.ID?) async throws -> ProductList {
    let items = try await items(of: record, for: viewer)
    let rates = try await products.rates.current(in: context.db)
    var list = summary(of: record, prices: items.map(\.price), rates: rates, for: viewer)
    list.items = items
    return list
  }

  /// Without their items, of which only the prices are read.
  func summaries(of records: [ListRecord], for viewer: User.ID) async throws -> [ProductList] {
    let rows: [Priced] = try await context.db.rows(
      """
      SELECT list_id, price_currency,
        CASE WHEN status NOT IN ('not_found', 'not_product') AND NOT summary.is_unsure
          THEN coalesce(with_coupon, price) END AS price
      FROM unnest(\(records.map(\.id))) AS wanted (id)
      CROSS JOIN LATERAL (\(Self.distinctItems(of: "wanted.id"))) AS item
      \(ProductViews.historyJoins(for: "item.user_id", on: "item.product_id"))
      WHERE history.id IS NOT NULL
      """
    )
    let byList = Dictionary(grouping: rows, by: \.listID)
    let rates = try await products.rates.current(in: context.db)
    return records.map { record in
      let prices = byList[record.id, default: []].map(\.price)
      return summary(of: record, prices: prices, rates: rates, for: viewer)
    }
  }

  /// A product that two people added is the first one's.
  private static func distinctItems(of list: SQL) -> SQL {
    """
    SELECT DISTINCT ON (product_id) * FROM (\(ListTable.items(of: list))) AS item
    ORDER BY product_id, added_at
    """
  }

  private func summary(
    of record: ListRecord,
    prices: [Money?],
    rates: ExchangeRates,
    for viewer: User.ID?
  ) -> ProductList {
    var list = ProductList(
      id: record.id,
      name: record.name,
      owner: record.owner,
      isWishList: record.isWishList,
      household: record.household
    )
    list.isMine = record.userID == viewer
    list.canAdd = record.takesItems(from: viewer)
    if list.isMine, let code = record.sealedLink.flatMap({ try? context.secrets.open(Array($0)) }) {
      list.link = "\(context.settings.publicURL)/shared/\(String(decoding: code, as: UTF8.self))"
    }
    list.count = prices.count
    list.unpriced = prices.count { $0 == nil }
    list.totals = totals(of: prices.compactMap(\.self), in: record.homeCurrency, at: rates)
    return list
  }

  private func items(of list: ListRecord, for viewer: User.ID?) async throws -> [ProductList.Item] {
    let entries: [Entry] = try await context.db.rows(
      """
      SELECT product_id, user_id,
        \(ProductViews.isVisible("item.product_id", to: viewer)) AS is_visible
      FROM (\(Self.distinctItems(of: "\(list.id)"))) AS item ORDER BY added_at, product_id
      """
    )
    var views: [Product.ID: ProductViews.View] = [:]
    for (adder, own) in Dictionary(grouping: entries, by: \.userID) {
      views.merge(try await products.byID(own.map(\.productID), for: adder)) { $1 }
    }
    let reservations = try await reservations(on: list, for: viewer)
    return entries.compactMap { entry in
      guard let view = views[entry.productID] else { return nil }
      let product = view.product
      var item = ProductList.Item(
        id: product.id,
        title: product.title,
        shop: product.shop,
        url: product.url,
        image: product.images.first,
        price: product.status.isGone ? nil : view.summary.paid
      )
      item.isVisible = entry.isVisible
      item.canRemove = list.takesItems(from: viewer)
      item.reservation = reservations[product.id]
      return item
    }
  }

  /// None for the owner, nor for a visitor, who may be the owner in another browser.
  private func reservations(
    on list: ListRecord,
    for viewer: User.ID?
  ) async throws -> [Product.ID: ProductList.Reservation] {
    guard list.isWishList, let viewer, viewer != list.userID else { return [:] }
    let rows: [Reserved] = try await context.db.rows(
      """
      SELECT product_id, username AS "by", user_id = \(viewer) AS is_mine
      FROM gift_reservation JOIN account ON account.id = user_id WHERE list_id = \(list.id)
      """
    )
    return Dictionary(uniqueKeysWithValues: rows.map { ($0.productID, $0.reservation) })
  }

  /// The home currency comes first, and then those that have no rate.
  private func totals(of prices: [Money], in home: Currency, at rates: ExchangeRates) -> [Money] {
    let sums = prices.map { rates.convert($0, to: home) ?? $0 }.sumsByCurrency
    return sums.filter { $0.currency == home } + sums.filter { $0.currency != home }
  }
}
