import API
import Database
import Listings
import Service

/// Shows a user's tracked products to the other modules.
struct TrackedListings: ListingSource {
  let list: TrackedList

  func listings(_ ids: [Product.ID], of user: User.ID) async throws -> [Product.ID: ListingBrief] {
    let db = list.context.db
    // A product that was merged into another is still asked for by its former id.
    var presentIDs: [Product.ID: Product.ID] = [:]
    for id in Set(ids) {
      presentIDs[id] = try await db.one("SELECT \(ProductViews.present(id))", as: Product.ID.self)
    }
    let trackings = try await list.trackings(of: Array(presentIDs.values), by: user)

    var listings: [Product.ID: ListingBrief] = [:]
    for (id, present) in presentIDs {
      guard let tracking = trackings[present] else { continue }
      guard let history = try await HistoryTable(db: db).followed(by: user, of: present) else {
        continue
      }
      let product = tracking.product
      // A paused product, or one that can no longer be read, shows the price of another day.
      let isCurrent = product.status == .inStock && !product.isUnsure && !tracking.paused
      listings[id] = ListingBrief(
        id: id,
        title: tracking.name ?? product.title,
        shop: product.shop,
        url: product.url,
        price: isCurrent ? product.price : nil,
        lastChange: product.lastChange,
        lowestInDays: isCurrent ? Verdict(judging: history.past).lowestInDays : nil
      )
    }
    return listings
  }
}
