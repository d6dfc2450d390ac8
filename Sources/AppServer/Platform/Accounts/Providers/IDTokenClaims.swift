import Crypto
import Foundation

/// The claims that say by whom, for whom and until when an OpenID Connect ID token was made.
struct IDTokenClaims: Decodable {
  struct Audience: Decodable {
    let values: [String]

    init(from decoder: any Decoder) throws {
      values = try (try? [String](from: decoder)) ?? [String(from: decoder)]
    }
  }

  private static let clockTolerance = 60.0

  let iss: String
  let sub: String
  let aud: Audience
  let azp: String?
  let exp: Double
  let nbf: Double?
  let nonce: String?

  /// Capped, because nothing stops a provider from naming a time that the database cannot hold.
  var validUntil: Date { min(Date(timeIntervalSince1970: exp + Self.clockTolerance), .distantFuture) }

  /// Why the token must be refused, or nil if it is good.
  func fault(issuers: [String], audiences: [String], nonce expectedNonce: String?, now: Date) -> String? {
    let time = now.timeIntervalSince1970
    guard issuers.contains(iss) else { return "comes from another issuer" }
    guard aud.values.contains(where: audiences.contains), aud.values.count == 1 || azp.map(audiences.contains) == true
    else { return "was made for another app" }
    guard now < validUntil else { return "has expired" }
    guard time + Self.clockTolerance >= nbf ?? 0 else { return "is not valid yet" }
    // Apps on Apple's platforms customarily hand the provider the nonce's SHA-256.
    guard nonce == expectedNonce || expectedNonce.map({ SHA256.digest($0.utf8).hex == nonce }) == true else {
      return "does not match the nonce"
    }
    return sub.isEmpty ? "names nobody" : nil
  }
}
