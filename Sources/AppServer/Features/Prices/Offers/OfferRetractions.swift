import API
import Database
import Foundation
import Service

/// The history of used, other sellers' and members' prices, and taking a wrong one out of it.
struct OfferRetractions: Sendable {
  let db: Database
  let catalogue: Catalogue

  func addRoutes(to routes: Router) {
    routes.on(OfferRoutes.history) { call in
      try await entries(of: call.path, for: call.caller?.id, page: call.page)
    }
    routes.perform(OfferRoutes.retract) { call in try await setRetracted(true, in: call) }
    routes.perform(OfferRoutes.restore) { call in try await setRetracted(false, in: call) }
  }

  private func entries(
    of id: Product.ID,
    for viewer: User.ID?,
    page: PageRequest
  ) async throws -> Page<OfferEntry> {
    let product = try await ProductViews.visibleID(id, to: viewer, in: db)
    let history: PriceHistory.ID = try await db.one(
      "SELECT \(HistoryTable.followed(by: "\(viewer)", of: "\(product)"))"
    )
    // Offers of several kinds begin at the same instant, which a cursor's rounded time would not
    // name.
    let after: SQL? = try page.after(OfferEntry.ID.self).map {
      """
      (first_seen, id) < (SELECT first_seen, id FROM offer_span
        WHERE history_id = \(history) AND id = \($0))
      """
    }
    let spans = try await OfferTable(history: history, db: db)
      .newest(page.rowsToFetch, where: "NOT is_held AND \(after ?? "true")")
    return try page.page(spans, key: \.id) { span in
      OfferEntry(
        id: span.id,
        offer: span.offer,
        observedAt: span.firstSeen,
        retractedAt: span.retractedAt
      )
    }
  }

  private func setRetracted(
    _ isRetracted: Bool,
    in call: Call<PathPair<Product.ID, OfferEntry.ID>, Empty>
  ) async throws {
    let user = try call.user
    try await db.transaction { tx in
      let product = try await catalogue.lock(call.path.first, seenBy: user, in: tx)
      let followed = try await product.history(of: user)
      let offer = try await OfferTable(history: followed.id, db: tx)
        .newest(1, where: "id = \(call.path.second) AND NOT is_held").first.orNotFound(.noSuchOffer)
      let isForEveryone = call.caller?.isAdmin == true && product.record.isListed
      if isForEveryone {
        try await product.setRetracted(isRetracted, offer: offer, in: product.history(of: nil))
      }
      if !isForEveryone || !followed.isPublic {
        try await product.setRetracted(isRetracted, offer: offer, in: product.ownHistory(of: user))
      }
    }
  }
}
