import API
import Accounts
import Database
import Foundation
import Localization
import Notifications
import ScraperContract

extension LockedProduct {
  /// Changes only what `user` sees.
  func applyToOwnHistory(_ fix: CorrectionPlan, of user: User.ID) async throws {
    var own = try await ownHistory(of: user)
    try await setRetracted(true, where: "id = ANY(\(fix.wrongSpans.map(\.id)))", in: &own)
    guard let method = fix.method, let page = fix.page else { return try await requestCheck() }
    try await setMethod(method, of: &own)
    try await record(CheckedPage(first: page, occasion: .vouched), in: &own, isDetailed: true)
  }

  /// The administrator's correction. It reaches every history, except that a user's own method
  /// stays. Those whom it affects are told, but for `informed`.
  func applyToEveryone(
    _ fix: CorrectionPlan,
    scope: CorrectionScope,
    informed: [User.ID]
  ) async throws {
    let before = try await histories.all(of: id)
    if let method = fix.method { try await promote(method, to: scope, informed: informed) }
    for var history in try await histories.all(of: id) {
      var isAffected = try await setRetracted(true, where: fix.sameReadings, in: &history)
      let hadMethod = before.first { $0.id == history.id }?.method
      if let method = fix.method, let page = fix.page, history.method.readsLike(method) {
        let isNew = hadMethod?.readsLike(method) != true
        isAffected = isAffected || isNew
        // Rereading in the same way is the administrator's word that the page is still this
        // product.
        if isAffected || history.check.failingSince != nil {
          try await record(
            CheckedPage(first: page, occasion: .vouched),
            in: &history,
            isDetailed: true
          )
        }
      }
      guard isAffected, scope != .shop || !fix.wrongSpans.isEmpty else { continue }
      let body = LocalizedText(
        """
        The administrator corrected its price, or how it is read. Your alerts follow the \
        corrected history.
        """
      )
      try await tell(following: history, except: informed, body)
    }
    if fix.page == nil { try await requestCheck() }
  }

  /// Undoes the retraction of one price: for `user`, or for everyone when it is the administrator's
  /// wish.
  func restore(_ span: Span, for user: User.ID, scope: CorrectionScope) async throws {
    var own = scope == .own ? try await ownHistory(of: user) : try await history(of: user)
    try await setRetracted(false, where: "id = \(span.id)", in: &own)
    try await tx.execute(
      """
      UPDATE correction SET span_ids = array_remove(span_ids, \(span.id))
      WHERE product_id = \(id) AND user_id = \(user) AND status = 'pending'
      """
    )
    try await tx.execute(
      """
      DELETE FROM correction
      WHERE product_id = \(id) AND status = 'pending' AND span_ids = '{}' AND NOT changes_reading
      """
    )
    if scope != .own {
      let fix = CorrectionPlan(wrongSpans: [span])
      // What others retracted for themselves stays retracted.
      let byAdministrator: SQL = "\(fix.sameReadings) AND retracted_at = \(span.retractedAt)"
      for var history in try await histories.all(of: id) {
        guard try await setRetracted(false, where: byAdministrator, in: &history) else { continue }
        let body = LocalizedText("The administrator brought back a price that had been retracted.")
        try await tell(following: history, except: [user], body)
      }
    }
    try await requestCheck()
  }

  /// Lets the administrator see a selector that a listed product was added with, and promote it.
  func offerMethod(of history: PriceHistory) async throws {
    try await tx.execute(
      """
      INSERT INTO correction (id, product_id, user_id, status, span_ids, wrong_prices,
        changes_reading, selector, render, created_at)
      VALUES (gen_random_uuid(), \(id), \(history.owner), 'pending', '{}', '[]', true,
        \(history.method.selector), \(history.method.render), \(now))
      """
    )
  }

  private func promote(
    _ method: ReadingMethod,
    to scope: CorrectionScope,
    informed: [User.ID]
  ) async throws {
    let isShopWide = scope == .shop
    if isShopWide {
      try await ShopSelectors(outbox: catalogue.outbox).set(
        method,
        of: record.shop,
        informed: informed,
        in: tx
      )
    }
    // Whoever chose the same method needs none of their own any more.
    try await tx.execute(
      """
      UPDATE price_history
      SET revision = revision + 1, has_method = owner IS NULL AND NOT \(isShopWide),
        selector = \(method.selector), render = \(method.render)
      WHERE product_id = \(id)
        AND (owner IS NULL OR has_method AND selector IS NOT DISTINCT FROM \(method.selector)
        AND render = \(method.render))
      """
    )
  }

  private func tell(
    following history: PriceHistory,
    except informed: [User.ID],
    _ body: LocalizedText
  ) async throws {
    let users: [User.ID] = try await tx.rows(
      Watchers.concerned(where: "\(following(history)) AND user_id <> ALL(\(informed))")
    )
    let name = AlertText.short(try await title(in: history))
    let title = LocalizedText("Corrected: {name}", ["name": name])
    try await catalogue.outbox.add(
      users.map {
        NewNotification(user: $0, kind: .correction, title: title, body: body, path: id.appPath)
      },
      in: tx
    )
  }
}
