import API
import Database
import Foundation
import Money
import Notifications
import Rates
import Runtime
import Service

/// Turns the renewals of shared subscriptions into debts, each once.
struct Billing: Sendable {
  private static let mostPastCharges = 400

  let context: Context
  let outbox: Outbox

  func billAll() async throws { try await bill(where: "true") }

  /// Those that a clock which was ahead has billed early. Each comes again on its day.
  static func takeBackCharges(after now: Date, in tx: Transaction) async throws {
    let ownersDay: SQL = "(\(now) AT TIME ZONE time_zone)::date"
    try await tx.execute(
      """
      DELETE FROM ledger_entry
      USING account
      WHERE account.id = payer_id AND kind = 'charge' AND group_id IS NULL AND day > \(ownersDay)
      """
    )
    try await tx.execute(
      """
      UPDATE subscription
      SET billed_through = \(ownersDay)
      FROM account
      WHERE account.id = owner_id AND billed_through > \(ownersDay)
      """
    )
  }

  /// For a user who looks before the job has run.
  func catchUp(for user: User.ID) async throws {
    try await bill(where: SubscriptionRecord.involving(user))
  }

  /// The record must be locked.
  func bill(_ record: SubscriptionRecord, in tx: Transaction) async throws -> SubscriptionRecord {
    let today = record.ownersDay(at: context.clock.now)
    guard !record.members.isEmpty, record.billedThrough < today else { return record }
    let charges = record.schedule.charges(
      from: record.billedThrough.advanced(by: 1),
      through: today
    )
    try await addDebts(for: charges, of: record, in: tx)
    try await tx.execute(
      "UPDATE subscription SET billed_through = \(today) WHERE id = \(record.id)"
    )
    var billed = record
    billed.billedThrough = today
    return billed
  }

  /// Charges that anyone has been billed for keep the split of their day. The record must be
  /// locked.
  func billPast(of record: SubscriptionRecord, from first: Day, in tx: Transaction) async throws {
    let billed = Set<Day>(
      try await tx.rows("SELECT day FROM ledger_entry WHERE subscription_id = \(record.id)")
    )
    let start = max(first, record.schedule.startDate)
    let charges = record.schedule.charges(from: start, through: record.billedThrough).filter {
      !billed.contains($0.date)
    }
    guard charges.count <= Self.mostPastCharges else {
      throw Problem.invalid(
        "chargeMembersFrom",
        "may cover \(Self.mostPastCharges) charges at most",
        .tooManyPastCharges(limit: Self.mostPastCharges)
      )
    }
    try await addDebts(for: charges, of: record, in: tx)
  }

  private func addDebts(
    for charges: [BillingSchedule.Charge],
    of record: SubscriptionRecord,
    in tx: Transaction
  ) async throws {
    var debts: [(member: User.ID, share: Money, day: Day)] = []
    for charge in charges {
      let membersShares = record.split(charge.cost).dropFirst()
      for (member, share) in zip(record.members, membersShares) where share.amount > .zero {
        debts.append((member, share, charge.date))
      }
    }
    try await tx.execute(
      """
      INSERT INTO ledger_entry (
        kind, payer_id, recorder_id, text, payment_link, subscription_id, other_id, day, amount,
        currency
      )
      SELECT 'charge', \(record.ownerID), \(record.ownerID), \(record.name), \(record.paymentLink),
        \(record.id), *
      FROM unnest(
        \(debts.map(\.member)), \(debts.map(\.day)), \(debts.map(\.share.amount)),
        \(debts.map(\.share.currency))
      )
      ON CONFLICT DO NOTHING
      """
    )
    let notifications = record.members.flatMap { member in
      let owed = debts.filter { $0.member == member }.map(\.share)
      return owed.sumsByCurrency.map { NewNotification.charged($0, for: record, to: member) }
    }
    try await outbox.add(notifications, in: tx)
  }

  private func bill(where condition: SQL) async throws {
    let shared: SQL =
      """
      EXISTS (
        SELECT FROM subscription_participant
        WHERE subscription_id = subscription.id AND position > 0
      )
      """
    try await SubscriptionRecord.inBatches(where: "\(condition) AND \(shared)", in: context.db) {
      records in
      for due in records where due.billedThrough < due.ownersDay(at: context.clock.now) {
        await context.log.attempt("Billing a subscription") {
          try await lockAndBill(due.id)
        }
      }
    }
  }

  private func lockAndBill(_ id: Subscription.ID) async throws {
    try await context.db.transaction { tx in
      let found = try await SubscriptionRecord.locked(where: "subscription.id = \(id)", in: tx)
      if let record = found.first { _ = try await bill(record, in: tx) }
    }
  }
}
