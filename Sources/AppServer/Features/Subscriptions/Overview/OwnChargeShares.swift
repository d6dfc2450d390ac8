import API
import Database
import Ledger
import Money
import Notifications
import Service
import Spending

/// What the user bore of each past charge. The ledger says that, because members come and go.
struct OwnChargeShares: SpendingSource {
  private struct Billed: Decodable {
    let subscriptionID: Subscription.ID?
    let day: Day
    let text: String
    let amount: Money
  }

  let billing: Billing

  func lines(for user: User, on days: ClosedRange<Day>) async throws -> [SpendingLine] {
    try await billing.catchUp(for: user.id)
    let db = billing.context.db
    func billed(where side: SQL) async throws -> [Billed] {
      try await db.rows(
        """
        SELECT subscription_id, day, text, sum(amount) AS amount, currency
        FROM ledger_entry
        WHERE \(side)
          AND kind = 'charge'
          AND group_id IS NULL
          AND day BETWEEN \(days.lowerBound) AND \(days.upperBound)
        GROUP BY subscription_id, day, text, currency
        """
      )
    }
    var lines = try await billed(where: "other_id = \(user.id)").map { debt in
      SpendingLine(
        kind: .subscriptions,
        date: debt.day,
        title: debt.text,
        amount: debt.amount,
        path: NewNotification.ledgerPath
      )
    }
    let passedOn = Dictionary(
      grouping: try await billed(where: "payer_id = \(user.id)"),
      by: \.subscriptionID
    )
    for record in try await SubscriptionRecord.all(where: "owner_id = \(user.id)", in: db) {
      let byDay = Dictionary(grouping: passedOn[record.id] ?? [], by: \.day)
      for charge in record.schedule.charges(from: days.lowerBound, through: days.upperBound) {
        let billedToMembers = byDay[charge.date, default: []].map(\.amount)
        let rest = charge.cost.remainder(after: billedToMembers)
        lines.append(
          SpendingLine(
            kind: .subscriptions,
            date: charge.date,
            title: record.name,
            amount: rest,
            path: record.path
          )
        )
      }
    }
    return lines
  }
}

extension Money {
  /// What is left to the owner of a cost, given the members' sum in each currency.
  func remainder(after billed: [Money]) -> Money {
    let passedOn = billed.first { $0.currency == currency }?.amount ?? .zero
    return Money(Swift.max(.zero, amount - passedOn), currency)
  }
}
