import Money

public struct NotificationPreferences: Payload {
  public var kinds: [KindPreference]
  public var quietHours: QuietHours?
  /// When the channels that are set to `digest` get theirs.
  public var digestTime: TimeOfDay

  public init(kinds: [KindPreference], quietHours: QuietHours? = nil, digestTime: TimeOfDay) {
    self.kinds = kinds
    self.quietHours = quietHours
    self.digestTime = digestTime
  }
}

public struct KindPreference: Payload {
  public var kind: String
  /// In the user's language.
  public var title: String
  public var feature: Feature?
  public var channels: [Channel.ID]

  public init(kind: String, title: String, feature: Feature? = nil, channels: [Channel.ID]) {
    self.kind = kind
    self.title = title
    self.feature = feature
    self.channels = channels
  }
}

public struct NotificationPreferencesUpdate: Payload {
  /// For each kind named, all the channels that it goes to.
  public var channels: [String: [Channel.ID]]?
  public var quietHours: Nullable<QuietHours>?
  public var digestTime: TimeOfDay?

  public init(
    channels: [String: [Channel.ID]]? = nil,
    quietHours: Nullable<QuietHours>? = nil,
    digestTime: TimeOfDay? = nil
  ) {
    self.channels = channels
    self.quietHours = quietHours
    self.digestTime = digestTime
  }
}

/// From `start` until `end`, across midnight if need be.
public struct QuietHours: Payload, Equatable {
  public var start: TimeOfDay
  public var end: TimeOfDay

  public init(start: TimeOfDay, end: TimeOfDay) {
    self.start = start
    self.end = end
  }
}
