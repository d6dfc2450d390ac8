import API
import Database
import Foundation
import Service
import ShopLink

/// Who sees the product, and through which history.
extension LockedProduct {
  func history(of user: User.ID?) async throws -> PriceHistory {
    try await histories.followed(by: user, of: id).orNotFound(.noSuchProduct)
  }

  /// Lets `user` see the product, and everyone unless it is private. Nobody gains history from
  /// before they knew of it.
  func reveal(
    to user: User.ID?,
    isPrivate: Bool,
    link: String? = nil,
    name: String? = nil
  ) async throws {
    if !isPrivate, !record.isListed { try await list(by: user) }
    guard let user else { return }
    try await grantAccess(to: user, link: link, name: name)
    try await leaveImportQueue(unlessOf: user)
    guard record.isListed else { return try await beginHistory(of: user) }
    // A selector for the whole shop is the user's own, so what it reads needs a history of their
    // own.
    let hasShopSelector: Bool = try await tx.one(
      """
      SELECT EXISTS (SELECT FROM own_shop_selector WHERE user_id = \(user)
        AND shop = \(record.shop))
      """
    )
    if hasShopSelector { _ = try await ownHistory(of: user) }
  }

  private func grantAccess(to user: User.ID, link: String? = nil, name: String? = nil) async throws
  {
    try await tx.execute(
      """
      INSERT INTO product_access (user_id, product_id, link, name)
      VALUES (\(user), \(id), \(link?.storable(ShopLink.maximumLength) ?? record.url),
        \(name?.storable(500)))
      ON CONFLICT (user_id, product_id) DO UPDATE SET name = excluded.name
      WHERE excluded.name IS NOT NULL
      """
    )
  }

  private func beginHistory(of user: User.ID) async throws {
    let wasAdded = try await tx.affectsRow(
      """
      INSERT INTO price_history (id, product_id, owner, next_check_at)
      VALUES (gen_random_uuid(), \(id), \(user), \(now))
      ON CONFLICT DO NOTHING
      """
    )
    if wasAdded { try await planProduct() }
  }

  /// The history that only `user` follows. It begins as a copy of the public one, and checks then
  /// write to both.
  func ownHistory(of user: User.ID) async throws -> PriceHistory {
    let followed = try await history(of: user)
    guard followed.isPublic else { return followed }
    try await grantAccess(to: user)
    let own = PriceHistory.ID()
    try await tx.execute(
      """
      INSERT INTO price_history (id, product_id, owner, \(HistoryTable.stateColumns))
      SELECT \(own), product_id, \(user), \(HistoryTable.stateColumns) FROM price_history
      WHERE id = \(followed.id)
      """
    )
    try await tx.execute(
      """
      INSERT INTO price_summary (history_id, past, \(PriceSummary.columns))
      SELECT \(own), past, \(PriceSummary.columns) FROM price_summary
      WHERE history_id = \(followed.id)
      """
    )
    try await SpanTable(history: own, db: tx).copy(from: followed.id)
    try await OfferTable(history: own, db: tx).copy(from: followed.id)
    return try await history(of: user)
  }

  private func list(by user: User.ID?) async throws {
    let own = try await histories.followed(by: user, of: id)
    try await tx.execute(
      """
      INSERT INTO price_history (id, product_id, next_check_at)
      VALUES (\(record.publicHistory), \(id), \(now))
      """
    )
    try await tx.execute("INSERT INTO listing (product_id, since) VALUES (\(id), \(now))")
    record.isListed = true
    var listed = try await history(of: nil)
    if let own, let span = own.lastReading(fitFor: listed) {
      // Someone who lists a product that they were watching brings its last reading along.
      listed.identity = own.identity
      listed.check = own.check
      try await spans(of: listed).insert([span])
      try await rebuild(&listed)
    }
    try await publishDetails(wasRead: listed.wasRead)
    try await planProduct()
  }
}

extension PriceHistory {
  /// The last reading, unless something of the owner's own went into it.
  fileprivate func lastReading(fitFor other: PriceHistory) -> Span? {
    guard var span = newest, span.retractedAt == nil, span.isFetched, check.suppliedAt == nil else {
      return nil
    }
    guard method.readsLike(other.method), !identity.hasNamedCurrency else { return nil }
    guard span.selector == nil || span.selector == other.method.selector else { return nil }
    span.isUnsure = span.confidence ?? 1 < PageJudge.trustedConfidence
    span.firstSeen = span.lastSeen
    span.runs = 1
    span.isSuddenRise = false
    return span
  }
}
