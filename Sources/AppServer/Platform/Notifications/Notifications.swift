import API
import Accounts
import Crypto
import Database
import Foundation
import Jobs
import Mail
import Media
import Runtime
import Service
import Settings

/// Puts the notification services together. Other modules need only `outbox`.
public struct Notifications: Sendable {
  public static let settings = NotificationSettings.help
  private static let retention = TimeInterval.days(400)

  public let outbox: Outbox
  private let sender: MessageSender

  public init(
    context: Context,
    registry: Registry,
    throttle: Throttle,
    media: Media,
    mailer: Mailer?
  ) throws {
    outbox = Outbox(context: context, sendsMail: mailer != nil)
    sender = try MessageSender(
      context: context,
      settings: NotificationSettings(context.environment),
      media: media,
      mailer: mailer
    )
    let channels = Channels(context: context, sendsMail: mailer != nil)
    let preferences = Preferences(context: context, outbox: outbox, channels: channels)
    let health = DestinationHealth(context: context)

    Inbox(context: context).addRoutes(to: registry.routes)
    AtomFeed(context: context).addRoutes(to: registry.routes)
    channels.addRoutes(to: registry.routes)
    preferences.addRoutes(to: registry.routes)
    PushDevices(context: context, throttle: throttle, transports: pushTransports).addRoutes(
      to: registry.routes
    )
    TestNotifications(context: context, sender: sender, health: health, throttle: throttle)
      .addRoutes(to: registry.routes)
    Broadcasts(context: context, outbox: outbox).addRoutes(to: registry.routes)
    DeliveryRun(context: context, outbox: outbox, sender: sender, health: health).register(
      in: registry.jobs
    )
    registry.personalData.add(
      NotificationData(context: context, channels: channels, preferences: preferences)
    )
    // Without HTTPS no browser subscribes.
    if context.settings.publicURL.hasPrefix("https:") {
      registry.healthChecks.add(sender.pushContact.healthCheck)
    }
    registry.startUp.add { [sender] in
      do { _ = try await sender.vapid.privateKey() } catch is CryptoError {
        context.log.error(UnreadableSecrets.advice)
      }
    }
    registry.adminCommands.add(
      Command(
        "forget-secrets",
        summary:
          "after losing the secret key: remove the channels, devices and push key that it encrypted"
      ) { _ in
        Console.output(
          """
          Removed \(try await UnreadableSecrets(context: context).remove()) secrets that this key \
          cannot open.
          """
        )
      }
    )
    registry.clockRepairs.add { now in
      try await context.db.execute(
        "UPDATE notification SET created_at = \(now) WHERE created_at > \(now)"
      )
      try await context.db.execute("UPDATE delivery SET retry_at = \(now) WHERE retry_at > \(now)")
    }
    registry.jobs.every(.days(1), "prune-notifications") {
      try await context.db.execute(
        "DELETE FROM notification WHERE created_at < \(context.clock.now - Self.retention)"
      )
    }
  }

  public var channelKinds: [Channel.Kind] {
    Channel.Kind.knownCases.filter { $0 != .email || outbox.sendsMail }
  }
  public var pushTransports: [PushDevice.Transport] {
    sender.firebase == nil ? [.webPush] : [.webPush, .fcm]
  }

  public func vapidPublicKey() async throws -> String {
    try await sender.vapid.publicKey()
  }
}
