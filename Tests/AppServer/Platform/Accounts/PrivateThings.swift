import API
import MagpieClient
import TestStack
import TestSupport

/// One of each thing that belongs to a user, for the walk of the route table.
enum PrivateThings {
  /// Collections whose path parameter names nothing that one user owns.
  static let sharedCollections: Set<String> = []

  /// By route name, where `{}` would not be accepted.
  static let bodies = ["markNotification": #"{"read": true}"#]

  /// Lends a Magpie, an owner, and the ids of the owner's things by the path that comes before the id.
  static func run(_ test: (TestStack, TestUser, [String: String]) async throws -> Void) async throws {
    let (provider, receiver) = try await (ProviderStandIn("google"), StandIn { _ in .json("{}") })
    try await TestStack.run(settings: provider.settings) { stack in
      let owner = try await stack.signUpAdmin()
      let client = owner.client
      let sameAddress = try provider.idToken(["sub": "1", "email": .string(owner.email), "email_verified": true])
      try await client.call(ProviderRoutes.exchange, "google", ProviderTokenRequest(idToken: sameAddress))
      try await stack.notify(owner)
      let ids: [String: any CustomStringConvertible] = try await [
        "/me/sessions": required(client.call(AccountRoutes.sessions, PageQuery()).items.first { !$0.isCurrent }).id,
        "/me/tokens": client.call(AccountRoutes.createToken, PersonalTokenRequest(name: "Script")).id,
        "/me/identities": required(client.call(ProviderRoutes.identities, PageQuery()).items.first).id,
        "/notifications": required(owner.inbox().first).id,
        "/channels": owner.addChannel(.webhook, ChannelTarget(url: receiver.url)).id,
        "/devices": client.call(DeviceRoutes.register, Browser(service: receiver.url).registration).id,
      ]
      try await test(stack, owner, ids.mapValues(\.description))
    }
  }
}
