import API
import Database
import Foundation
import Money
import Service

/// A row of `tracking`.
struct TrackingRecord: Decodable, Sendable {
  static let columns: SQL = """
    tracking.product_id, rule, rule_saved_at, state, private, tags, paused, snoozed_until,
    interval_minutes, back_in_stock, is_back_in_stock_chosen, all_time_low, rise, comments,
    start_price, start_price_currency, tracking.created_at, tracking.name, note, minimum_drop,
    sold_by_shop, shares_history, offer_watches
    """

  let productID: Product.ID
  var rule: AlertRule
  var ruleSavedAt: Date
  var state: AlertStates
  var `private`: Bool
  var tags: [String] = []
  var paused = false
  var snoozedUntil: Date?
  var intervalMinutes: Int?
  var backInStock = false
  /// False while `backInStock` is only the default.
  var isBackInStockChosen = false
  var allTimeLow = false
  var rise = false
  var comments = false
  var startPrice: Money?
  let createdAt: Date
  var name: String?
  var note: String?
  var minimumDrop: Double?
  var soldByShop = false
  var sharesHistory = false
  var offerWatches: [OfferWatch] = []

  var watch: TrackedRule {
    TrackedRule(rule: rule, minimumDrop: minimumDrop, soldByShop: soldByShop)
  }

  mutating func apply(
    _ change: SaveTracking,
    to past: PastPrices,
    at shop: String,
    schedule: CheckSchedule,
    now: Date
  ) throws {
    let lastPrice = past[past.currentSeries]?.latest
    let currency = lastPrice?.isImported == true ? nil : lastPrice?.currency
    var startsOver = false
    if let wanted = change.soldByShop, wanted != soldByShop {
      soldByShop = wanted
      startsOver = true
    }
    // Saving an unchanged rule keeps its state, even when the product's currency has changed since.
    if change.rule != rule, let new = try change.rule?.validated(currency: currency),
      new != (try? rule.validated(currency: currency))
    {
      rule = new
      startsOver = true
    }
    if startsOver {
      ruleSavedAt = now
      state = watch.states(savedDuring: past.offered, at: shop)
    }
    try retag(change)
    minimumDrop =
      try change.minimumDrop?.checked("minimumDrop", in: TrackedRule.minimumDrops) ?? minimumDrop
    if let given = change.name { name = try given.value.filled("name", atMost: 200) }
    if let given = change.note { note = try given.value.filled("note", atMost: 2000) }
    sharesHistory = change.sharesHistory ?? sharesHistory
    if let minutes = change.intervalMinutes {
      let floor = schedule.shortestMinutes
      intervalMinutes = try minutes.value?.checked(
        "intervalMinutes",
        in: floor...max(floor, Int(CheckSchedule.longest / 60))
      )
    }
    if let time = change.snoozedUntil { snoozedUntil = time.value }
    self.private = change.private ?? self.private
    paused = change.paused ?? paused
    backInStock = change.backInStock ?? backInStock
    isBackInStockChosen = isBackInStockChosen || change.backInStock != nil
    allTimeLow = change.allTimeLow ?? allTimeLow
    rise = change.rise ?? rise
    comments = change.comments ?? comments
  }

  private mutating func retag(_ change: SaveTracking) throws {
    let given = (change.tags ?? tags) + (change.addTags ?? [])
    guard !given.contains(where: { $0.contains(",") }) else {
      throw Problem.invalid("tags", "must not hold commas", .commaInTag)
    }
    var seen = Set((change.removeTags ?? []).map { $0.lowercased() })
    let trimmed = try given.map { try $0.checked("tags", length: 1...40) }
    tags = trimmed.filter { seen.insert($0.lowercased()).inserted }
    guard tags.count <= 20 else {
      throw Problem.invalid("tags", "may be 20 at most", .tooManyEntries(limit: 20))
    }
  }

  func store(for user: User.ID, in tx: Transaction) async throws {
    try await tx.execute(
      """
      INSERT INTO tracking (user_id, product_id, rule, rule_saved_at, state, private, tags, paused,
        snoozed_until, interval_minutes, back_in_stock, is_back_in_stock_chosen, all_time_low, rise,
        comments, start_price, start_price_currency, created_at, name, note, minimum_drop,
        sold_by_shop, shares_history, offer_watches)
      VALUES (\(user), \(productID), \(json: rule), \(ruleSavedAt), \(json: state), \(self.private),
        \(tags), \(paused), \(snoozedUntil), \(intervalMinutes), \(backInStock),
        \(isBackInStockChosen), \(allTimeLow), \(rise), \(comments), \(startPrice?.amount),
        \(startPrice?.currency), \(createdAt), \(name), \(note), \(minimumDrop), \(soldByShop),
        \(sharesHistory), \(json: offerWatches))
      ON CONFLICT (user_id, product_id) DO UPDATE SET
        rule = excluded.rule,
        rule_saved_at = excluded.rule_saved_at,
        state = excluded.state,
        private = excluded.private,
        tags = excluded.tags,
        paused = excluded.paused,
        snoozed_until = excluded.snoozed_until,
        interval_minutes = excluded.interval_minutes,
        back_in_stock = excluded.back_in_stock,
        is_back_in_stock_chosen = excluded.is_back_in_stock_chosen,
        all_time_low = excluded.all_time_low,
        rise = excluded.rise,
        comments = excluded.comments,
        name = excluded.name,
        note = excluded.note,
        minimum_drop = excluded.minimum_drop,
        sold_by_shop = excluded.sold_by_shop,
        shares_history = excluded.shares_history,
        offer_watches = excluded.offer_watches
      """
    )
  }

  func tracking(of view: ProductViews.View, link: String, now: Date) -> Tracking {
    let state = state[view.summary.series]
    var tracking = Tracking(
      id: productID,
      product: view.product,
      link: link,
      rule: rule,
      threshold: rule.shownThreshold(state),
      alreadyMet: watch.isMet(by: view.summary.paid, state: state),
      private: self.private,
      tags: tags,
      paused: paused,
      snoozedUntil: snoozedUntil.flatMap { $0 > now ? $0 : nil },
      intervalMinutes: intervalMinutes,
      backInStock: backInStock,
      allTimeLow: allTimeLow,
      rise: rise,
      comments: comments,
      createdAt: createdAt,
      sinceTracked: PriceChange(
        from: startPrice,
        to: view.product.isUnsure ? nil : view.product.lastPrice,
        at: createdAt
      ),
      sparkline: view.summary.sparkline
    )
    tracking.name = name
    tracking.note = note
    tracking.minimumDrop = minimumDrop
    tracking.soldByShop = soldByShop
    tracking.sharesHistory = sharesHistory
    tracking.offerRules = offerWatches.map(\.offerRule)
    if let paid = view.summary.paid, let threshold = tracking.threshold,
      paid.currency == threshold.currency,
      paid.amount > threshold.amount
    {
      tracking.percentToThreshold = (paid.amount - threshold.amount).percent(of: paid.amount)
    }
    return tracking
  }
}
