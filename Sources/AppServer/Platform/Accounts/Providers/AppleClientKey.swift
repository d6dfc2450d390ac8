import Crypto
import Foundation

/// Apple gives out no client secret, but a key with which to sign short-lived ones.
struct AppleClientKey: Sendable {
  private struct Claims: Encodable {
    let iss: String
    let sub: String
    let aud: String
    let iat: Int
    let exp: Int
  }

  let teamID: String
  let keyID: String
  let key: P256PrivateKey

  func clientSecret(for clientID: String, issuer: String, now: Date) throws -> String {
    let time = Int(now.timeIntervalSince1970)
    let claims = Claims(iss: teamID, sub: clientID, aud: issuer, iat: time, exp: time + 300)
    return try JSONWebToken.signing(claims, with: key, keyID: keyID)
  }
}

/// The `user` field that Apple posts beside the code, on a person's first sign-in and never again.
struct AppleFirstSignIn: Decodable {
  struct Name: Decodable {
    let firstName: String?
    let lastName: String?
  }

  let name: Name?
}
