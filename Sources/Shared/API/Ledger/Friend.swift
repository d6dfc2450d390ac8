#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct Friend: Payload, Identifiable, Equatable {
  public var id: User.ID
  public var name: String
  public var email: String
  public var avatarUrl: String?
  /// Someone without an account, whose `email` is empty.
  public var isGuest = false

  public init(id: User.ID, name: String, email: String, avatarUrl: String? = nil) {
    self.id = id
    self.name = name
    self.email = email
    self.avatarUrl = avatarUrl
  }
}

public struct FriendRequest: Payload, Identifiable {
  public typealias ID = Identifier<FriendRequest>

  public enum Direction: String, OpenEnum {
    case received, sent, unknown
  }

  public var id: ID
  public var direction: Direction
  /// The other side's address.
  public var email: String
  /// Nil in a sent request, which does not tell whether the address has an account.
  public var name: String?
  public var createdAt: Date

  public init(id: ID, direction: Direction, email: String, name: String? = nil, createdAt: Date) {
    self.id = id
    self.direction = direction
    self.email = email
    self.name = name
    self.createdAt = createdAt
  }
}

public struct NewFriendRequest: Payload {
  public var email: String

  public init(email: String) {
    self.email = email
  }
}

public struct FriendRequestQuery: Payload {
  public var direction: FriendRequest.Direction?

  public init(direction: FriendRequest.Direction? = nil) {
    self.direction = direction
  }
}

public enum FriendRoutes {
  public static let list = Route<Empty, Empty, Page<Friend>>(
    "listFriends",
    .get,
    "/friends",
    access: .user,
    summary: "The user's friends"
  )
  public static let remove = Route<User.ID, Empty, Empty>(
    "removeFriend",
    .delete,
    "/friends/{id}",
    access: .user,
    summary: "End a friendship and what it shares; debts stay"
  )
  public static let requests = Route<Empty, FriendRequestQuery, Page<FriendRequest>>(
    "listFriendRequests",
    .get,
    "/friend-requests",
    access: .user,
    summary: "Received and sent requests"
  )
  public static let ask = Route<Empty, NewFriendRequest, FriendRequest>(
    "askFriend",
    .post,
    "/friend-requests",
    access: .user,
    status: 201,
    summary: "Ask someone to be a friend"
  )
  public static let accept = Route<FriendRequest.ID, Empty, Friend>(
    "acceptFriendRequest",
    .post,
    "/friend-requests/{id}/accept",
    access: .user,
    summary: "Accept a request"
  )
  public static let dismiss = Route<FriendRequest.ID, Empty, Empty>(
    "dismissFriendRequest",
    .delete,
    "/friend-requests/{id}",
    access: .user,
    summary: "Reject or withdraw a request"
  )

  static let group = RouteGroup("Friends", [list, remove, requests, ask, accept, dismiss])
}
