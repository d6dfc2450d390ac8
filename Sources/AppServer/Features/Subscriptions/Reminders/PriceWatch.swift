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

extension NotificationKind {
  static let providerRise = Self(
    "subscription-price-rise",
    title: LocalizedText("Providers' price rises"),
    feature: .subscriptions
  )
}

/// Warns the owner and every member when the provider's own page shows a higher price.
struct PriceWatch: Sendable {
  let context: Context
  let outbox: Outbox
  let listings: Listings

  func warnOfRises() async throws {
    try await SubscriptionRecord.inBatches(where: "watched_id IS NOT NULL", in: context.db) {
      records in
      for record in records {
        await context.log.attempt("Watching a provider's price") { try await warn(of: record) }
      }
    }
  }

  /// As its owner sees it.
  func listing(of record: SubscriptionRecord) async throws -> ListingBrief? {
    guard let id = record.watchedID else { return nil }
    return try await listings.find([id], of: record.ownerID)[id]
  }

  private func warn(of record: SubscriptionRecord) async throws {
    guard let listing = try await listing(of: record), let price = listing.price,
      let rise = listing.lastChange,
      rise.direction == .up, rise.at > record.watchedThrough ?? .distantPast
    else { return }
    // The end of an offer for new customers, or a rise that is entered already, is no news.
    let paid = record.schedule.priceChanges.last?.cost ?? record.schedule.cost
    let isAbovePaid = price.currency != paid.currency || price.amount > paid.amount
    let today = record.ownersDay(at: context.clock.now)
    let isNews = isAbovePaid && record.schedule.nextCharge(from: today) != nil
    try await context.db.transaction { tx in
      try await tx.execute(
        "UPDATE subscription SET watched_through = \(rise.at) WHERE id = \(record.id)"
      )
      guard isNews else { return }
      let warnings = record.participants.map {
        warning(of: rise, to: price, in: record, for: $0.userId)
      }
      try await outbox.add(warnings, in: tx)
    }
  }

  private func warning(
    of rise: PriceChange,
    to price: Money,
    in record: SubscriptionRecord,
    for user: User.ID
  ) -> NewNotification {
    let share = record.share(of: price, for: user)
    let news = LocalizedText(
      "Its page now says {price}, up from {old}.",
      ["price": price, "old": rise.from]
    )
    let ownPart = LocalizedText("Your share would be {share}.", ["share": share])
    let body = record.members.isEmpty ? news : LocalizedText(joining: [news, ownPart])
    return NewNotification(
      user: user,
      kind: .providerRise,
      title: LocalizedText("{name} raises its price", ["name": record.name]),
      body: body,
      path: record.path,
      subjectID: record.id.description,
      dedupeKey: "\(record.id) \(rise.at.timeIntervalSince1970)"
    )
  }
}
