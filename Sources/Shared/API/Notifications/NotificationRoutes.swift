public enum NotificationRoutes {
  public static let list = Route<Empty, InboxQuery, Page<InboxItem>>(
    "listNotifications",
    .get,
    "/notifications",
    access: .user,
    summary: "The inbox, newest first"
  )
  public static let summary = Route<Empty, Empty, InboxSummary>(
    "getInboxSummary",
    .get,
    "/notifications/summary",
    access: .user,
    summary: "How many are unread"
  )
  public static let events = Route<Empty, Empty, EventStream>(
    "streamNotifications",
    .get,
    "/notifications/events",
    access: .user,
    summary: "An `inbox` event whenever the inbox changes"
  )
  public static let mark = Route<InboxItem.ID, InboxItemUpdate, InboxItem>(
    "markNotification",
    .patch,
    "/notifications/{id}",
    access: .user,
    summary: "Mark one read or unread"
  )
  public static let markAllRead = Route<Empty, Empty, Empty>(
    "markAllNotificationsRead",
    .post,
    "/notifications/read",
    access: .user,
    summary: "Mark all read"
  )
  public static let delete = Route<InboxItem.ID, Empty, Empty>(
    "deleteNotification",
    .delete,
    "/notifications/{id}",
    access: .user,
    summary: "Remove one from the inbox"
  )
  public static let preferences = Route<Empty, Empty, NotificationPreferences>(
    "getNotificationPreferences",
    .get,
    "/notifications/preferences",
    access: .user,
    summary: "The channels of each kind, quiet hours and the digest's time"
  )
  public static let updatePreferences = Route<
    Empty, NotificationPreferencesUpdate, NotificationPreferences
  >(
    "updateNotificationPreferences",
    .patch,
    "/notifications/preferences",
    access: .user,
    summary: "Change them"
  )
  public static let broadcast = Route<Empty, BroadcastRequest, Broadcast>(
    "broadcast",
    .post,
    "/admin/broadcasts",
    access: .admin,
    status: 201,
    summary: "Notify every user and every device"
  )
  public static let feed = Route<Empty, Empty, InboxFeed>(
    "getInboxFeed",
    .get,
    "/notifications/feed",
    access: .user,
    summary: "The Atom feed's address, if there is one"
  )
  public static let renewFeed = Route<Empty, Empty, InboxFeed>(
    "renewInboxFeed",
    .post,
    "/notifications/feed",
    access: .user,
    summary: "Make a new address; the old one stops working"
  )
  public static let revokeFeed = Route<Empty, Empty, Empty>(
    "revokeInboxFeed",
    .delete,
    "/notifications/feed",
    access: .user,
    summary: "Switch the feed off"
  )
  public static let atom = Route<String, Empty, Download>(
    "getInboxAtom",
    .get,
    "/inboxes/{token}/feed.atom",
    access: .anyone,
    summary: "The newest notifications as Atom; the address is the secret"
  )

  static let group = RouteGroup(
    "Notifications",
    [
      list, summary, events, preferences, updatePreferences, markAllRead, feed, renewFeed,
      revokeFeed, atom, mark,
      delete, broadcast,
    ]
  )
}
