#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct SubscriptionMessage: Payload, Identifiable {
  public typealias ID = Identifier<SubscriptionMessage>

  public var id: ID
  /// Nil once the account is deleted.
  public var author: Friend?
  public var text: String
  public var createdAt: Date

  public init(id: ID, author: Friend? = nil, text: String, createdAt: Date) {
    self.id = id
    self.author = author
    self.text = text
    self.createdAt = createdAt
  }
}

public struct NewSubscriptionMessage: Payload {
  public var text: String

  public init(text: String) {
    self.text = text
  }
}

public enum SubscriptionMessageRoutes {
  public static let list = Route<Subscription.ID, Empty, Page<SubscriptionMessage>>(
    "listSubscriptionMessages",
    .get,
    "/subscriptions/{id}/messages",
    access: .user,
    summary: "The members' thread, newest first"
  )
  public static let post = Route<Subscription.ID, NewSubscriptionMessage, SubscriptionMessage>(
    "postSubscriptionMessage",
    .post,
    "/subscriptions/{id}/messages",
    access: .user,
    status: 201,
    summary: "Write to the members"
  )
  public static let delete = Route<SubscriptionMessage.ID, Empty, Empty>(
    "deleteSubscriptionMessage",
    .delete,
    "/subscription-messages/{id}",
    access: .user,
    summary: "Delete a message, as its author or the owner"
  )

  static let group = RouteGroup(
    "Subscription messages",
    feature: .subscriptions,
    [list, post, delete]
  )
}
