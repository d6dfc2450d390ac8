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
  var validUntil: Date {
    min(Date(timeIntervalSince1970: exp + Self.clockTolerance), .distantFuture)
  }

  /// Why the token must be refused, or nil if it is good.
  func fault(
    issuers: [String],
    audiences: [String],
    nonce expectedNonce: String?,
    now: Date
  ) -> String? {
    guard issuers.contains(iss) else { return "comes from another issuer" }
    guard isMade(for: audiences) else { return "was made for another app" }
    guard now < validUntil else { return "has expired" }
    if let nbf, now.timeIntervalSince1970 + Self.clockTolerance < nbf { return "is not valid yet" }
    guard matches(nonce: expectedNonce) else { return "does not match the nonce" }
    guard !sub.isEmpty else { return "names nobody" }
    return nil
  }

  /// A token for several apps has to name one of ours as the one that asked for it.
  private func isMade(for audiences: [String]) -> Bool {
    guard aud.values.contains(where: audiences.contains) else { return false }
    if aud.values.count == 1 { return true }
    guard let azp else { return false }
    return audiences.contains(azp)
  }

  /// Apps on Apple's platforms customarily hand the provider the nonce's SHA-256.
  private func matches(nonce expected: String?) -> Bool {
    guard let expected else { return nonce == nil }
    return nonce == expected || nonce == SHA256.digest(expected.utf8).hex
  }
}
