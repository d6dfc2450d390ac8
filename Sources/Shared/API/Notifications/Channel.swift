#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct Channel: Payload, Identifiable {
  public typealias ID = Identifier<Channel>

  /// Every account has one each of the first three, and adds the others.
  public enum Kind: String, OpenEnum {
    case inbox, push, email, ntfy, telegram, discord, webhook, apprise, unknown
  }

  public var id: ID
  public var kind: Kind
  public var name: String?
  /// A hint of where it leads. The target itself is never given back.
  public var summary: String?
  public var enabled: Bool
  /// Collects the day's notifications into one message.
  public var digest: Bool
  public var lastDeliveredAt: Date?
  /// Why the latest attempt failed; nil once one succeeds.
  public var failure: String?
  public var failedAt: Date?
  /// A webhook's key, given once, when its target is set.
  public var signingSecret: String?
  public var createdAt: Date

  public init(
    id: ID,
    kind: Kind,
    name: String? = nil,
    summary: String? = nil,
    enabled: Bool,
    digest: Bool,
    lastDeliveredAt: Date? = nil,
    failure: String? = nil,
    failedAt: Date? = nil,
    signingSecret: String? = nil,
    createdAt: Date
  ) {
    self.id = id
    self.kind = kind
    self.name = name
    self.summary = summary
    self.enabled = enabled
    self.digest = digest
    self.lastDeliveredAt = lastDeliveredAt
    self.failure = failure
    self.failedAt = failedAt
    self.signingSecret = signingSecret
    self.createdAt = createdAt
  }
}

public struct ChannelTarget: Payload, Equatable {
  /// ntfy's topic, Discord's webhook, Apprise's `/notify` address, or any webhook.
  public var url: String?
  /// Telegram's bot token, ntfy's optional access token, or a webhook's signing secret if Magpie is
  /// not to make one.
  public var token: String?
  /// Telegram.
  public var chatId: String?
  /// Apprise: notify only the services with this tag.
  public var tag: String?
  /// Apprise without a stored configuration: its URLs, separated by commas.
  public var services: String?

  public init(
    url: String? = nil,
    token: String? = nil,
    chatId: String? = nil,
    tag: String? = nil,
    services: String? = nil
  ) {
    self.url = url
    self.token = token
    self.chatId = chatId
    self.tag = tag
    self.services = services
  }
}

public struct ChannelRequest: Payload {
  public var kind: Channel.Kind
  public var name: String?
  public var target: ChannelTarget
  public var digest: Bool?

  public init(kind: Channel.Kind, name: String? = nil, target: ChannelTarget, digest: Bool? = nil) {
    self.kind = kind
    self.name = name
    self.target = target
    self.digest = digest
  }
}

public struct ChannelUpdate: Payload {
  public var name: String?
  /// Replaces the whole target.
  public var target: ChannelTarget?
  public var enabled: Bool?
  public var digest: Bool?

  public init(
    name: String? = nil,
    target: ChannelTarget? = nil,
    enabled: Bool? = nil,
    digest: Bool? = nil
  ) {
    self.name = name
    self.target = target
    self.enabled = enabled
    self.digest = digest
  }
}
