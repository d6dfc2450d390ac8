import API
import Accounts
import Database
import Foundation
import Localization
import Notifications
import Runtime
import Service

/// Tells each member once when an item starts to be expiring and once on its last day, in one
/// message a day.
struct ExpiryReminders: Sendable {
  static let kind = NotificationKind(
    "pantry-expiry",
    title: LocalizedText("Food about to expire"),
    feature: .pantry
  )

  private struct Due: Decodable {
    let id: PantryItem.ID
    let name: String
    let expiresOn: Day
  }

  /// What a server that was down still catches up on.
  private static let daysLate = 2
  private static let namesShown = 8

  let households: PantryHouseholds
  let outbox: Outbox

  func send() async throws {
    let db = households.context.db
    let now = households.context.clock.now
    // A day more each way covers every time zone.
    let day = Day(now, in: .gmt)
    let candidates: [User.ID] = try await db.rows(
      """
      SELECT user_id
      FROM household_member AS member
      WHERE EXISTS (
        SELECT FROM pantry_item
        WHERE household_id = member.household_id
          AND NOT muted
          AND expires_on BETWEEN \(day.advanced(by: -Self.daysLate - 1)) AND \(day) + warning_days +
            1
      )
      """
    )
    try await households.context.dailySweep("Reminding of expiry", over: candidates) { user, _ in
      try await db.transaction { tx in
        try await remind(households.household(of: user.id, locked: true, in: tx))
      }
    }
  }

  private func remind(_ household: PantryHousehold) async throws {
    let today = household.today
    let user = household.user.id
    // Whoever put it away within the hour has just seen its date.
    let due: [Due] = try await household.tx.rows(
      """
      WITH noted AS (
        INSERT INTO pantry_reminder (item_id, user_id, expires_on, is_last_day)
        SELECT id, \(user), expires_on, expires_on <= \(today)
        FROM pantry_item
        WHERE household_id = \(household.id)
          AND NOT muted
          AND created_at < \(household.now - .hours(1))
          AND bought_on <= expires_on
          AND expires_on BETWEEN \(today.advanced(by: -Self.daysLate)) AND
            \(today.advanced(by: household.warningDays))
          AND NOT EXISTS (
            SELECT FROM household_member
            WHERE user_id = \(user) AND reminded_on >= \(today)
          )
        ON CONFLICT DO NOTHING
        RETURNING item_id
      )
      SELECT id, name, expires_on
      FROM pantry_item
      JOIN noted ON item_id = id
      ORDER BY expires_on, name
      """
    )
    guard !due.isEmpty else { return }
    try await household.tx.execute(
      "UPDATE household_member SET reminded_on = \(today) WHERE user_id = \(user)"
    )
    let reminder = NewNotification(
      user: user,
      kind: Self.kind,
      title: Self.title(for: due),
      body: Self.body(for: due, today: today),
      path: "/pantry"
    )
    try await outbox.add([reminder], in: household.tx)
  }

  private static func title(for due: [Due]) -> LocalizedText {
    if due.count == 1 { return LocalizedText("Eat soon: {name}", ["name": due[0].name]) }
    return LocalizedText(
      "{count} thing to eat soon",
      plural: "{count} things to eat soon",
      count: due.count
    )
  }

  private static func body(for due: [Due], today: Day) -> LocalizedText {
    var lines = due.prefix(namesShown).map { line(for: $0, today: today) }
    let rest = due.count - lines.count
    if rest > 0 {
      lines.append(LocalizedText("and {count} more", plural: "and {count} more", count: rest))
    }
    return LocalizedText(joining: lines, separator: "\n")
  }

  private static func line(for item: Due, today: Day) -> LocalizedText {
    switch today.distance(to: item.expiresOn) {
    case ..<0: LocalizedText("{name} has expired", ["name": item.name])
    case 0: LocalizedText("{name} expires today", ["name": item.name])
    case 1: LocalizedText("{name} expires tomorrow", ["name": item.name])
    case let days:
      LocalizedText(
        "{name} expires in {count} day",
        plural: "{name} expires in {count} days",
        count: days,
        ["name": item.name]
      )
    }
  }
}
