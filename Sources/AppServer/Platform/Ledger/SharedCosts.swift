import API
import Accounts
import Database
import Money
import Notifications
import Rates
import Runtime
import Service

/// Splits a cost into debts to the one who paid it.
public struct SharedCosts: Sendable {
  private static let mostPeople = 50

  let ledger: Ledger

  func addRoutes(to routes: Router) {
    let db = ledger.context.db
    routes.on(SharedCostRoutes.add) { call in
      try await spendAllowance(of: call.user)
      return try await db.transaction { tx in
        try await add(call.input, by: tx.user(call.user), in: tx)
      }
    }
    routes.perform(SharedCostRoutes.delete) { call in
      let wasThere = try await db.transaction { tx in
        try await delete(call.path, by: call.user, in: tx)
      }
      guard wasThere else { throw Problem.notFound(.noSuchCost) }
    }
    routes.on(SharedCostRoutes.people) { call in
      let accounts = try await db.people(db.acquaintances(of: call.user)).values.sortedByName
      return try await call.page.slice(of: accounts + db.guests(of: call.user))
    }
  }

  /// Call it before `add`, and outside its transaction.
  public func spendAllowance(of user: User.ID) async throws {
    try await ledger.throttle.spend(.sharedCosts, of: user)
  }

  public func add(
    _ new: NewSharedCost,
    by user: User,
    in tx: Transaction
  ) async throws -> SharedCost {
    let today = Day(ledger.context.clock.now, in: user.zone)
    let text = try new.text.checked("text", length: 1...200)
    let total = try new.amount.checkedCost("amount").checkedPositive("amount")
    let date = try (new.date ?? today).checked("date", in: Day(daysSince1970: 0)...today)
    let payer = new.payerId ?? user.id
    let bearers = new.shares.map(\.personId)
    let locked = try await LockedLedger(in: tx)
    try await check(payer: payer, bearers: bearers, recorder: user.id, in: tx)
    let shares = try new.shares.enumerated().map { index, share in
      try (share.shares ?? 1).checked("shares[\(index)].shares", in: 1...1_000_000_000)
    }

    let cost = SharedCost(id: SharedCost.ID(), parts: total.split(by: shares))
    let debts = zip(bearers, cost.parts).compactMap { bearer, part -> Debt? in
      guard bearer != payer, part.amount > .zero else { return nil }
      return Debt(debtor: bearer, creditor: payer, amount: part.amount)
    }
    guard !debts.isEmpty else {
      throw Problem.invalid(
        "shares",
        "must give a part to someone other than the payer",
        .onlyPayerShares
      )
    }
    try await locked.add(
      debts,
      as: .charge,
      in: total.currency,
      on: date,
      text: text,
      by: user.id,
      group: cost.id,
      witnesses: Array(Set(bearers + [payer, user.id]))
    )

    let payerName = try await tx.people([payer])[payer]?.name ?? ""
    var news = debts.map { debt in
      NewNotification.owes(
        Money(debt.amount, total.currency),
        to: payerName,
        for: text,
        by: Friend(user),
        debt.debtor
      )
    }
    news.append(
      .isOwed(Money(debts.map(\.amount).sum, total.currency), for: text, by: Friend(user), payer)
    )
    try await ledger.outbox.add(news.filter { $0.user != user.id }, in: tx)
    return cost
  }

  /// False when there is no such cost that the user recorded or paid.
  @discardableResult
  public func delete(_ id: SharedCost.ID, by user: User.ID, in tx: Transaction) async throws -> Bool
  {
    let own: SQL = "group_id = \(id) AND kind = 'charge' AND \(user) IN (recorder_id, payer_id)"
    return try await ledger.deleteEntries(where: own, by: user, in: LockedLedger(in: tx)) > 0
  }

  /// Nobody comes to owe, or be owed by, an account that they do not know.
  private func check(
    payer: User.ID,
    bearers: [User.ID],
    recorder: User.ID,
    in tx: Transaction
  ) async throws {
    guard (1...Self.mostPeople).contains(bearers.count), Set(bearers).count == bearers.count else {
      throw Problem.invalid(
        "shares",
        "must name from 1 to \(Self.mostPeople) people, each once",
        .shareCount(maximum: Self.mostPeople)
      )
    }
    let guests = try await tx.guests(of: recorder).map(\.id)
    let known = try await Set(tx.acquaintances(of: recorder) + guests + [recorder])
    guard known.contains(payer) else {
      throw Problem.invalid(
        "payerId",
        "must be you, a friend, a housemate or a guest",
        .unknownPayer
      )
    }
    guard known.isSuperset(of: bearers) else {
      throw Problem.invalid(
        "shares",
        "may name only you, your friends, your housemates and your guests",
        .shareOfStranger
      )
    }
    guard !guests.contains(payer) else { return }
    guard try await Set(tx.acquaintances(of: payer) + guests + [payer]).isSuperset(of: bearers)
    else {
      throw Problem.invalid(
        "shares",
        "may name only the payer's own friends and housemates, and your guests",
        .shareOfPayersStranger
      )
    }
  }
}
