import Crypto
import Foundation
import HTTPClient
import Runtime

/// A Google service account, as in the JSON file that the Firebase console gives out.
struct FirebaseCredentials: Sendable {
  private struct Claims: Encodable {
    let iss: String
    let scope = "https://www.googleapis.com/auth/firebase.messaging"
    let aud: String
    let iat: Int
    let exp: Int
  }

  private struct File: Decodable {
    let projectId: String
    let clientEmail: String
    let privateKey: String
    let privateKeyId: String?
    let tokenUri: String
  }

  private let file: File
  private let key: RSAPrivateKey

  init?(json: String) {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    guard let file = try? decoder.decode(File.self, from: Data(json.utf8)),
      let key = try? RSAPrivateKey(pem: file.privateKey)
    else { return nil }
    self.file = file
    self.key = key
  }

  var projectID: String { file.projectId }

  /// Asks for an access token with a signed assertion (RFC 7523).
  func tokenRequest(now: Date) throws -> HTTPRequest {
    let time = Int(now.timeIntervalSince1970)
    let claims = Claims(
      iss: file.clientEmail,
      aud: file.tokenUri,
      iat: time,
      exp: time + Int(TimeInterval.hours(1))
    )
    let assertion = try JSONWebToken.signing(claims, with: key, keyID: file.privateKeyId)
    let form =
      "grant_type=urn%3Aietf%3Aparams%3Aoauth%3Agrant-type%3Ajwt-bearer&assertion=\(assertion)"
    return .posting(
      Array(form.utf8),
      to: file.tokenUri,
      trust: .trusted,
      headers: ["Content-Type": "application/x-www-form-urlencoded"]
    )
  }
}
