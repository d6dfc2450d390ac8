import Foundation
import Mail

/// A person as a provider vouches for them.
struct ExternalIdentity: Sendable {
  /// Subjects are unique only within an issuer, and the operator may point a provider at another
  /// one.
  var issuer: String
  var subject: String
  var email: EmailAddress?
  var isEmailVerified: Bool
  var firstName: String?
  var lastName: String?
  /// As the ID token spells it, and until when that token could be presented again.
  var nonce: (value: String, validUntil: Date)?

  /// Fills in the name that Apple hands to the client in place of putting it in the token.
  func named(_ first: String?, _ last: String?) -> ExternalIdentity {
    var named = self
    named.firstName = firstName ?? first
    named.lastName = lastName ?? last
    return named
  }
}

/// The claims about a person, which an ID token and the UserInfo endpoint spell the same way.
struct PersonClaims: Decodable {
  /// Apple sends `true` or `"true"`.
  struct LenientBool: Decodable {
    let value: Bool

    init(from decoder: any Decoder) throws {
      value = try (try? Bool(from: decoder)) ?? (String(from: decoder) == "true")
    }
  }

  let sub: String
  let email: String?
  let emailVerified: LenientBool?
  let givenName: String?
  let familyName: String?
  let name: String?

  func identity(issuer: String) -> ExternalIdentity {
    let words = name?.split(separator: " ", maxSplits: 1).map(String.init) ?? []
    return ExternalIdentity(
      issuer: issuer,
      subject: sub,
      email: email.flatMap(EmailAddress.init),
      isEmailVerified: emailVerified?.value ?? false,
      firstName: givenName ?? words.first,
      lastName: familyName ?? words.dropFirst().first
    )
  }
}
