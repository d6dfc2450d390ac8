import API
import Foundation
import MagpieClient
import Money
import TestStack

@testable import Subscriptions

// swift-format-ignore: NeverForceUnwrap
func day(_ text: String) -> Day { Day(text)! }
// swift-format-ignore: NeverForceUnwrap
func money(_ text: String) -> Money { Money(text.contains(" ") ? text : text + " EUR")! }
// swift-format-ignore: NeverForceUnwrap
func time(_ text: String) -> Date { Date(rfc3339: text)! }

func plan(
  _ name: String = "Films",
  _ cost: String = "18",
  from start: String = "2027-01-10",
  _ change: (inout NewSubscription) -> Void = { _ in }
) -> NewSubscription {
  var new = NewSubscription(name: name, cost: money(cost), period: .monthly, startDate: day(start))
  change(&new)
  return new
}

extension TestStack {
  static func runInJanuary(_ test: (TestStack) async throws -> Void) async throws {
    try await run(startingAt: time("2027-01-05T12:00:00Z"), test)
  }

  func friend(of user: TestUser) async throws -> TestUser {
    let friend = try await signUp()
    let request = try await user.client.call(
      FriendRoutes.ask,
      NewFriendRequest(email: friend.email)
    )
    try await friend.client.call(FriendRoutes.accept, request.id)
    return friend
  }

  func move(to instant: String) async throws {
    clock.set(to: time(instant))
    try await settle()
  }
}

extension TestUser {
  @discardableResult
  func add(_ new: NewSubscription, sharedWith members: [TestUser] = []) async throws -> Subscription
  {
    var new = new
    new.members = new.members ?? members.map { SubscriptionShare(userId: $0.id) }
    return try await client.call(SubscriptionRoutes.create, new)
  }

  func subscriptions(_ scope: SubscriptionQuery.Scope? = nil) async throws -> [Subscription] {
    try await client.call(SubscriptionRoutes.list, SubscriptionQuery(scope: scope, sort: .name))
      .items
  }

  func balances() async throws -> [String] {
    try await client.call(LedgerRoutes.balances).items.map(\.amount.amountText)
  }
}
