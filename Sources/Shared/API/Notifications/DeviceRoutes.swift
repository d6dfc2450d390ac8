#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public enum DeviceRoutes {
  public static let register = Route<Empty, DeviceRegistration, PushDevice>(
    "registerDevice",
    .post,
    "/devices",
    access: .visitor,
    status: 201,
    alsoAnswers: 200,
    summary: "Register a push token, and attach it to the caller's session if there is one"
  )
  public static let list = Route<Empty, PageQuery, Page<PushDevice>>(
    "listDevices",
    .get,
    "/devices",
    access: .user,
    summary: "The devices that get the user's push notifications"
  )
  public static let remove = Route<PushDevice.ID, Empty, Empty>(
    "removeDevice",
    .delete,
    "/devices/{id}",
    access: .visitor,
    summary: "Forget a device of one's own, or one that has no user"
  )
  public static let test = Route<PushDevice.ID, Empty, DeliveryReport>(
    "testDevice",
    .post,
    "/devices/{id}/test",
    access: .user,
    summary: "Send a test to one device"
  )

  static let group = RouteGroup("Push devices", [register, list, remove, test])
}

public struct PushDevice: Payload, Identifiable {
  public typealias ID = Identifier<PushDevice>

  public enum Transport: String, OpenEnum {
    case webPush = "web-push"
    case fcm, unknown
  }

  public var id: ID
  public var transport: Transport
  public var name: String?
  public var createdAt: Date

  public init(id: ID, transport: Transport, name: String? = nil, createdAt: Date) {
    self.id = id
    self.transport = transport
    self.name = name
    self.createdAt = createdAt
  }
}

/// Takes one of `webPush` and `fcmToken`.
public struct DeviceRegistration: Payload {
  public var webPush: WebPushSubscription?
  public var fcmToken: String?
  public var name: String?
  /// For broadcasts while nobody is signed in.
  public var language: Language?

  public init(
    webPush: WebPushSubscription? = nil,
    fcmToken: String? = nil,
    name: String? = nil,
    language: Language? = nil
  ) {
    self.webPush = webPush
    self.fcmToken = fcmToken
    self.name = name
    self.language = language
  }
}

/// A browser's `PushSubscription.toJSON()`.
public struct WebPushSubscription: Payload {
  public struct Keys: Payload {
    public var p256dh: String
    public var auth: String

    public init(p256dh: String, auth: String) {
      self.p256dh = p256dh
      self.auth = auth
    }
  }

  public var endpoint: String
  public var keys: Keys

  public init(endpoint: String, keys: Keys) {
    self.endpoint = endpoint
    self.keys = keys
  }
}
