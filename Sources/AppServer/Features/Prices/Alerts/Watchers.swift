import API
import Database
import Foundation
import Money
import Rates
import Runtime

/// Everyone who follows one history, with what they want to hear of.
struct Watchers: Sendable {
  /// Trackings that are alike are decided once, however many there are.
  struct Trackers: Decodable, Sendable {
    let users: [User.ID]
    let watch: TrackedRule
    var state: AlertStates
    var backInStock = false
    var allTimeLow = false
    var rise = false
    /// Paused or snoozed.
    var isQuiet = false
  }

  struct Returnable: Decodable, Sendable {
    let id: Purchase.ID
    let userID: User.ID
    let paid: Money
    let destination: String?
    let lowestAnnounced: Amount?
    let returnUntil: Day
    let timeZone: String
  }

  struct Compared: Sendable {
    let comparison: ComparisonRecord
    let offers: Offers
  }

  let product: Product.ID
  let shop: String
  var trackers: [Trackers] = []
  var purchases: [Returnable] = []
  var comparisons: [Compared] = []
}

extension Watchers {
  init(
    of history: PriceHistory,
    at shop: String,
    rates: Rates,
    now: Date,
    in tx: Transaction
  ) async throws {
    product = history.product
    self.shop = shop
    let follows = HistoryTable.follows("user_id", history)
    trackers = try await tx.rows(
      """
      SELECT array_agg(user_id) AS users, rule, state, back_in_stock, all_time_low, rise,
        minimum_drop, sold_by_shop, paused OR coalesce(snoozed_until > \(now), false) AS is_quiet
      FROM tracking WHERE product_id = \(product) AND \(follows) GROUP BY 2, 3, 4, 5, 6, 7, 8, 9
      """
    )
    let recent: [Returnable] = try await tx.rows(
      """
      SELECT purchase.id, user_id, paid, paid_currency, destination, lowest_announced, return_until,
        time_zone
      FROM purchase JOIN account ON account.id = user_id
      WHERE product_id = \(product) AND return_until >= \(now - .days(1))::date AND \(follows)
      ORDER BY purchase.created_at
      """
    )
    purchases = recent.filter { purchase in
      let zone = TimeZone(identifier: purchase.timeZone) ?? .gmt
      return Day(now, in: zone) <= purchase.returnUntil
    }
    for comparison in try await ComparisonRecord.following(history, in: tx) {
      let offers = try await Offers(of: comparison, rates: rates.current(in: tx), in: tx)
      comparisons.append(Compared(comparison: comparison, offers: offers))
    }
  }

  /// Those who track, compare or have bought the products that `condition` picks by `product_id`,
  /// as `user_id`.
  static func concerned(where condition: SQL) -> SQL {
    """
    SELECT DISTINCT user_id FROM (
      SELECT user_id, product_id FROM tracking
      UNION ALL SELECT user_id, product_id FROM purchase
      UNION ALL SELECT user_id, product_id FROM comparison_member
      JOIN comparison ON comparison.id = comparison_id
    ) AS concerned WHERE \(condition)
    """
  }
}
