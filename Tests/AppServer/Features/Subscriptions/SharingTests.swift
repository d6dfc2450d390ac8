import API
import Foundation
import MagpieClient
import Money
import TestStack
import Testing

@testable import Subscriptions

@Suite struct SharingTests {
  @Test func aRequestDoesNotTellWhoHasAnAccount() async throws {
    try await TestStack.runInJanuary { stack in
      let (user, other) = try await (stack.signUp(), stack.signUp())
      for email in [other.email.uppercased(), "later@example.com"] {
        #expect(
          try await user.client.call(FriendRoutes.ask, NewFriendRequest(email: email)).name == nil
        )
      }
      #expect(try await other.inbox().map(\.kind) == ["friend-request"])
      let received = try await other.client.call(
        FriendRoutes.requests,
        FriendRequestQuery(direction: .received)
      ).items
      #expect(received.map(\.email) == [user.email])
      try await other.client.call(FriendRoutes.dismiss, #require(received.first).id)

      let later = try await stack.signUp(email: "later@example.com")
      let waiting = try await later.client.call(FriendRoutes.requests, FriendRequestQuery()).items
      try await later.client.call(FriendRoutes.accept, #require(waiting.first).id)
      #expect(try await user.client.call(FriendRoutes.list).items.map(\.email) == [later.email])
      #expect(try await user.client.call(FriendRoutes.requests, FriendRequestQuery()).items.isEmpty)
    }
  }

  @Test func aMemberSeesTheShareButNotTheCard() async throws {
    try await TestStack.runInJanuary { stack in
      let owner = try await stack.signUp()
      let member = try await stack.friend(of: owner)
      let id = try await owner.add(
        plan { $0.cardDigits = "1234" },
        sharedWith: [member, stack.friend(of: owner)]
      ).id
      let seen = try #require(await member.subscriptions(.shared).first)
      #expect(seen.cost == money("18") && seen.share == money("6") && seen.cardDigits == nil)
      #expect(try await member.subscriptions(.mine).isEmpty)
      #expect(
        try await refusal {
          try await member.client.call(
            SubscriptionRoutes.update,
            id,
            SubscriptionUpdate(members: [])
          )
        }?.status == 403
      )
      #expect(
        try await refusal { try await member.client.call(SubscriptionRoutes.delete, id) }?.status
          == 403
      )

      try await member.client.call(
        SubscriptionMessageRoutes.post,
        id,
        NewSubscriptionMessage(text: "Paid")
      )
      #expect(
        try await owner.client.call(SubscriptionMessageRoutes.list, id).items.map(\.author?.email)
          == [member.email]
      )
      #expect(try await owner.inbox().first?.body == "Paid")
    }
  }

  @Test(arguments: ["leave", "remove", "unfriend", "delete"])
  func pastDebtsStayAndNoNewOnesCome(parting: String) async throws {
    try await TestStack.runInJanuary { stack in
      let owner = try await stack.signUp()
      let member = try await stack.friend(of: owner)
      let id = try await owner.add(
        plan(from: "2026-01-10") { $0.paymentLink = "pay.example/me" },
        sharedWith: [member]
      )
      .id
      stack.clock.set(to: time("2027-02-11T12:00:00Z"))
      switch parting {
      case "leave": try await member.client.call(SubscriptionRoutes.leave, id)
      case "remove":
        try await owner.client.call(SubscriptionRoutes.update, id, SubscriptionUpdate(members: []))
      case "unfriend": try await member.client.call(FriendRoutes.remove, owner.id)
      default: try await owner.client.call(SubscriptionRoutes.delete, id)
      }
      try await stack.move(to: "2027-03-11T12:00:00Z")
      #expect(try await member.subscriptions().isEmpty)
      #expect(try await (owner.balances(), member.balances()) == (["18.00"], ["-18.00"]))
      #expect(
        try await member.client.call(LedgerRoutes.balances).items.first?.paymentLink
          == "https://pay.example/me"
      )
      try await member.client.call(
        LedgerRoutes.repay,
        NewRepayment(personId: owner.id, direction: .paid, amount: money("18"))
      )
      #expect(try await owner.balances().isEmpty)
    }
  }

  @Test func onlyTheOwnerWaivesACharge() async throws {
    try await TestStack.runInJanuary { stack in
      let owner = try await stack.signUp()
      let member = try await stack.friend(of: owner)
      let id = try await owner.add(
        plan(from: "2027-01-05") { $0.members = [SubscriptionShare(userId: member.id, shares: 2)] }
      ).id
      let raised = try await owner.client.call(
        SubscriptionRoutes.update,
        id,
        SubscriptionUpdate(cost: money("30"))
      )
      #expect(raised.lifetimeCost == [money("18")])
      try await stack.move(to: "2027-02-05T12:00:00Z")
      let entries = try await member.client.items(LedgerRoutes.entries, LedgerQuery(), pageSize: 1)
        .all()
      #expect(entries.map(\.amount.amountText) == ["-20.00", "-12.00"])
      #expect(
        try await refusal { try await member.client.call(LedgerRoutes.delete, entries[0].id) }?
          .status == 403
      )
      try await owner.client.call(LedgerRoutes.delete, entries[0].id)
      #expect(try await member.balances() == ["-12.00"])
    }
  }

  @Test func aDeletedAccountLeavesItsDebtWithoutAName() async throws {
    try await TestStack.runInJanuary { stack in
      let owner = try await stack.signUp()
      let member = try await stack.friend(of: owner)
      try await owner.add(plan(from: "2027-01-05"), sharedWith: [member])
      try await member.client.call(
        AccountRoutes.delete,
        AccountDeletion(currentPassword: TestUser.password)
      )
      let balance = try #require(await owner.client.call(LedgerRoutes.balances).items.first)
      #expect(balance.person == nil && balance.amount == money("9"))
      #expect(try await owner.subscriptions().map(\.share) == [money("18")])
    }
  }
}
