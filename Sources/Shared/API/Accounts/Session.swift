import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct Registration: Payload {
  public var firstName: String
  public var lastName: String
  public var email: String
  public var password: String
  public var acceptTerms: Bool
  /// The token of an invitation.
  public var invitation: String?
  /// The token of the set-up link, which makes this account the administrator.
  public var setupToken: String?
  public var language: Language?
  public var region: Region?
  public var timeZone: String?
  public var homeCurrency: Currency?
  public var deviceName: String?
  /// For browsers: the refresh token comes as an HttpOnly cookie, and not in the reply.
  public var useCookie: Bool?

  public init(
    firstName: String,
    lastName: String,
    email: String,
    password: String,
    acceptTerms: Bool,
    invitation: String? = nil,
    setupToken: String? = nil,
    language: Language? = nil,
    timeZone: String? = nil,
    homeCurrency: Currency? = nil,
    deviceName: String? = nil,
    useCookie: Bool? = nil
  ) {
    self.firstName = firstName
    self.lastName = lastName
    self.email = email
    self.password = password
    self.acceptTerms = acceptTerms
    self.invitation = invitation
    self.setupToken = setupToken
    self.language = language
    self.timeZone = timeZone
    self.homeCurrency = homeCurrency
    self.deviceName = deviceName
    self.useCookie = useCookie
  }
}

public struct Login: Payload {
  public var email: String
  public var password: String
  public var deviceName: String?
  public var useCookie: Bool?

  public init(email: String, password: String, deviceName: String? = nil, useCookie: Bool? = nil) {
    self.email = email
    self.password = password
    self.deviceName = deviceName
    self.useCookie = useCookie
  }
}

public struct RefreshRequest: Payload {
  /// Left out by a browser, whose cookie is used and renewed.
  public var refreshToken: String?

  public init(refreshToken: String? = nil) {
    self.refreshToken = refreshToken
  }
}

public struct Session: Payload {
  public var accessToken: String
  /// Nil when it travels in the cookie.
  public var refreshToken: String?
  /// When the access token stops working.
  public var expiresAt: Date
  public var user: User

  public init(accessToken: String, refreshToken: String? = nil, expiresAt: Date, user: User) {
    self.accessToken = accessToken
    self.refreshToken = refreshToken
    self.expiresAt = expiresAt
    self.user = user
  }
}

public struct SignedInDevice: Payload, Identifiable {
  public typealias ID = Identifier<SignedInDevice>

  public var id: ID
  public var name: String
  public var address: String
  public var createdAt: Date
  public var lastSeenAt: Date
  public var isCurrent: Bool

  public init(
    id: ID,
    name: String,
    address: String,
    createdAt: Date,
    lastSeenAt: Date,
    isCurrent: Bool
  ) {
    self.id = id
    self.name = name
    self.address = address
    self.createdAt = createdAt
    self.lastSeenAt = lastSeenAt
    self.isCurrent = isCurrent
  }
}
