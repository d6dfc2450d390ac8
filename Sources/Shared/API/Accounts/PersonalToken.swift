#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A Bearer token for scripts. It cannot manage credentials, nor export or delete the account.
public struct PersonalToken: Payload, Identifiable {
  public typealias ID = Identifier<PersonalToken>

  public var id: ID
  public var name: String
  public var scope = TokenScope.full
  /// Given once, when the token is made.
  public var token: String?
  public var createdAt: Date
  public var lastUsedAt: Date?
  public var expiresAt: Date?

  public init(
    id: ID,
    name: String,
    token: String? = nil,
    createdAt: Date,
    lastUsedAt: Date? = nil,
    expiresAt: Date? = nil
  ) {
    self.id = id
    self.name = name
    self.token = token
    self.createdAt = createdAt
    self.lastUsedAt = lastUsedAt
    self.expiresAt = expiresAt
  }
}

public struct PersonalTokenRequest: Payload {
  public var name: String
  public var expiresAt: Date?
  /// `full` by default.
  public var scope: TokenScope?

  public init(name: String, expiresAt: Date? = nil) {
    self.name = name
    self.expiresAt = expiresAt
  }
}
