import API
import MagpieClient
import TestStack
import TestSupport

/// One of each thing that belongs to a user, for the walk of the route table.
struct PrivateThings: Sendable {
  private static let modules: [PrivateThings] = [
    .prices, .subscriptions, .pantry, .comics, .football,
  ]

  /// Collections whose path parameter names nothing that one user owns.
  var shared: Set<String> = []
  /// By route name, where `{}` would not be accepted.
  var bodies: [String: String] = [:]
  /// Routes that find the owner's thing, and then answer 409 or 422 because of its state, or 404
  /// for a part of it.
  var conflicting: Set<String> = []
  /// Makes the things, and gives their ids by the path that comes before the id.
  let make: @Sendable (TestStack, TestUser) async throws -> [String: any CustomStringConvertible]

  static let sharedCollections = Set(modules.flatMap(\.shared)).union(["/imports/kinds"])
  static let conflictingRoutes = Set(modules.flatMap(\.conflicting)).union(["removeMember"])
  static let allBodies = modules.reduce(["markNotification": #"{"read": true}"#]) {
    $0.merging($1.bodies) { $1 }
  }

  /// Lends a Magpie, an owner, and the ids of the owner's things by the path that comes before the
  /// id.
  static func run(_ test: (TestStack, TestUser, [String: String]) async throws -> Void) async throws
  {
    let (provider, receiver) = try await (ProviderStandIn("google"), StandIn { _ in .json("{}") })
    try await TestStack.run(settings: provider.settings) { stack in
      let owner = try await stack.signUpAdmin()
      let client = owner.client
      let sameAddress = try provider.idToken([
        "sub": "1", "email": .string(owner.email), "email_verified": true,
      ])
      try await client.call(
        ProviderRoutes.exchange,
        "google",
        ProviderTokenRequest(idToken: sameAddress)
      )
      try await stack.notify(owner)
      var ids: [String: any CustomStringConvertible] = try await [
        "/me/sessions": required(
          client.call(AccountRoutes.sessions, PageQuery()).items.first { !$0.isCurrent }
        ).id,
        "/me/tokens": client.call(AccountRoutes.createToken, PersonalTokenRequest(name: "Script"))
          .id,
        "/me/identities": required(client.call(ProviderRoutes.identities, PageQuery()).items.first)
          .id,
        "/household/invitations": client.call(MemberRoutes.invite).id,
        "/household/members": owner.id,
        "/notifications": required(owner.inbox().first).id,
        "/channels": owner.addChannel(.webhook, ChannelTarget(url: receiver.url)).id,
        "/devices": client.call(DeviceRoutes.register, Browser(service: receiver.url).registration)
          .id,
      ]
      for module in modules { ids.merge(try await module.make(stack, owner)) { $1 } }
      try await test(stack, owner, ids.mapValues(\.description))
    }
  }
}
