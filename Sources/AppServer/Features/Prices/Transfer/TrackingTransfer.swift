import API
import Accounts
import Database
import Foundation
import Imports
import Localization
import Money
import Runtime
import Service
import ShopLink

/// Takes trackings in and out.
struct TrackingTransfer: Sendable {
  private struct Row: Decodable {
    let url: String
    let title: String
    let history: PriceHistory.ID
    let record: TrackingRecord
  }

  /// What becomes of a tracking that exists. Either way it gains the file's history.
  enum Existing {
    /// It only gains the file's tags.
    case kept
    case edited(replacingTags: Bool)
  }

  let context: Context
  let catalogue: Catalogue
  let policy: AccessPolicy

  /// The product behind a link, made known to the user without waiting for its shop.
  func product(at url: String, for user: User.ID, in tx: Transaction) async throws -> LockedProduct
  {
    let product = try await findOrQueue(url, for: user, in: tx)
    try await product.reveal(to: user, isPrivate: true, link: Catalogue.givenLink(in: url))
    return product
  }

  func take(
    _ item: PortableTracking,
    for user: User.ID,
    isPrivate: Bool?,
    existing policy: Existing = .kept,
    remark: LocalizedText? = nil,
    in tx: Transaction
  ) async throws -> Taken {
    let product = try await findOrQueue(item.url, for: user, in: tx)
    let existing = try await product.tracking(of: user)
    let oldTitle = try await title(of: product.id, for: user, in: tx)
    var settings = item.settings ?? SaveTracking()
    if let existing {
      settings = Self.change(to: existing, from: settings, policy: policy)
    } else {
      let isUsuallyPrivate = try await PricePreferences(of: user, in: tx).private
      // An import that asks for privacy wins over the file, and the file over the rest.
      if isPrivate == true { settings.private = true }
      if settings.private == nil { settings.private = isPrivate ?? isUsuallyPrivate }
    }
    try await product.reveal(
      to: user,
      isPrivate: settings.private ?? true,
      link: Catalogue.givenLink(in: item.url),
      name: item.title == oldTitle ? nil : item.title
    )
    let addsHistory = try await product.addImported(spans(from: item.history ?? []), for: user)
    let addsOffers = try await product.addImported(
      offers: offerSpans(from: item.offers ?? []),
      for: user
    )
    if let selector = item.selector, existing == nil {
      var own = try await product.ownHistory(of: user)
      try await product.setMethod(
        ReadingMethod(selector: selector.checked("selector", length: 1...500), render: false),
        of: &own
      )
    }
    try await product.track(settings, for: user)
    let saved = try await product.tracking(of: user).orNotFound(.noSuchTracking)

    var changes = existing.map(saved.changes) ?? []
    if let oldTitle, let title = try await title(of: product.id, for: user, in: tx),
      title != oldTitle
    {
      changes.append(LocalizedText("now called {title}", ["title": title]))
    }
    let summary = (changes.isEmpty ? saved.facts : changes) + Self.notes(on: item, remark: remark)
    let isAdded = existing == nil || addsHistory || addsOffers
    let outcome: ImportRow.Outcome =
      if isAdded { .added } else if changes.isEmpty { .unchanged } else { .changed }
    return Taken(outcome, summary: LocalizedText(joining: summary, separator: "; "))
  }

  private static func notes(on item: PortableTracking, remark: LocalizedText?) -> [LocalizedText] {
    var notes: [LocalizedText] = []
    if let selector = item.selector {
      notes.append(LocalizedText("read at {selector}", ["selector": selector]))
    }
    if let prices = item.history?.count(where: { $0.price != nil }), prices > 0 {
      notes.append(
        LocalizedText("{count} past price", plural: "{count} past prices", count: prices)
      )
    }
    if let remark { notes.append(remark) }
    return notes
  }

  private func findOrQueue(
    _ url: String,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> LockedProduct {
    let link = try Catalogue.link(url)
    let isNew = try await Catalogue.product(at: link.url, in: tx) == nil
    let product = try await catalogue.findOrAdd(link, in: tx)
    guard isNew else { return product }
    try await product.queueAsImport(
      of: user,
      isBeyondQuota: !policy.isWithinImportQuota(user, in: tx)
    )
    return product
  }

  private static func change(
    to existing: TrackingRecord,
    from given: SaveTracking,
    policy: Existing
  ) -> SaveTracking {
    let allTags = existing.tags + (given.tags ?? [])
    guard case .edited(let replacesTags) = policy else { return SaveTracking(tags: allTags) }
    var change = given
    if !replacesTags { change.tags = allTags }
    // A table has no column for the quiet days.
    if case .always = existing.rule, case .always = given.rule { change.rule = nil }
    return change
  }

  /// Nil unless the user tracks it.
  private func title(
    of product: Product.ID,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> String? {
    try await tx.first(
      """
      SELECT \(ProductViews.title)
      FROM tracking \(ProductViews.titleJoins(for: "\(user)", on: "tracking.product_id"))
      WHERE tracking.user_id = \(user) AND tracking.product_id = \(product)
      """
    )
  }

  func export(
    of user: User.ID,
    in db: some SQLRunner,
    to write: (PortableTracking) throws -> Void
  ) async throws {
    let rows: [Row] = try await db.rows(
      """
      SELECT url, \(ProductViews.title) AS title, history.id AS history, \(TrackingRecord.columns)
      FROM tracking \(ProductViews.titleJoins(for: "\(user)", on: "tracking.product_id"))
      WHERE tracking.user_id = \(user) ORDER BY tracking.created_at
      """
    )
    for row in rows {
      let spans = try await SpanTable(history: row.history, db: db).all(
        where: "retracted_at IS NULL AND NOT is_unsure"
      )
      let offers = try await OfferTable(history: row.history, db: db).all(where: OfferSpan.counts)
        .map { span in
          PortableTracking.OfferStretch(
            from: span.firstSeen,
            to: span.lastSeen,
            offer: span.offer,
            destination: span.destination
          )
        }
      try write(
        PortableTracking(
          url: row.url,
          title: row.title,
          settings: settings(of: row.record),
          history: stretches(of: spans),
          offers: offers
        )
      )
    }
  }

  private func settings(of record: TrackingRecord) -> SaveTracking {
    var settings = SaveTracking(
      rule: record.rule,
      private: record.private,
      tags: record.tags,
      paused: record.paused,
      snoozedUntil: record.snoozedUntil.map(Nullable.value),
      intervalMinutes: record.intervalMinutes.map(Nullable.value),
      backInStock: record.backInStock,
      allTimeLow: record.allTimeLow,
      rise: record.rise,
      comments: record.comments
    )
    settings.name = record.name.map(Nullable.value)
    settings.note = record.note.map(Nullable.value)
    settings.minimumDrop = record.minimumDrop
    settings.soldByShop = record.soldByShop
    settings.sharesHistory = record.sharesHistory
    settings.offerRules = record.offerWatches.map(\.offerRule)
    return settings
  }

  private func stretches(of spans: [Span]) -> [PortableTracking.Stretch] {
    spans.enumerated().map { index, span in
      let next = spans.dropFirst(index + 1).first?.firstSeen
      return PortableTracking.Stretch(
        from: span.firstSeen,
        to: Span.end(lastSeen: span.lastSeen, next: next),
        price: span.price,
        shipping: span.shipping,
        listPrice: span.listPrice,
        destination: span.destination
      )
    }
  }

  /// One for each kind and time.
  private func offerSpans(from stretches: [PortableTracking.OfferStretch]) -> [OfferSpan] {
    var distinct: [String: PortableTracking.OfferStretch] = [:]
    for stretch in stretches {
      guard stretch.offer.kind != .unknown, stretch.offer.price.amount > .zero else { continue }
      distinct["\(stretch.offer.kind) \(stretch.from.rfc3339())"] = stretch
    }
    return distinct.values.map { stretch in
      let offer = stretch.offer
      return OfferSpan(
        kind: offer.kind,
        firstSeen: stretch.from,
        lastSeen: max(stretch.from, stretch.to),
        reader: 0,
        isCurrent: false,
        amount: offer.price.amount,
        currency: offer.price.currency,
        destination: stretch.destination?.storable(200),
        shipping: offer.shipping?.amount,
        seller: offer.seller?.storable(200),
        isImported: true
      )
    }
  }

  /// Oldest first, and one for each time.
  private func spans(from stretches: [PortableTracking.Stretch]) -> [Span] {
    let distinct = Dictionary(stretches.map { ($0.from, $0) }) { _, later in later }.values
    let sensible = distinct.filter { $0.price?.amount ?? .zero >= .zero }
    return sensible.sorted { $0.from < $1.from }.map { stretch in
      let price = stretch.price.flatMap { $0.amount > .zero ? $0 : nil }
      return Span(
        firstSeen: stretch.from,
        lastSeen: max(stretch.from, stretch.to),
        status: price == nil ? .outOfStock : .inStock,
        amount: price?.amount,
        currency: price?.currency,
        destination: stretch.destination?.storable(200),
        shipping: stretch.shipping,
        listPrice: stretch.listPrice,
        origin: .imported
      )
    }
  }
}
