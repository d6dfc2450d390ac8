import API
import Database
import Foundation
import Money
import Service

extension LockedProduct {
  func tracking(of user: User.ID) async throws -> TrackingRecord? {
    try await tx.first(
      """
      SELECT \(TrackingRecord.columns) FROM tracking WHERE user_id = \(user) AND product_id = \(id)
      """
    )
  }

  /// True when the tracking is new.
  @discardableResult
  func track(_ change: SaveTracking, for user: User.ID) async throws -> Bool {
    let history = try await history(of: user)
    let existing = try await tracking(of: user)
    var tracking =
      if let existing { existing } else { try await newTracking(on: history, for: user) }
    try tracking.apply(
      change,
      to: history.past,
      at: record.shop,
      schedule: catalogue.schedule,
      now: now
    )
    if let rules = change.offerRules {
      tracking.offerWatches = try await watches(
        for: rules,
        on: history,
        keeping: tracking.offerWatches
      )
    }
    try await reveal(to: user, isPrivate: tracking.private)
    try await tracking.store(for: user, in: tx)
    let lists = ListTable(viewer: user, db: tx)
    if let list = change.addToList { try await lists.add(id, to: list, now: now) }
    if let list = change.removeFromList { try await lists.remove(id, from: list) }
    try await replan(for: user)
    return existing == nil
  }

  func endTracking(of user: User.ID) async throws {
    try await tx.affectRow(
      "DELETE FROM tracking WHERE user_id = \(user) AND product_id = \(id)",
      orNotFound: .noSuchTracking
    )
    try await replan(for: user)
  }

  /// For a tracking that came from another product: its rule starts from this one's price.
  func startTracking(of user: User.ID) async throws {
    let history = try await history(of: user)
    let watch = try await tracking(of: user).orNotFound(.noSuchTracking).watch
    try await storeStates([
      ([user], watch.states(savedDuring: history.past.offered, at: record.shop))
    ])
    try await giveTargetsTheCurrency(of: history)
    try await noteStartPrices(on: history, onlyMissing: true)
    try await replan(for: user)
  }

  /// A target that was saved before the currency was known keeps the first one, whatever the shop
  /// shows later.
  func giveTargetsTheCurrency(of history: PriceHistory) async throws {
    guard let currency = history.identity.currency else { return }
    try await tx.execute(
      """
      UPDATE tracking SET rule = rule || jsonb_build_object('currency', \(currency))
      WHERE \(following(history)) AND rule ->> 'kind' = 'target' AND rule ->> 'currency' IS NULL
      """
    )
  }

  /// Whoever tracks something that turns out to be sold out wants to hear of its return, unless
  /// they said otherwise.
  func watchForRestock(on history: PriceHistory) async throws {
    try await tx.execute(
      """
      UPDATE tracking SET back_in_stock = true
      WHERE \(following(history)) AND NOT is_back_in_stock_chosen
      """
    )
  }

  /// Each tracking starts from the current series' price when it began, or else from the first one
  /// after that.
  func noteStartPrices(on history: PriceHistory, onlyMissing: Bool) async throws {
    let series = history.past.currentSeries
    let prices: SQL = """
      SELECT amount FROM price_span
      WHERE history_id = \(history.id) AND status = 'in_stock' AND currency = \(series?.currency)
        AND destination IS NOT DISTINCT FROM \(series?.destination) AND retracted_at IS NULL
        AND NOT is_unsure
        AND origin <> 'imported'
      """
    try await tx.execute(
      """
      UPDATE tracking SET start_price_currency = \(series?.currency), start_price = coalesce(
        (\(prices) AND first_seen <= created_at ORDER BY first_seen DESC LIMIT 1),
        (\(prices) AND first_seen > created_at ORDER BY first_seen LIMIT 1))
      WHERE \(following(history)) AND \(onlyMissing ? "start_price IS NULL" as SQL : "true")
      """
    )
  }

  private func newTracking(
    on history: PriceHistory,
    for user: User.ID
  ) async throws -> TrackingRecord {
    let preferences = try await PricePreferences(of: user, in: tx)
    let past = history.past
    let isSoldOut = history.hasReading && (past.last?.status ?? .inStock) != .inStock
    let lastPrice = past[past.currentSeries]?.latest
    return TrackingRecord(
      productID: id,
      rule: preferences.defaultRule,
      ruleSavedAt: now,
      state: AlertStates(savedDuring: past.offered),
      private: !record.isListed || preferences.private,
      backInStock: preferences.backInStock || isSoldOut,
      startPrice: lastPrice?.isImported == true ? nil : lastPrice?.price,
      createdAt: now,
      minimumDrop: preferences.minimumDrop
    )
  }
}
