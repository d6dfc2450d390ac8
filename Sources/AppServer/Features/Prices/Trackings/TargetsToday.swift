import API
import Accounts
import Database
import Foundation
import Localization
import Service
import Today

/// The products that are at or under their target.
struct TargetsToday: TodaySource {
  let list: TrackedList

  func items(for user: User, on today: Day) async throws -> [TodayItem] {
    let isMet = TrackingState.targetMet.condition(since: .distantPast)
    let ids: [Product.ID] = try await list.context.db.rows(
      """
      SELECT product_id FROM standing WHERE user_id = \(user.id) AND \(isMet)
        AND product_id NOT IN (SELECT product_id FROM purchase WHERE user_id = \(user.id)
        AND return_until >= \(today))
      ORDER BY of_threshold, product_id
      """
    )
    let trackings = try await list.trackings(of: ids, by: user.id)
    return ids.compactMap { trackings[$0] }.compactMap { tracking in
      let product = tracking.product
      guard let price = product.priceWithCoupon ?? product.price, let target = tracking.threshold
      else { return nil }
      let detail = LocalizedText(
        "{price} at {shop}, your target is {target}",
        ["price": price, "shop": product.shop, "target": target]
      )
      return TodayItem(
        id: "target-\(product.id)",
        kind: .buyNow,
        title: AlertText.short(tracking.name ?? product.title),
        detail: detail.text(in: user.locale),
        path: product.id.appPath,
        action: TodayAction(
          title: LocalizedText.toTheShop.text(in: user.locale),
          link: tracking.link
        )
      )
    }
  }
}
