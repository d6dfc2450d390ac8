import API
import Accounts
import Database
import Foundation
import Notifications
import Runtime
import Service

/// Tells owners and members of what is coming, once.
struct RenewalReminders: Sendable {
  let context: Context
  let outbox: Outbox

  func sendDue() async throws {
    let now = context.clock.now
    // Two days cover every time zone.
    let longAgo = Day(now, in: .gmt).advanced(by: -2)
    try await context.db.execute("DELETE FROM subscription_reminder WHERE day < \(longAgo)")
    let running: SQL = "(end_date IS NULL OR end_date > \(longAgo))"
    try await SubscriptionRecord.inBatches(where: running, in: context.db) { records in
      let users = try await context.db.users(records.flatMap(\.participants).map(\.userId))
      for record in records {
        for participant in record.participants {
          guard let days = participant.reminderDays, let user = users[participant.userId] else {
            continue
          }
          await remind(user, of: record, daysAhead: days, now: now)
        }
      }
    }
  }

  private func remind(_ user: User, of record: SubscriptionRecord, daysAhead: Int, now: Date) async
  {
    let due = record.schedule.dueReminders(daysAhead: daysAhead, now: now, in: user.zone)
    for milestone in due where record.concerns(user.id, milestone) {
      await context.log.attempt("Reminding of a subscription") {
        try await send(milestone, of: record, to: user, now: now)
      }
    }
  }

  private func send(
    _ milestone: Milestone,
    of record: SubscriptionRecord,
    to user: User,
    now: Date
  ) async throws {
    try await context.db.transaction { tx in
      let wasAdded = try await tx.affectsRow(
        """
        INSERT INTO subscription_reminder (subscription_id, user_id, kind, day)
        SELECT subscription_id, user_id, \(milestone.kind.rawValue), \(milestone.date)
        FROM subscription_participant
        WHERE subscription_id = \(record.id) AND user_id = \(user.id)
        ON CONFLICT DO NOTHING
        """
      )
      guard wasAdded else { return }
      try await outbox.add(
        [.reminder(milestone, of: record, for: user.id, today: Day(now, in: user.zone))],
        in: tx
      )
    }
  }
}
