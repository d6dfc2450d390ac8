import API
import Accounts
import Foundation
import Localization

/// A sort of notification, for which each user picks the channels.
public struct NotificationKind: Sendable {
  public let name: String
  public let title: LocalizedText
  /// It is left out while this module is switched off, or hidden by the user.
  public let feature: Feature?
  /// The seconds after which it is stale, as a goal soon is. It then skips digests, and a phone
  /// that is off misses it.
  public let lifetime: TimeInterval?

  public init(
    _ name: String,
    title: LocalizedText,
    feature: Feature? = nil,
    lifetime: TimeInterval? = nil
  ) {
    self.name = name
    self.title = title
    self.feature = feature
    self.lifetime = lifetime
  }
}

public struct NewNotification: Sendable {
  public var user: User.ID
  public var kind: NotificationKind
  public var title: LocalizedText
  public var body: LocalizedText
  /// The deep link within the app, starting with a slash.
  public var path: String
  /// The id of what it is about.
  public var subjectID: String?
  /// A user gets one notification of a kind under one key.
  public var dedupeKey: String?
  public var attachment: InboxAttachment?

  public init(
    user: User.ID,
    kind: NotificationKind,
    title: LocalizedText,
    body: LocalizedText,
    path: String,
    subjectID: String? = nil,
    dedupeKey: String? = nil
  ) {
    self.user = user
    self.kind = kind
    self.title = title
    self.body = body
    self.path = path
    self.subjectID = subjectID
    self.dedupeKey = dedupeKey
  }
}
