import API
import Crypto
import Foundation
import HTTPClient
import Localization
import Mail
import Media
import Runtime
import Service

/// Makes one attempt at carrying one message to one destination.
struct MessageSender: Sendable {
  static let unverifiedAddress = LocalizedText("Verify your e-mail address first.")

  let vapid: VAPIDKey
  let firebase: FirebaseSender?
  private let context: Context
  private let media: Media
  private let mailer: Mailer?
  private let addresses: ServiceAddresses
  let pushContact: PushContact

  init(context: Context, settings: NotificationSettings, media: Media, mailer: Mailer?) {
    self.context = context
    self.media = media
    self.mailer = mailer
    addresses = settings.addresses
    pushContact = PushContact(
      chosen: settings.pushContact,
      others: [mailer.map { "mailto:\($0.sender)" }, context.settings.publicURL].compactMap(\.self)
    )
    vapid = VAPIDKey(context: context)
    firebase = settings.firebaseCredentials.map {
      FirebaseSender(credentials: $0, address: settings.firebaseURL, http: context.http)
    }
  }

  /// Throws only when the server is stopping, which is no failure of the destination.
  func carry(
    _ message: OutgoingMessage,
    to destination: Destination
  ) async throws -> DeliveryOutcome {
    do {
      return try await attempt(message, to: destination)
    } catch {
      try Task.checkCancellation()
      return DeliveryOutcome(error)
    }
  }

  private func attempt(
    _ message: OutgoingMessage,
    to destination: Destination
  ) async throws -> DeliveryOutcome {
    let sealed = destination.sealedTarget ?? Data()
    let now = context.clock.now
    switch destination.key.lane {
    case .email:
      guard let mailer else { return .rejected(LocalizedText("This Magpie sends no mail.")) }
      guard let address = destination.verifiedEmail else {
        return .rejected(Self.unverifiedAddress)
      }
      var mail = MailMessage(
        to: address,
        subject: message.title,
        text: "\(message.body)\n\n\(message.linkLines)\n",
        id: message.id
      )
      mail.picture = try await pictureFile(of: message)
      try await mailer.send(mail)
      return .delivered
    case .webPush:
      let subscription = try required(
        context.secrets.open(sealed, as: DeviceRegistration.self).webPush
      )
      let sender = WebPushSender(key: try await vapid.privateKey(), contact: pushContact.address)
      return try await WebPushSender.outcome(
        of: context.http.send(sender.request(for: message, to: subscription, now: now))
      )
    case .fcm:
      guard let firebase else {
        return .rejected(LocalizedText("MAGPIE_FCM_CREDENTIALS is no longer set."))
      }
      let token = try required(context.secrets.open(sealed, as: DeviceRegistration.self).fcmToken)
      return try await firebase.send(message, toToken: token, now: now)
    case .ntfy, .telegram, .discord, .webhook, .apprise:
      let type = try required(Channel.Kind(rawValue: destination.key.lane.rawValue)?.service)
      let service = try type.init(context.secrets.open(sealed, as: ChannelTarget.self))
      return try await service.outcome(of: post(message, to: service, now: now))
    }
  }

  private func post(
    _ message: OutgoingMessage,
    to service: any ServiceChannel,
    now: Date
  ) async throws -> HTTPResponse {
    if service.takesFiles, let file = try await pictureFile(of: message) {
      var illustrated = message
      illustrated.pictureFile = file
      let response = try await context.http.send(
        service.request(for: illustrated, addresses: addresses, now: now)
      )
      // A server that has attachments switched off refuses the whole message, which matters more
      // than its picture.
      guard [400, 413].contains(response.status) else { return response }
    }
    return try await context.http.send(
      service.request(for: message, addresses: addresses, now: now)
    )
  }

  private func pictureFile(of message: OutgoingMessage) async throws -> Data? {
    guard let name = message.attachment?.picture?.split(separator: "/").last,
      let id = Picture.ID(String(name))
    else { return nil }
    return try await media.bytes(of: id, in: context.db)
  }
}
