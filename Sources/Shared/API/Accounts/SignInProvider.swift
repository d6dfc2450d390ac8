#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct SignInProvider: Payload, Identifiable {
  public var id: String
  public var name: String
  /// False when it is set up for native apps only.
  public var supportsBrowser: Bool

  public init(id: String, name: String, supportsBrowser: Bool) {
    self.id = id
    self.name = name
    self.supportsBrowser = supportsBrowser
  }
}

/// What a first sign-in needs in order to register the user.
public struct ProviderStartRequest: Payload {
  public var acceptTerms: Bool?
  public var invitation: String?

  public init(acceptTerms: Bool? = nil, invitation: String? = nil) {
    self.acceptTerms = acceptTerms
    self.invitation = invitation
  }
}

public struct ProviderStart: Payload {
  public var url: String
  /// Keep it until the browser is back; it proves that the same tab began the sign-in.
  public var verifier: String

  public init(url: String, verifier: String) {
    self.url = url
    self.verifier = verifier
  }
}

public struct ProviderCallback: Payload {
  public var code: String?
  public var state: String?
  public var error: String?
  /// Apple's JSON with the person's name, sent on the first sign-in only.
  public var user: String?

  public init(code: String? = nil, state: String? = nil, error: String? = nil, user: String? = nil)
  {
    self.code = code
    self.state = state
    self.error = error
    self.user = user
  }
}

public struct ProviderFinishRequest: Payload {
  public var code: String
  public var state: String
  public var verifier: String
  public var user: String?
  public var timeZone: String?
  public var deviceName: String?
  public var useCookie: Bool?

  public init(
    code: String,
    state: String,
    verifier: String,
    user: String? = nil,
    timeZone: String? = nil,
    deviceName: String? = nil,
    useCookie: Bool? = nil
  ) {
    self.code = code
    self.state = state
    self.verifier = verifier
    self.user = user
    self.timeZone = timeZone
    self.deviceName = deviceName
    self.useCookie = useCookie
  }
}

public struct ProviderTokenRequest: Payload {
  public var idToken: String?
  /// Facebook only, in place of an ID token.
  public var accessToken: String?
  public var nonce: String?
  public var firstName: String?
  public var lastName: String?
  public var acceptTerms: Bool?
  public var invitation: String?
  public var timeZone: String?
  public var deviceName: String?

  public init(
    idToken: String? = nil,
    accessToken: String? = nil,
    nonce: String? = nil,
    firstName: String? = nil,
    lastName: String? = nil,
    acceptTerms: Bool? = nil,
    invitation: String? = nil,
    timeZone: String? = nil,
    deviceName: String? = nil
  ) {
    self.idToken = idToken
    self.accessToken = accessToken
    self.nonce = nonce
    self.firstName = firstName
    self.lastName = lastName
    self.acceptTerms = acceptTerms
    self.invitation = invitation
    self.timeZone = timeZone
    self.deviceName = deviceName
  }
}

public struct IdentityLinkRequest: Payload {
  public var provider: String
  public var code: String
  public var state: String
  public var verifier: String

  public init(provider: String, code: String, state: String, verifier: String) {
    self.provider = provider
    self.code = code
    self.state = state
    self.verifier = verifier
  }
}

public struct LinkedIdentity: Payload, Identifiable {
  public typealias ID = Identifier<LinkedIdentity>

  public var id: ID
  public var provider: String
  public var email: String?
  public var createdAt: Date

  public init(id: ID, provider: String, email: String? = nil, createdAt: Date) {
    self.id = id
    self.provider = provider
    self.email = email
    self.createdAt = createdAt
  }
}
