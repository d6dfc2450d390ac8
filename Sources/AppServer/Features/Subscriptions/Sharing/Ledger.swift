import API
import Accounts
import Database
import Money
import Notifications
import Runtime
import Service

/// Who owes whom.
struct Ledger: Sendable {
  private struct Numbered: Decodable {
    let sequence: Int
    let entry: LedgerEntry
  }

  let context: Context
  let outbox: Outbox
  let throttle: Throttle
  let billing: Billing
  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(LedgerRoutes.balances) { try await $0.page.slice(of: balances(of: $0.user)) }
    routes.on(LedgerRoutes.entries) { call in
      try await billing.catchUp(for: call.user)
      let page = try call.page
      let conditions: [SQL?] = [
        "true", call.input.personId.map { "person_id = \($0)" },
        call.input.subscriptionId.map { "subscription_id = \($0)" },
        try page.after(SortKey<Day, Int>.self).map { "(date, sequence) < (\($0.value), \($0.id))" },
      ]
      let rows: [Numbered] = try await db.rows(
        """
        SELECT * FROM \(Self.entries(of: call.user)) WHERE \(conditions.compactMap(\.self).joined(separator: " AND "))
        ORDER BY date DESC, sequence DESC LIMIT \(page.rowsToFetch)
        """)
      let people = try await db.people(rows.map(\.entry.personId))
      return try page.page(rows, key: { SortKey($0.entry.date, $0.sequence) }) { row in
        var entry = row.entry
        entry.person = people[entry.personId]
        return entry
      }
    }
    routes.on(LedgerRoutes.repay) { call in
      try await throttle.spend(Allowance("repayments", of: call.user, limit: 100, per: .day))
      return try await db.transaction { try await record(call.input, by: $0.user(call.user), in: $0) }
    }
    routes.perform(LedgerRoutes.delete) { call in
      try await db.transaction { try await delete(call.path, by: call.user, in: $0) }
    }
  }

  /// The ledger from this user's side. Whoever recorded an entry can delete it, and so can the one who is said to have
  /// got a repayment.
  static func entries(of user: User.ID) -> SQL {
    """
    (SELECT id, sequence, kind, day AS date, text, subscription_id, currency,
      CASE WHEN payer_id = \(user) THEN other_id ELSE payer_id END AS person_id,
      CASE WHEN payer_id = \(user) THEN amount ELSE -amount END AS amount,
      CASE WHEN other_id = \(user) THEN payment_link END AS payment_link,
      recorder_id = \(user) OR (kind = 'repayment' AND other_id = \(user)) AS can_delete
    FROM ledger_entry WHERE payer_id = \(user) OR other_id = \(user)) AS entry
    """
  }

  private func balances(of user: User.ID) async throws -> [LedgerBalance] {
    try await billing.catchUp(for: user)
    var balances: [LedgerBalance] = try await db.rows(
      """
      SELECT person_id, currency, sign(sum(amount)) * least(abs(sum(amount)), \(Amount.largest)) AS amount,
        (array_agg(payment_link ORDER BY date DESC, sequence DESC) FILTER (WHERE payment_link IS NOT NULL))[1] AS payment_link
      FROM \(Self.entries(of: user)) GROUP BY person_id, currency HAVING sum(amount) <> 0 ORDER BY sum(amount), person_id, currency
      """)
    let people = try await db.people(balances.map(\.personId))
    for index in balances.indices { balances[index].person = people[balances[index].personId] }
    return balances
  }

  private func record(_ repayment: NewRepayment, by user: User, in tx: Transaction) async throws -> LedgerEntry {
    let (person, id, today) = (repayment.personId, LedgerEntry.ID(), Day(context.clock.now, in: user.zone))
    let amount = try Schedule.checked(repayment.amount, "amount").checkedPositive("amount")
    let date = try (repayment.date ?? today).checked("date", in: Day(daysSince1970: 0)...today)
    let hasDealings: Bool = try await tx.one(
      """
      SELECT EXISTS (SELECT FROM friendship WHERE user_id = \(user.id) AND friend_id = \(person))
        OR EXISTS (SELECT FROM \(Self.entries(of: user.id)) WHERE person_id = \(person) AND currency = \(amount.currency) HAVING sum(amount) <> 0)
      """)
    guard hasDealings else {
      throw Problem.invalid("personId", "must be a friend, or have an open balance with you in \(amount.currency)")
    }
    let (payer, other) = repayment.direction == .paid ? (user.id, person) : (person, user.id)
    try await tx.execute(
      """
      INSERT INTO ledger_entry (id, kind, day, payer_id, other_id, recorder_id, amount, currency, text)
      VALUES (\(id), 'repayment', \(date), \(payer), \(other), \(user.id), \(amount.amount), \(amount.currency),
        \(repayment.note.filled("note", atMost: 200)))
      """)
    try await outbox.add([.repaid(repayment, recordedBy: Friend(user))], in: tx)
    var entry: LedgerEntry = try await tx.one("SELECT * FROM \(Self.entries(of: user.id)) WHERE id = \(id)")
    entry.person = try await tx.people([person])[person]
    return entry
  }

  private func delete(_ id: LedgerEntry.ID, by user: User.ID, in tx: Transaction) async throws {
    let entry: LedgerEntry = try await tx.first("SELECT * FROM \(Self.entries(of: user)) WHERE id = \(id)").orNotFound(
      "entry")
    guard entry.canDelete else { throw Problem(403, "not-yours", "Only the other side can delete this entry.") }
    try await tx.execute("DELETE FROM ledger_entry WHERE id = \(id)")
    let amount = Money(entry.amount.amount.magnitude, entry.amount.currency)
    try await outbox.add([.entryDeleted(amount, by: Friend(tx.user(user)), entry.personId)], in: tx)
  }
}
