import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// An account, as its owner and administrators see it.
public struct User: Payload, Identifiable {
  public typealias ID = Identifier<User>

  public var id: ID
  public var email: String
  public var emailVerified: Bool
  public var firstName: String
  public var lastName: String
  public var username: String
  public var avatarUrl: String?
  public var language: Language
  /// Decides how numbers and days are written. Without one, they follow the language.
  public var region: Region?
  /// An IANA name, such as `Europe/Rome`.
  public var timeZone: String
  public var homeCurrency: Currency
  public var isAdmin: Bool
  public var isDisabled: Bool
  /// False for an account that has only ever signed in through a provider.
  public var hasPassword: Bool
  public var createdAt: Date
  /// The modules that the user does without. They send no notifications, and keep their data.
  public var hiddenModules: [Feature] = []
  /// Nil until the user has chosen.
  public var startPage: StartPage?

  public init(
    id: ID,
    email: String,
    emailVerified: Bool,
    firstName: String,
    lastName: String,
    username: String,
    avatarUrl: String? = nil,
    language: Language,
    timeZone: String,
    homeCurrency: Currency,
    isAdmin: Bool,
    isDisabled: Bool,
    hasPassword: Bool,
    createdAt: Date
  ) {
    self.id = id
    self.email = email
    self.emailVerified = emailVerified
    self.firstName = firstName
    self.lastName = lastName
    self.username = username
    self.avatarUrl = avatarUrl
    self.language = language
    self.timeZone = timeZone
    self.homeCurrency = homeCurrency
    self.isAdmin = isAdmin
    self.isDisabled = isDisabled
    self.hasPassword = hasPassword
    self.createdAt = createdAt
  }
}

public enum StartPage: String, OpenEnum {
  case today, prices, subscriptions, pantry, comics, football, unknown
}

/// What other people may see of a user.
public struct PublicProfile: Payload, Identifiable, Equatable {
  public var id: User.ID
  public var username: String
  public var avatarUrl: String?
  /// Told only to members of the same household.
  public var name: String?

  public init(id: User.ID, username: String, avatarUrl: String? = nil) {
    self.id = id
    self.username = username
    self.avatarUrl = avatarUrl
  }
}

public struct ProfileUpdate: Payload {
  public var firstName: String?
  public var lastName: String?
  public var username: String?
  public var language: Language?
  public var region: Nullable<Region>?
  public var timeZone: String?
  public var homeCurrency: Currency?
  public var hiddenModules: [Feature]?
  public var startPage: StartPage?

  public init(
    firstName: String? = nil,
    lastName: String? = nil,
    username: String? = nil,
    language: Language? = nil,
    timeZone: String? = nil,
    homeCurrency: Currency? = nil
  ) {
    self.firstName = firstName
    self.lastName = lastName
    self.username = username
    self.language = language
    self.timeZone = timeZone
    self.homeCurrency = homeCurrency
  }
}
