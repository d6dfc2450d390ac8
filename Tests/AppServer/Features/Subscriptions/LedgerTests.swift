import API
import Database
import Foundation
import MagpieClient
import Money
import TestStack
import Testing

extension TestUser {
  @discardableResult
  fileprivate func split(
    _ amount: String,
    paidBy payer: User.ID? = nil,
    among people: [User.ID]
  ) async throws -> SharedCost {
    let shares = people.map { CostShare(personId: $0) }
    return try await client.call(
      SharedCostRoutes.add,
      NewSharedCost(
        text: "Dinner",
        amount: money(amount),
        date: day("2026-12-24"),
        payerId: payer,
        shares: shares
      )
    )
  }

  fileprivate func guest(_ name: String) async throws -> User.ID {
    try await client.call(SharedCostRoutes.addGuest, GuestName(name: name)).id
  }

  fileprivate func plan() async throws -> SettlementPlan? {
    try await client.call(SharedCostRoutes.plans).items.first
  }

  fileprivate func join(_ other: TestUser) async throws {
    let link = try #require(await other.client.call(MemberRoutes.invite).url)
    try await client.call(MemberRoutes.join, .init(code: String(link.split(separator: "=")[1])))
  }
}

@Suite struct LedgerTests {
  @Test func aPastCostIsSplitWithAHousemateAndAGuestWhileTheModulesAreOff() async throws {
    try await TestStack.run(
      settings: ["MAGPIE_MODULES": "football"],
      startingAt: time("2027-01-05T12:00:00Z")
    ) {
      stack in
      let (user, housemate) = try await (stack.signUp(), stack.signUp())
      try await housemate.join(user)
      let guest = try await user.guest("Visitor")
      let cost = try await user.split("100", among: [user.id, housemate.id, guest])
      #expect(cost.parts.map(\.amountText) == ["33.34", "33.33", "33.33"])
      #expect(try await user.balances() == ["33.33", "33.33"])
      #expect(try await housemate.inbox().first?.body == "You owe Test User €33.33 for it.")
      #expect(try await housemate.client.call(SharedCostRoutes.people).items.map(\.id) == [user.id])
      #expect(
        try await refusal { try await housemate.client.call(SharedCostRoutes.delete, cost.id) }?
          .status == 404
      )
      #expect(
        try await refusal { try await user.client.call(SharedCostRoutes.removeGuest, guest) }?.code
          == "open-debts"
      )

      try await user.client.call(SharedCostRoutes.delete, cost.id)
      #expect(try await user.balances() + housemate.balances() == [])
      try await user.client.call(SharedCostRoutes.removeGuest, guest)
      #expect(try await refusal { try await user.split("1", among: [guest]) }?.field == "shares")
    }
  }

  @Test func aHousemateSharesASubscriptionWithoutBeingAFriend() async throws {
    try await TestStack.runInJanuary { stack in
      let (owner, housemate) = try await (stack.signUp(), stack.signUp())
      let films = plan(from: "2027-01-05")
      #expect(
        try await refusal { try await owner.add(films, sharedWith: [housemate]) }?.field
          == "members"
      )
      try await housemate.join(owner)
      try await owner.add(films, sharedWith: [housemate])
      #expect(try await housemate.balances() == ["-9.00"])
    }
  }

  @Test func nobodyIsPutInDebtToAStranger() async throws {
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      let (one, other, stranger) = try await (
        stack.friend(of: user), stack.friend(of: user), stack.signUp()
      )
      let foreignGuest = try await one.guest("Theirs")
      for bearer in [stranger.id, foreignGuest] {
        #expect(try await refusal { try await user.split("9", among: [bearer]) }?.field == "shares")
      }
      #expect(
        try await refusal { try await user.split("9", paidBy: stranger.id, among: [user.id]) }?
          .field == "payerId"
      )
      #expect(
        try await refusal { try await user.split("9", paidBy: one.id, among: [other.id]) }?.field
          == "shares"
      )
      #expect(try await refusal { try await user.split("9", among: [user.id]) }?.field == "shares")
      for amount in ["0", "0.001", "1000000000.01"] {
        #expect(
          try await refusal { try await user.split(amount, among: [one.id]) }?.field
            == "amount.amount"
        )
      }

      try await user.split("30", among: [one.id])
      try await user.split("30", paidBy: other.id, among: [user.id])
      #expect(try await user.plan()?.repayments.count == 2)
      let simplification = Simplification(currency: .euro)
      #expect(
        try await refusal { try await user.client.call(SharedCostRoutes.simplify, simplification) }?
          .status == 409
      )
    }
  }

  @Test func simplifyingKeepsEveryTotalAndAnyoneInItCanUndoIt() async throws {
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      let (one, other) = try await (stack.signUp(), stack.signUp())
      for housemate in [one, other] { try await housemate.join(user) }
      let everyone = [user.id, one.id, other.id]
      try await user.split("90", among: everyone)
      try await one.split("60", among: everyone)
      // The user took no part in this one.
      try await one.split("500", among: [other.id])

      let plan = try #require(await user.plan())
      #expect(
        plan.openDebts == 3 && plan.repayments.map(\.amount.amountText) == ["40.00", "10.00"]
      )
      try await user.client.call(SharedCostRoutes.simplify, Simplification(currency: .euro))
      #expect(try await user.balances() == ["40.00"])
      #expect(try await other.balances() == ["-510.00", "-40.00"])
      #expect(try await user.plan()?.openDebts == 2)
      #expect(try await other.inbox().first?.title == "Test User simplified the debts")

      let transfer = try #require(
        await other.client.call(LedgerRoutes.entries, LedgerQuery()).items.first
      )
      try await other.client.call(LedgerRoutes.delete, transfer.id)
      #expect(try await user.balances() == ["10.00", "30.00"])
    }
  }

  @Test func guestsSettleAmongThemselvesAndMoveWithTheAccount() async throws {
    try await TestStack.runInJanuary { stack in
      let (user, other) = try await (stack.signUp(), stack.signUp())
      let (payer, bearer) = try await (user.guest("Payer"), user.guest("Bearer"))
      try await user.split("30", paidBy: payer, among: [user.id, payer, bearer])
      var repayment = NewRepayment(personId: payer, direction: .paid, amount: money("4"))
      repayment.guestId = bearer
      #expect(
        try await refusal { try await other.client.call(LedgerRoutes.repay, repayment) }?.status
          == 404
      )
      try await user.client.call(LedgerRoutes.repay, repayment)

      let file = try await user.client.call(AccountRoutes.export).data
      for _ in 1...2 {
        try await other.client.call(AccountRoutes.import, Upload(file, options: Empty()))
      }
      for account in [user, other] {
        let plan = try await account.plan()?.repayments.map {
          "\($0.fromName) \($0.toName) \($0.amount.amountText)"
        }
        #expect(plan == ["Test User Payer 10.00", "Bearer Payer 6.00"])
      }
      try await user.client.call(
        AccountRoutes.delete,
        AccountDeletion(currentPassword: TestUser.password)
      )
      #expect(try await stack.db.one("SELECT count(*) FROM ledger_entry") == 3)
    }
  }

  @Test func currenciesAddUpWhereThereIsARate() async throws {
    try await TestStack.runInJanuary { stack in
      try await stack.db.execute(
        """
        INSERT INTO exchange_rate (currency, per_euro, day)
        VALUES ('USD', 1.25, '2027-01-04'), ('EUR', 1, '2027-01-04')
        """
      )
      let user = try await stack.signUp()
      let friend = try await stack.friend(of: user)
      try await user.split("30", among: [friend.id])
      try await user.split("700 JPY", among: [friend.id])
      try await friend.split("10 USD", among: [user.id])
      #expect(
        try await user.client.call(LedgerRoutes.totals).items.map(\.amount) == [
          money("22"), money("700 JPY"),
        ]
      )
    }
  }

  @Test func anExFriendsDebtIsRepaidOnceHoweverManyAskAtOnce() async throws {
    try await TestStack.runInJanuary { stack in
      let user = try await stack.signUp()
      let friend = try await stack.friend(of: user)
      try await user.split("9", among: [friend.id])
      try await user.client.call(FriendRoutes.remove, friend.id)
      let tooMuch = NewRepayment(personId: user.id, direction: .paid, amount: money("9.01"))
      #expect(
        try await refusal { try await friend.client.call(LedgerRoutes.repay, tooMuch) }?.field
          == "amount.amount"
      )
      let repayment = NewRepayment(personId: user.id, direction: .paid, amount: money("9"))
      await withDiscardingTaskGroup { group in
        for _ in 1...10 {
          group.addTask { _ = try? await friend.client.call(LedgerRoutes.repay, repayment) }
        }
      }
      #expect(try await user.balances().isEmpty)
    }
  }
}
