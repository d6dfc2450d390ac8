import API
import Accounts
import Database
import Foundation
import Localization
import Money
import Notifications
import Service

/// A rule on one kind of offer, with what it remembers.
struct OfferWatch: Codable, Sendable {
  let kind: OfferKind
  let rule: AlertRule
  var state: AlertStates

  var offerRule: OfferRule { OfferRule(kind: kind, rule: rule) }
}

struct OfferWatcher: Decodable {
  let userID: User.ID
  var offerWatches: [OfferWatch]
  let minimumDrop: Double?
  let isQuiet: Bool
}

extension LockedProduct {
  /// An unchanged rule keeps its state. A new one starts from the offer's present price.
  func watches(
    for rules: [OfferRule],
    on history: PriceHistory,
    keeping old: [OfferWatch]
  ) async throws -> [OfferWatch] {
    guard Set(rules.map(\.kind)).count == rules.count else {
      throw Problem.invalid("offerRules", "may have one rule for each kind", .twoRulesForOffer)
    }
    let current = try await OfferTable(history: history.id, db: tx).current()
    return try rules.filter { $0.rule != .never }.map { given in
      if let known = old.first(where: { $0.offerRule == given }) { return known }
      let offer = current.first { $0.kind == given.kind }
      let rule = try given.rule.validated(
        field: "offerRules.rule",
        currency: history.identity.currency
      )
      let state = AlertStates(savedAt: offer?.price, destination: offer?.destination)
      return old.first { $0.kind == given.kind && $0.rule == rule }
        ?? OfferWatch(kind: given.kind, rule: rule, state: state)
    }
  }

  func offerWatchers(of kind: OfferKind, on history: PriceHistory) async throws -> [OfferWatcher] {
    try await tx.rows(
      """
      SELECT user_id, offer_watches, minimum_drop, paused
        OR coalesce(snoozed_until > \(now), false) AS is_quiet
      FROM tracking WHERE \(following(history)) AND offer_watches @> \(json: [["kind": kind]])
      """
    )
  }

  func storeWatches(of watcher: OfferWatcher) async throws {
    try await tx.execute(
      """
      UPDATE tracking SET offer_watches = \(json: watcher.offerWatches)
      WHERE product_id = \(id) AND user_id = \(watcher.userID)
      """
    )
  }

  /// Returns how many notifications were written.
  func raiseAlerts(
    for offer: OfferSpan,
    after previous: OfferSpan?,
    on history: PriceHistory
  ) async throws -> Int {
    var step = PriceStep(
      series: offer.series,
      cost: offer.cost,
      previous: previous?.cost,
      time: now
    )
    // Another release may read another amount from the same page.
    if let previous { step.startsOver = previous.reader != offer.reader }
    step.isNewDestination = previous == nil && offer.destination != nil
    var met: [(user: User.ID, watch: OfferWatch)] = []
    for var watcher in try await offerWatchers(of: offer.kind, on: history) {
      guard let index = watcher.offerWatches.firstIndex(where: { $0.kind == offer.kind }) else {
        continue
      }
      let watch = TrackedRule(
        rule: watcher.offerWatches[index].rule,
        minimumDrop: watcher.minimumDrop
      )
      let isHeard = !watcher.isQuiet
      let fires = watch.decide(step, states: &watcher.offerWatches[index].state, isHeard: isHeard)
      if fires, isHeard { met.append((watcher.userID, watcher.offerWatches[index])) }
      try await storeWatches(of: watcher)
    }
    guard !met.isEmpty else { return 0 }
    let attachments = try await AlertAttachments(for: self, on: history)
    let notifications = try met.map { user, watch in
      let name = attachments.name(for: user)
      var notification = NewNotification(
        user: user,
        kind: .priceDrop,
        title: offer.kind.title(of: AlertText.short(name)),
        body: body(for: step, watch),
        path: id.appPath,
        subjectID: id.description
      )
      notification.attachment = try attachments.attachment(
        named: name,
        for: step,
        rule: watch.rule,
        offer: offer.kind
      )
      return notification
    }
    let ids = try await catalogue.outbox.add(notifications, in: tx)
    return try await tx.execute(
      """
      INSERT INTO offer_alert (product_id, offer_id, user_id, notification_id)
      SELECT \(id), \(offer.id), * FROM unnest(\(met.map(\.user)), \(ids)) AS sent (user_id, id)
      WHERE id IS NOT NULL
      """
    )
  }

  private func body(for step: PriceStep, _ watch: OfferWatch) -> LocalizedText {
    let change = PriceChange(
      from: step.previous.map { Money($0.paid, step.series.currency) },
      to: step.paid,
      at: now
    )
    let met = AlertCause.rule(watch.rule, baseline: watch.state[step.series]?.baseline)
    let place = AlertText.place(record.shop, meeting: met, at: step.paid)
    return LocalizedText(joining: [AlertText.now(step.paid, after: change), place])
  }
}

extension OfferKind {
  fileprivate func title(of name: String) -> LocalizedText {
    switch self {
    case .used: LocalizedText("Used: {name}", ["name": name])
    case .member: LocalizedText("For members: {name}", ["name": name])
    case .otherSeller, .unknown:
      LocalizedText("Another seller: {name}", ["name": name])
    }
  }
}
