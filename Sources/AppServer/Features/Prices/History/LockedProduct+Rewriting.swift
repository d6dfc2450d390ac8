import API
import Database
import Foundation
import Money
import Service

/// Changes to a history other than at its end. They read all of it, and touch only those who follow
/// it.
extension LockedProduct {
  func setMethod(_ method: ReadingMethod, of history: inout PriceHistory) async throws {
    history.method = method
    history.hasMethod = true
    history.check.held = nil
    try await histories.save(history)
  }

  /// Retracts the spans that `condition` picks, or with `isRetracted` false brings them back. False
  /// if there were none.
  @discardableResult
  func setRetracted(
    _ isRetracted: Bool,
    where condition: SQL,
    in history: inout PriceHistory
  ) async throws -> Bool {
    let changed: [Span] = try await tx.rows(
      """
      UPDATE price_span SET retracted_at = \(isRetracted ? now : nil)
      WHERE history_id = \(history.id) AND (retracted_at IS NULL) = \(isRetracted) AND \(condition)
      RETURNING \(SpanTable.columns)
      """
    )
    guard !changed.isEmpty else { return false }
    let all = try await rebuild(&history)
    // Imported prices never raised an alert, nor set a baseline.
    let observed = changed.filter { !$0.isImported }
    if !observed.isEmpty { try await reconsiderAlerts(on: history, spans: all, changed: observed) }
    return true
  }

  func nameCurrency(_ currency: Currency, for user: User.ID) async throws {
    if let known = try await history(of: user).identity.currency {
      guard known != currency else { return }
      throw Problem(409, "currency-known", .currencyKnown, field: "currency")
    }
    var own = try await ownHistory(of: user)
    own.identity.currency = currency
    own.identity.hasNamedCurrency = true
    let named: [Span] = try await tx.rows(
      """
      UPDATE price_span SET currency = \(currency)
      WHERE history_id = \(own.id) AND currency IS NULL AND amount IS NOT NULL
      RETURNING \(SpanTable.columns)
      """
    )
    let all = try await rebuild(&own)
    try await giveTargetsTheCurrency(of: own)
    try await reconsiderAlerts(on: own, spans: all, changed: named)
  }

  /// Replaces what the user imported before for the same time. False when that was the same.
  @discardableResult
  func addImported(_ given: [Span], for user: User.ID) async throws -> Bool {
    guard !given.isEmpty else { return false }
    let followed = try await history(of: user)
    // Magpie's own readings always win, so imported ones end where they begin.
    let end = try await firstReading(in: followed) ?? now
    var imported = given.filter { $0.firstSeen < end }
    for index in imported.indices { imported[index].lastSeen = min(imported[index].lastSeen, end) }
    let known = Set(
      try await spans(of: followed).all(where: "origin = 'imported'").map(\.fingerprint)
    )
    guard let first = imported.first, let last = imported.last else { return false }
    guard !imported.allSatisfy({ known.contains($0.fingerprint) }) else { return false }
    var own = try await ownHistory(of: user)
    try await tx.execute(
      """
      DELETE FROM price_span
      WHERE history_id = \(own.id) AND origin = 'imported'
        AND first_seen BETWEEN \(first.firstSeen) AND \(last.firstSeen)
      """
    )
    try await spans(of: own).insert(imported)
    try await rebuild(&own)
    return true
  }

  func firstReading(in history: PriceHistory) async throws -> Date? {
    try await tx.first(
      """
      SELECT min(first_seen) FROM price_span
      WHERE history_id = \(history.id) AND origin <> 'imported'
      """
    )
  }

  /// Works out again all that follows from the stored spans, and returns them.
  @discardableResult
  func rebuild(_ history: inout PriceHistory) async throws -> [Span] {
    let all = try await spans(of: history).all()
    history.past = PastPrices(all)
    history.newest = all.last
    history.check.volatileUntil = history.past.volatileUntil
    try await spans(of: history).redrawOutline(of: all)
    try await storeSummary(of: &history)
    try await histories.save(history)
    return all
  }

  /// For the public history, also its place in the rankings.
  func storeSummary(of history: inout PriceHistory) async throws {
    let summary = PriceSummary(history.past)
    try await tx.execute("DELETE FROM price_summary WHERE history_id = \(history.id)")
    try await tx.execute(
      """
      INSERT INTO price_summary (history_id, past, \(PriceSummary.columns))
      VALUES (\(history.id), \(json: history.past), \(summary.values))
      """
    )
    history.isPastStored = true
    guard history.isPublic else { return }
    let currency = summary.lastPrice?.currency
    let drop = history.past[summary.series]?.isDrop == true ? summary.drop : nil
    let range = summary.range
    try await tx.execute(
      """
      UPDATE listing SET currency = \(currency),
        drop_amount = \(drop?.amount), drop_value = euro_value(\(drop?.amount), \(currency)),
        drop_percent = \(drop?.percent),
        range_amount = \(range?.amount), range_value = euro_value(\(range?.amount), \(currency)),
        range_percent = \(range?.percent)
      WHERE product_id = \(id)
      """
    )
  }
}

extension Span {
  fileprivate var fingerprint: String { "\(firstSeen.rfc3339()) \(price?.description ?? "")" }
}
