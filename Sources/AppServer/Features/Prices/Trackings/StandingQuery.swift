import API
import Database
import Foundation

/// Filters and orders on the columns of `standing`.
extension TrackingState {
  private static let isFailing: SQL = "status IN ('blocked', 'error', 'not_found', 'not_product')"
  /// The price of a paused product, or of a page that is gone, is no offer.
  private static let isLive: SQL = "NOT paused AND status NOT IN ('not_found', 'not_product')"

  func condition(since: Date) -> SQL {
    switch self {
    case .failing: Self.isFailing
    case .targetMet: "is_met AND \(Self.isLive)"
    case .outOfStock: "status IN ('out_of_stock', 'no_offer')"
    case .paused: "paused"
    case .waiting: "status = 'pending'"
    case .needsAttention: "(is_doubted OR \(Self.isFailing)) AND NOT paused"
    case .dropped: "dropped_to IS NOT NULL AND changed_at >= \(since) AND \(Self.isLive)"
    case .nearLowest: "of_lowest <= 1.02 AND \(Self.isLive)"
    case .restocked: "restocked_at >= \(since) AND NOT is_sold_out AND \(Self.isLive)"
    }
  }
}

extension TrackingQuery {
  /// What lacks the value sorts last, whichever way round.
  var ordering: (key: SQL, type: SQL, isDescending: Bool) {
    let isReversed = reversed ?? false
    let last: SQL = isReversed ? "'-infinity'" : "'infinity'"
    let first: SQL = isReversed ? "'infinity'" : "'-infinity'"
    let inEuros: SQL =
      """
      CASE WHEN EXISTS (SELECT FROM exchange_rate) THEN last_amount / per_euro ELSE last_amount END
      """
    return switch sort ?? .added {
    case .added: ("created_at", "timestamptz", !isReversed)
    case .title: ("left(search, 100)", "text", isReversed)
    case .shop: ("shop", "text", isReversed)
    case .price: ("coalesce(\(inEuros), \(last))", "float8", isReversed)
    case .changed: ("coalesce(changed_at, \(first))", "timestamptz", !isReversed)
    case .change: ("coalesce(of_start, \(last))", "float8", isReversed)
    case .target: ("coalesce(of_threshold, \(last))", "float8", isReversed)
    }
  }

  func condition(for user: User.ID, now: Date) -> SQL {
    var conditions: [SQL] = ["user_id = \(user)"]
    if let search = TextSearch(q) { conditions.append(search.resembles("search")) }
    if let tags { conditions.append("tags @> ARRAY(SELECT lower(unnest(\(tags))))") }
    if let shop { conditions.append("shop = \(shop)") }
    if let state {
      conditions.append(state.condition(since: since ?? now - DealFinder.usualPeriod))
    }
    if let list {
      conditions.append(
        "product_id IN (SELECT product_id FROM (\(ListTable.items(of: "\(list)"))) AS item)"
      )
    }
    if foldComparisons == true {
      conditions.append(
        """
        product_id NOT IN (SELECT product_id FROM (\(Self.compared(by: user))) AS compared
          WHERE place > 1)
        """
      )
    }
    return conditions.joined(separator: " AND ")
  }

  /// Each tracked product that is in a comparison, with the newest such comparison and its place
  /// among those in it.
  static func compared(by user: User.ID) -> SQL {
    """
    SELECT *, row_number() OVER (PARTITION BY comparison_id ORDER BY product_id) AS place FROM (
      SELECT DISTINCT ON (product_id) product_id, comparison_id
      FROM comparison JOIN comparison_member ON comparison_id = comparison.id
      JOIN tracking USING (user_id, product_id)
      WHERE user_id = \(user)
      ORDER BY product_id, comparison.created_at DESC, comparison_id) AS member
    """
  }
}
