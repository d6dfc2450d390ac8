import API
import Accounts
import Database
import Money
import Notifications
import Rates
import Runtime
import Service

/// The routes of balances, entries and repayments.
struct LedgerHandlers: Sendable {
  private struct Numbered: Decodable {
    let sequence: Int
    let recorderID: User.ID
    let entry: LedgerEntry
  }

  let ledger: Ledger
  let rates: Rates
  private var db: Database { ledger.context.db }

  func addRoutes(to routes: Router) {
    routes.on(LedgerRoutes.balances) { call in
      try await call.page.slice(of: ledger.balances(of: call.user))
    }
    routes.on(LedgerRoutes.totals) { call in try await call.page.slice(of: totals(of: call.user)) }
    routes.on(LedgerRoutes.entries) { call in
      try await ledger.catchUp(for: call.user)
      let side = try await side(of: call.user, guest: call.input.guestId, in: db)
      let user = try call.user
      let page = try call.page
      let conditions: [SQL?] = [
        "true", call.input.personId.map { "person_id = \($0)" },
        call.input.subscriptionId.map { "subscription_id = \($0)" },
        try page.afterCursor(SortKey<Day, Int>.self, by: "date, sequence"),
      ]
      let rows: [Numbered] = try await db.rows(
        """
        SELECT * FROM \(Ledger.entries(of: side))
        WHERE \(conditions.compactMap(\.self).joined(separator: " AND "))
        ORDER BY date DESC, sequence DESC LIMIT \(page.rowsToFetch)
        """
      )
      let people = try await db.people(rows.map(\.entry.personId))
      return try page.page(rows, key: { SortKey($0.entry.date, $0.sequence) }) { row in
        var entry = row.entry
        entry.person = people[entry.personId]
        entry.canDelete = entry.canDelete || row.recorderID == user
        return entry
      }
    }
    routes.on(LedgerRoutes.repay) { call in
      try await ledger.throttle.spend(.repayments, of: call.user)
      return try await db.transaction { tx in
        try await record(call.input, by: tx.user(call.user), in: LockedLedger(in: tx))
      }
    }
    routes.perform(LedgerRoutes.delete) { call in
      try await db.transaction { tx in
        try await delete(call.path, by: call.user, in: LockedLedger(in: tx))
      }
    }
  }

  /// A user keeps the books for their guests too.
  private func side(
    of user: User.ID,
    guest: User.ID?,
    in db: some SQLRunner
  ) async throws -> User.ID {
    guard let guest else { return user }
    return try await db.guest(guest, of: user).id
  }

  private func totals(of user: User.ID) async throws -> [LedgerBalance] {
    let home = try await db.user(user).homeCurrency
    let rates = try await rates.current(in: db)
    var totals: [LedgerBalance] = []
    for var balance in try await ledger.balances(of: user) {
      balance.amount = rates.convert(balance.amount, to: home)?.rounded ?? balance.amount
      let same = totals.firstIndex { total in
        total.personId == balance.personId && total.amount.currency == balance.amount.currency
      }
      if let same {
        totals[same].amount = Money(totals[same].amount.amount + balance.amount.amount, home)
      } else {
        totals.append(balance)
      }
    }
    return totals.sorted { $0.amount.amount < $1.amount.amount }
  }

  private func record(
    _ repayment: NewRepayment,
    by user: User,
    in locked: LockedLedger
  ) async throws -> LedgerEntry {
    let tx = locked.tx
    let person = repayment.personId
    let side = try await side(of: user.id, guest: repayment.guestId, in: tx)
    let today = Day(ledger.context.clock.now, in: user.zone)
    let amount = try repayment.amount.checkedCost("amount").checkedPositive("amount")
    let date = try (repayment.date ?? today).checked("date", in: Day(daysSince1970: 0)...today)
    let paid = Debt(debtor: person, creditor: side, amount: amount.amount)
    let debt = repayment.direction == .paid ? paid : paid.reversed

    let known =
      try await tx.acquaintances(of: user.id) + tx.guests(of: user.id).map(\.id) + [user.id]
    if person == side || !known.contains(person) {
      // With anyone else a repayment can only pay off a debt, and never makes one.
      let open = try await locked.balance(of: debt.debtor, with: debt.creditor, in: amount.currency)
      guard open > .zero else {
        throw Problem.invalid(
          "personId",
          "must be a friend, or have an open balance with you in \(amount.currency)",
          .noOpenBalance(currency: amount.currency)
        )
      }
      guard amount.amount <= open else {
        throw Problem.invalid(
          "amount.amount",
          "must be at most the \(Money(open, amount.currency)) that is open",
          .moreThanIsOpen(amount: Money(open, amount.currency))
        )
      }
    }
    let ids = try await locked.add(
      [debt],
      as: .repayment,
      in: amount.currency,
      on: date,
      text: repayment.note.filled("note", atMost: 200),
      by: user.id
    )
    if person != user.id {
      try await ledger.outbox.add([.repaid(repayment, recordedBy: Friend(user))], in: tx)
    }
    var entry: LedgerEntry = try await tx.one(
      "SELECT * FROM \(Ledger.entries(of: side)) WHERE id = ANY(\(ids))"
    )
    entry.person = try await tx.people([person])[person]
    entry.canDelete = true
    return entry
  }

  private func delete(_ id: LedgerEntry.ID, by user: User.ID, in locked: LockedLedger) async throws
  {
    let canDelete: Bool? = try await locked.tx.first(
      """
      SELECT can_delete FROM \(Ledger.entries(of: user)) WHERE id = \(id)
      UNION SELECT true FROM ledger_entry WHERE id = \(id) AND recorder_id = \(user)
      """
    )
    guard try canDelete.orNotFound(.noSuchEntry) else {
      throw Problem(403, "not-yours", .otherSideOnly)
    }
    // Transfers leave everyone's total as it was only when they stand or go together.
    let simplification: SQL =
      "SELECT group_id FROM ledger_entry WHERE id = \(id) AND kind = 'transfer'"
    try await ledger.deleteEntries(
      where: "id = \(id) OR group_id = (\(simplification))",
      by: user,
      in: locked
    )
  }
}
