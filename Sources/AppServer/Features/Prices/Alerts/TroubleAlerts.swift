import API
import Accounts
import Database
import Foundation
import Localization
import Notifications
import Runtime
import ScraperContract

extension LockedProduct {
  private static let daysUntilUnreadable = 3

  /// Each is sent once for a stretch of failures.
  func reportTrouble(with history: PriceHistory) async throws {
    guard let since = history.check.failingSince else { return }
    if history.check.cause == FailureCause.selectorUnmatched.rawValue, history.hasMethod {
      let body = LocalizedText(
        "The selector no longer finds a price on the page. Pick the price again."
      )
      let choosers: SQL = history.isPublic ? "is_admin" : "id = \(history.owner)"
      let users: [User.ID] = try await tx.rows("SELECT id FROM account WHERE \(choosers)")
      try await tell(users, body, about: history, key: "selector \(id) \(since.rfc3339())")
    }
    let days = Int(now.timeIntervalSince(since) / .days(1))
    guard days >= Self.daysUntilUnreadable else { return }
    let shop = record.shop
    let body = LocalizedText(
      "{shop} has given no price for {count} day, so you may miss a drop. Magpie keeps trying.",
      plural:
        "{shop} has given no price for {count} days, so you may miss a drop. Magpie keeps trying.",
      count: days,
      ["shop": shop]
    )
    let users: [User.ID] = try await tx.rows(
      "SELECT user_id FROM tracking WHERE \(following(history)) AND NOT paused"
    )
    try await tell(users, body, about: history, key: "days \(id) \(since.rfc3339())")
  }

  private func tell(
    _ users: [User.ID],
    _ body: LocalizedText,
    about history: PriceHistory,
    key: String
  ) async throws {
    let name = AlertText.short(try await title(in: history))
    let title = LocalizedText("Cannot read {name}", ["name": name])
    let notifications = users.map { user in
      NewNotification(
        user: user,
        kind: .unreadable,
        title: title,
        body: body,
        path: id.appPath,
        subjectID: id.description,
        dedupeKey: key
      )
    }
    try await catalogue.outbox.add(notifications, in: tx)
  }
}
