import API
import Accounts
import Database
import Money
import Notifications
import Runtime
import Service

/// Plans the fewest repayments, and moves the debts to fit the plan.
struct Settlements: Sendable {
  private struct Entry: Decodable {
    let debt: Debt
    let currency: Currency
    let isSeen: Bool
  }

  private struct Plan {
    let currency: Currency
    let debts: [Debt]
    let repayments: [Debt]
    let names: [User.ID: String]

    var shown: SettlementPlan {
      let shown = repayments.map { debt in
        PlannedRepayment(
          fromId: debt.debtor,
          fromName: names[debt.debtor] ?? "",
          toId: debt.creditor,
          toName: names[debt.creditor] ?? "",
          amount: Money(debt.amount, currency)
        )
      }
      return SettlementPlan(currency: currency, repayments: shown, openDebts: debts.count)
    }
  }

  let ledger: Ledger

  func addRoutes(to routes: Router) {
    routes.on(SharedCostRoutes.plans) { call in
      try await ledger.catchUp(for: call.user)
      return try await call.page.slice(
        of: plans(for: call.user, in: ledger.context.db).map(\.shown)
      )
    }
    routes.on(SharedCostRoutes.simplify) { call in
      try await ledger.throttle.spend(
        .simplifications,
        of: call.user
      )
      return try await ledger.context.db.transaction { tx in
        try await simplify(call.input.currency, by: tx.user(call.user), in: LockedLedger(in: tx))
      }
    }
  }

  /// They cover the debts of the user and their guests, and what is still open of the costs that
  /// the user took part in.
  private func plans(for user: User.ID, in db: some SQLRunner) async throws -> [Plan] {
    let own = try await [user] + db.guests(of: user).map(\.id)
    let isOwn: SQL = "(payer_id = ANY(\(own)) OR other_id = ANY(\(own)))"
    let isWitnessed: SQL = "witnesses @> \([user])"
    let pair: SQL = "least(payer_id, other_id), greatest(payer_id, other_id)"
    let entries: [Entry] = try await db.rows(
      """
      SELECT other_id AS debtor, payer_id AS creditor, amount, currency,
        \(isOwn) OR \(isWitnessed) AS is_seen
      FROM ledger_entry
      WHERE \(isOwn) OR (\(pair)) IN (SELECT \(pair) FROM ledger_entry WHERE \(isWitnessed))
      ORDER BY sequence
      """
    )
    let involved = Set(entries.flatMap { [$0.debt.debtor, $0.debt.creditor] })
    let people = try await db.people(Array(involved))
    var acquaintances: [User.ID: Set<User.ID>] = [:]
    for person in people.keys {
      acquaintances[person] = Set(try await db.acquaintances(of: person))
    }
    var byCurrency: [Currency: Debts] = [:]
    for entry in entries {
      let debt = entry.debt
      // A deleted account can neither pay nor be paid.
      guard people[debt.debtor] != nil, people[debt.creditor] != nil else { continue }
      byCurrency[entry.currency, default: Debts()].add(debt, isSeen: entry.isSeen)
      if entry.isSeen { acquaintances[debt.debtor]?.insert(debt.creditor) }
    }
    func knowEachOther(_ one: User.ID, _ other: User.ID) -> Bool {
      let areGuests = own.contains(one) && own.contains(other)
      return areGuests
        || acquaintances[one, default: []].contains(other)
        || acquaintances[other, default: []].contains(one)
    }
    var names = people.mapValues(\.name)
    names[user] = try await Friend(db.user(user)).name
    let open = byCurrency.mapValues(\.open).filter { !$0.value.isEmpty }
    return open.sorted { $0.key < $1.key }.map { currency, debts in
      let repayments = FewestRepayments.settling(
        debts,
        organizer: user,
        knowEachOther: knowEachOther
      )
      return Plan(currency: currency, debts: debts, repayments: repayments, names: names)
    }
  }

  private func simplify(
    _ currency: Currency,
    by user: User,
    in locked: LockedLedger
  ) async throws -> SettlementPlan {
    let plan = try await plans(for: user.id, in: locked.tx).first { $0.currency == currency }
    guard let plan, plan.repayments.count < plan.debts.count else {
      throw Problem(409, "already-simplest", .alreadySimplest)
    }
    let transfers = Debts(plan.debts.map(\.reversed) + plan.repayments).open
    try await locked.add(
      transfers,
      as: .transfer,
      in: currency,
      on: Day(ledger.context.clock.now, in: user.zone),
      by: user.id,
      group: SharedCost.ID(),
      witnesses: [user.id]
    )
    let affected = Set(transfers.flatMap { [$0.debtor, $0.creditor] }).subtracting([user.id])
    try await ledger.outbox.add(affected.map { .simplified(by: Friend(user), $0) }, in: locked.tx)
    return Plan(
      currency: currency,
      debts: plan.repayments,
      repayments: plan.repayments,
      names: plan.names
    ).shown
  }
}
