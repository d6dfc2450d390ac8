/// What this Magpie offers, for a client to know before anyone signs in.
public struct Capabilities: Payload {
  public var registration: RegistrationMode
  public var visitors: VisitorAccess
  /// Without mail there is no verification, and only an administrator can reset a password.
  public var sendsMail: Bool
  public var minimumPasswordLength: Int
  public var termsUrl: String?
  public var providers: [SignInProvider]
  public var channels: [Channel.Kind]
  public var pushTransports: [PushDevice.Transport]
  /// The `applicationServerKey` for a browser's push subscription.
  public var vapidPublicKey: String
  /// Those that a profile may choose. Nil from a release that spoke only English and Italian.
  public var languages: [Language]?

  public init(
    registration: RegistrationMode,
    visitors: VisitorAccess,
    sendsMail: Bool,
    minimumPasswordLength: Int,
    termsUrl: String? = nil,
    providers: [SignInProvider],
    channels: [Channel.Kind],
    pushTransports: [PushDevice.Transport],
    vapidPublicKey: String,
    languages: [Language]? = nil
  ) {
    self.registration = registration
    self.visitors = visitors
    self.sendsMail = sendsMail
    self.minimumPasswordLength = minimumPasswordLength
    self.termsUrl = termsUrl
    self.providers = providers
    self.channels = channels
    self.pushTransports = pushTransports
    self.vapidPublicKey = vapidPublicKey
    self.languages = languages
  }
}

public enum RegistrationMode: String, OpenEnum {
  case open, invitation, closed, unknown
}

/// What someone without an account may do. Adding includes browsing.
public enum VisitorAccess: String, OpenEnum {
  case add, browse, off, unknown
}
