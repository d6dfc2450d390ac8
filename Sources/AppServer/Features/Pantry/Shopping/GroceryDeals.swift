import API
import Accounts
import Database
import Foundation
import Listings
import Localization
import Money
import Notifications
import Runtime
import Service

/// A tracked product that a member has pointed a pantry product at.
struct ListingLink: Codable, Sendable {
  static let mostPerMember = 10

  let productId: Product.ID
  let userId: User.ID
}

extension GroceryRecord {
  /// Replaces this member's links, and keeps the others'.
  mutating func link(_ ids: [Product.ID], by user: User.ID) {
    let others = (listings ?? []).filter { $0.userId != user }
    let own = ids.map { ListingLink(productId: $0, userId: user) }
    listings = others + own
  }

  fileprivate var isLowOrUsedUp: Bool { missing != nil || stock == nil }
}

/// Joins what the household is low on with what it costs at the shops that members track.
struct GroceryDeals: Sendable {
  private typealias ListingsByMember = [User.ID: [Product.ID: ListingBrief]]

  struct Deal {
    let product: GroceryRecord
    let listing: ListingBrief
    let price: Money

    var title: LocalizedText {
      guard let days = listing.lowestInDays else {
        return LocalizedText("{name} is low", ["name": product.name])
      }
      return LocalizedText(
        "{name} is low, and at its lowest price in {count} day",
        plural: "{name} is low, and at its lowest price in {count} days",
        count: days,
        ["name": product.name]
      )
    }

    var offer: LocalizedText {
      LocalizedText("{price} at {shop}", ["price": price, "shop": listing.shop])
    }
  }

  static let kind = NotificationKind(
    "pantry-deal",
    title: LocalizedText("Low stock at a low price"),
    feature: .pantry
  )

  let households: PantryHouseholds
  let listings: Listings
  let outbox: Outbox

  func addRoutes(to routes: Router) {
    routes.on(GroceryRoutes.listings) { call in
      let (product, members) = try await households.read(for: call.user) { household in
        try await (household.grocery(call.path), household.members())
      }
      let tracked = try await trackedListings(linkedFrom: [product], by: members)
      return try call.page.slice(of: listings(of: product, among: tracked, for: call.user))
    }
    routes.perform(GroceryRoutes.setListings) { call in
      let ids = call.input.productIds
      guard ids.count <= ListingLink.mostPerMember else {
        throw Problem.invalid(
          "productIds",
          "may have \(ListingLink.mostPerMember) entries at most",
          .tooManyEntries(limit: ListingLink.mostPerMember)
        )
      }
      try await listings.requireTracked(ids, by: call.user, field: "productIds")
      try await households.change(for: call.user) { household in
        var product = try await household.grocery(call.path)
        product.link(ids, by: household.user.id)
        try await household.save(product)
      }
    }
  }

  /// For each product that is under its minimum or used up: the listing at the longest low, or else
  /// the first.
  func deals(for user: User.ID) async throws -> [Deal] {
    let (linked, members) = try await households.read(for: user) { household in
      try await (household.groceries(where: "listings <> '[]'"), household.members())
    }
    let needed = linked.filter(\.isLowOrUsedUp)
    let tracked = try await trackedListings(linkedFrom: needed, by: members)
    return needed.compactMap { product in
      let linkedListings = listings(of: product, among: tracked, for: user).map(\.listing)
      let priced = linkedListings.filter { $0.price != nil }
      // Packs differ in size, so prices are not compared with each other.
      let best = priced.max { ($0.lowestInDays ?? 0) < ($1.lowestInDays ?? 0) }
      guard let best, let price = best.price else { return nil }
      return Deal(product: product, listing: best, price: price)
    }
  }

  /// Tells each member once for each new low.
  func announce() async throws {
    let db = households.context.db
    let users: [User.ID] = try await db.rows(
      """
      SELECT user_id
      FROM household_member
      WHERE household_id IN (SELECT household_id FROM grocery WHERE listings <> '[]')
      """
    )
    for user in users {
      await households.context.log.attempt("Announcing a pantry's deals") {
        let atALow = try await deals(for: user).filter { $0.listing.lowestInDays != nil }
        let notifications = atALow.map { Self.notification(of: $0, for: user) }
        _ = try await db.transaction { tx in try await outbox.add(notifications, in: tx) }
      }
    }
  }

  private static func notification(of deal: Deal, for user: User.ID) -> NewNotification {
    let lowSince = deal.listing.lastChange?.at.timeIntervalSince1970 ?? 0
    return NewNotification(
      user: user,
      kind: kind,
      title: deal.title,
      body: deal.offer,
      path: "/today",
      dedupeKey: "\(deal.product.id) \(deal.listing.id) \(lowSince)"
    )
  }

  /// Only members are asked, so a link counts while its member is in the household.
  private func trackedListings(
    linkedFrom products: [GroceryRecord],
    by members: [User.ID]
  ) async throws -> ListingsByMember {
    let links = products.flatMap { $0.listings ?? [] }
    var tracked: ListingsByMember = [:]
    for member in members {
      let ids = Set(links.filter { $0.userId == member }.map(\.productId))
      tracked[member] = try await listings.find(Array(ids), of: member)
    }
    return tracked
  }

  /// A listing that several members have linked is given once.
  private func listings(
    of product: GroceryRecord,
    among tracked: ListingsByMember,
    for user: User.ID
  ) -> [GroceryListing] {
    let links = product.listings ?? []
    let ownIDs = links.filter { $0.userId == user }.map(\.productId)
    var found: [GroceryListing] = []
    for link in links {
      let isRepeated = found.contains { $0.listing.id == link.productId }
      guard !isRepeated, let listing = tracked[link.userId]?[link.productId] else { continue }
      found.append(GroceryListing(listing: listing, isOwn: ownIDs.contains(link.productId)))
    }
    return found
  }
}
