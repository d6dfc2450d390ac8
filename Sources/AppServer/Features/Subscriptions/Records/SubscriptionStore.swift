import API
import Database
import Foundation
import Money
import Service

extension SubscriptionRecord {
  static func involving(_ user: User.ID) -> SQL {
    """
    subscription.id IN (
      SELECT subscription_id
      FROM subscription_participant
      WHERE user_id = \(user)
    )
    """
  }

  static func all(
    where condition: SQL,
    limit: Int? = nil,
    in db: some SQLRunner
  ) async throws -> [Self] {
    try await db.rows(
      """
      SELECT subscription.*, time_zone,
        (
          SELECT jsonb_agg(
            jsonb_build_object(
              'userId', user_id, 'shares', shares, 'reminderDays', reminder_days
            ) ORDER BY position
          )
          FROM subscription_participant
          WHERE subscription_id = subscription.id
        ) AS participants
      FROM subscription
      JOIN account ON account.id = owner_id
      WHERE \(condition)
      ORDER BY subscription.id LIMIT \(limit)
      """
    )
  }

  static func inBatches(
    where condition: SQL,
    in db: Database,
    _ work: ([Self]) async throws -> Void
  ) async throws {
    var after: SQL = "true"
    while true {
      let batch = try await all(where: "\(condition) AND \(after)", limit: 200, in: db)
      guard let last = batch.last else { return }
      try await work(batch)
      after = "subscription.id > \(last.id)"
    }
  }

  static func visible(
    _ id: Subscription.ID,
    to user: User.ID,
    in db: some SQLRunner
  ) async throws -> Self {
    try await all(where: "subscription.id = \(id) AND \(involving(user))", in: db).first.orNotFound(
      .noSuchSubscription
    )
  }

  /// Reads after locking, so that the participants are those that the last writer left.
  static func locked(where condition: SQL, in tx: Transaction) async throws -> [Self] {
    let ids: [Subscription.ID] = try await tx.rows(
      "SELECT id FROM subscription WHERE \(condition) ORDER BY id FOR NO KEY UPDATE"
    )
    return try await all(where: "subscription.id = ANY(\(ids)) AND \(condition)", in: tx)
  }

  func store(in tx: Transaction) async throws {
    let columns: SQL = """
      name, plan, category_id, cost, currency, period, start_date, price_changes, pauses, trial_end,
      end_date, notice, payment, card_digits, notes, url, payment_link, billed_through,
      paid_through, watched_id, watched_through
      """
    let values: SQL = try """
    \(name), \(plan), \(categoryID), \(schedule.cost.amount), \(schedule.cost.currency),
    \(json: schedule.period), \(schedule.startDate), \(json: schedule.priceChanges),
    \(json: schedule.pauses), \(schedule.trialEnd), \(schedule.endDate), \(json: schedule.notice),
    \(payment), \(cardDigits), \(notes), \(url), \(paymentLink), \(billedThrough), \(paidThrough),
    \(watchedID), \(watchedThrough)
    """
    try await tx.execute(
      """
      INSERT INTO subscription (id, owner_id, \(columns))
      VALUES (\(id), \(ownerID), \(values))
      ON CONFLICT (id) DO UPDATE SET (\(columns)) = (\(values))
      """
    )
    try await tx.execute("DELETE FROM subscription_participant WHERE subscription_id = \(id)")
    try await tx.execute(
      """
      INSERT INTO subscription_participant (
        subscription_id, user_id, position, shares, reminder_days
      )
      SELECT \(id), user_id, position - 1, shares, days
      FROM unnest(
        \(participants.map(\.userId)), \(participants.map(\.shares)),
        \(participants.map(\.reminderDays))
      ) WITH ORDINALITY AS new (user_id, shares, days, position)
      """
    )
    try await tx.execute(
      """
      UPDATE ledger_entry
      SET payment_link = \(paymentLink)
      WHERE subscription_id = \(id) AND payment_link IS DISTINCT FROM \(paymentLink)
      """
    )
  }
}
