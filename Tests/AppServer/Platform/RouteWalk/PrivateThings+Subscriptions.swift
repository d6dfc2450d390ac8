import API
import Foundation
import MagpieClient
import Money
import TestStack

extension PrivateThings {
  static let subscriptions = PrivateThings(
    bodies: [
      "postSubscriptionMessage": #"{"text": "Hello"}"#, "renameGuest": #"{"name": "Caller"}"#,
    ],
    conflicting: ["leaveSubscription", "acceptFriendRequest"]
  ) { stack, owner in
    let (client, friend, cost) = (
      owner.client, try await stack.signUp(), try required(Money("5 EUR"))
    )
    let request = try await client.call(FriendRoutes.ask, NewFriendRequest(email: friend.email))
    try await friend.client.call(FriendRoutes.accept, request.id)
    let new = NewSubscription(
      name: "Gym",
      cost: cost,
      period: SubscriptionPeriod(every: 1, unit: .month),
      startDate: Day(stack.clock.now, in: .gmt)
    )
    // The walk deletes this one, which would take a message on it along.
    let doomed = try await client.call(SubscriptionRoutes.create, new).id
    let discussed = try await client.call(SubscriptionRoutes.create, new).id
    return try await [
      "/subscriptions": doomed, "/friends": friend.id,
      "/subscription-messages": client.call(
        SubscriptionMessageRoutes.post,
        discussed,
        NewSubscriptionMessage(text: "Hi")
      ).id,
      "/subscription-categories": client.call(
        SubscriptionCategoryRoutes.create,
        NewSubscriptionCategory(name: "Sport")
      )
      .id,
      "/friend-requests": client.call(
        FriendRoutes.ask,
        NewFriendRequest(email: "nobody@example.com")
      ).id,
      "/ledger/guests": client.call(SharedCostRoutes.addGuest, GuestName(name: "Visitor")).id,
      "/ledger/costs": client.call(
        SharedCostRoutes.add,
        NewSharedCost(text: "Pizza", amount: cost, shares: [CostShare(personId: friend.id)])
      ).id,
      "/ledger/entries": client.call(
        LedgerRoutes.repay,
        NewRepayment(personId: friend.id, direction: .paid, amount: cost)
      ).id,
    ]
  }
}
