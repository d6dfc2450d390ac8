public enum ChannelRoutes {
  public static let list = Route<Empty, PageQuery, Page<Channel>>(
    "listChannels",
    .get,
    "/channels",
    access: .user,
    summary: "The user's channels and their health"
  )
  public static let create = Route<Empty, ChannelRequest, Channel>(
    "createChannel",
    .post,
    "/channels",
    access: .user,
    status: 201,
    summary: "Add ntfy, Telegram, Discord, a webhook or Apprise"
  )
  public static let update = Route<Channel.ID, ChannelUpdate, Channel>(
    "updateChannel",
    .patch,
    "/channels/{id}",
    access: .user,
    summary: "Change a channel"
  )
  public static let delete = Route<Channel.ID, Empty, Empty>(
    "deleteChannel",
    .delete,
    "/channels/{id}",
    access: .user,
    summary: "Remove a channel that the user added"
  )
  public static let test = Route<Channel.ID, Empty, DeliveryReport>(
    "testChannel",
    .post,
    "/channels/{id}/test",
    access: .user,
    summary: "Send a test now; the push channel's goes to all the user's devices"
  )

  static let group = RouteGroup("Channels", [list, create, update, delete, test])
}

public struct DeliveryReport: Payload, Equatable {
  public var delivered: Int
  /// Why each of the others failed.
  public var failures: [String]

  public init(delivered: Int, failures: [String]) {
    self.delivered = delivered
    self.failures = failures
  }
}
