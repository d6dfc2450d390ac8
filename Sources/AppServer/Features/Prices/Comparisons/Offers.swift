import API
import Database
import Money

/// A comparison's listings with what each costs in all, and the one currency that they are compared
/// in.
struct Offers: Sendable {
  struct Listing: Decodable {
    let productID: Product.ID
    let shop: String
    let summary: PriceSummary
    let isGone: Bool
    let historyID: PriceHistory.ID?
    let hasOutline: Bool
    let title: String
    let unitPrice: StatedUnitPrice?
    /// What it held when the rule last looked.
    let quantity: Double?

    /// Whoever compares by measure says that the title's size is what they buy, in whichever
    /// department.
    var size: PackSize? { unitPrice?.size(at: summary.price) ?? PackSize(title: title) }
  }

  struct Ranked {
    let product: Product.ID
    let shop: String
    let total: Money
    /// What the order and the rule go by: the total, or its share for one unit.
    let compared: Money
  }

  let currency: Currency
  let unit: UnitCost.Unit?
  private let rates: ExchangeRates
  let listings: [Listing]

  init(of comparison: ComparisonRecord, rates: ExchangeRates, in db: some SQLRunner) async throws {
    self.rates = rates
    unit = comparison.unit
    listings = try await db.rows(
      """
      SELECT member.product_id, product.shop, \(PriceSummary.columns),
        status IN ('not_found', 'not_product') AS is_gone, history.id AS history_id,
        past IS NOT NULL AS has_outline, \(ProductViews.title) AS title, unit_price, quantity
      FROM comparison_member AS member
        \(ProductViews.titleJoins(for: "\(comparison.userID)", on: "member.product_id"))
      WHERE comparison_id = \(comparison.id) ORDER BY member.product_id
      """
    )
    if case .target(_, let wanted?) = comparison.rule {
      currency = wanted
      return
    }
    // Where nothing can be converted to the home currency, amounts stay as they are.
    let prices = listings.compactMap { $0.summary.lastPrice }
    let isConvertible = prices.contains { rates.convert($0, to: comparison.homeCurrency) != nil }
    if !isConvertible, let first = prices.first {
      currency = first.currency
    } else {
      currency = comparison.homeCurrency
    }
  }

  var products: [Product.ID] { listings.map(\.productID) }

  var rateDate: Day? {
    let currencies = listings.compactMap(\.summary.price?.currency)
    return currencies.allSatisfy { $0 == currency } ? nil : rates.date
  }

  func converted(_ money: Money?) -> Money? {
    money.flatMap { rates.convert($0, to: currency) }
  }

  /// Nil unless it can be bought now.
  func total(of listing: Listing) -> Money? {
    listing.isGone ? nil : converted(listing.summary.money(listing.summary.total))
  }

  /// Nil for a listing without a size in the comparison's unit.
  func compared(_ total: Money?, of listing: Listing) -> Money? {
    unit == nil ? total : size(of: listing)?.cost(at: total)?.price
  }

  func size(of listing: Listing) -> PackSize? {
    guard let unit, let size = listing.size, size.unit == unit else { return nil }
    return size
  }

  /// The price of another size is no change of the one before.
  func hasChangedSize(_ listing: Listing) -> Bool {
    guard let before = listing.quantity, let size = size(of: listing) else { return false }
    return !size.holdsAbout(before)
  }

  var commonestUnit: UnitCost.Unit? {
    let units = listings.compactMap(\.size?.unit)
    return units.max { one, other in units.count { $0 == one } < units.count { $0 == other } }
  }

  /// The listings that can be bought now, cheapest first.
  var ranked: [Ranked] {
    listings.compactMap { listing in
      guard let total = total(of: listing), let compared = compared(total, of: listing) else {
        return nil
      }
      return Ranked(
        product: listing.productID,
        shop: listing.shop,
        total: total,
        compared: compared
      )
    }
    .sorted { $0.compared.amount < $1.compared.amount }
  }

  func rememberSize(
    of listing: Listing,
    in comparison: Comparison.ID,
    db: some SQLRunner
  ) async throws {
    guard let size = size(of: listing), size.quantity != listing.quantity else { return }
    try await db.execute(
      """
      UPDATE comparison_member SET quantity = \(size.quantity)
      WHERE comparison_id = \(comparison) AND product_id = \(listing.productID)
      """
    )
  }
}
