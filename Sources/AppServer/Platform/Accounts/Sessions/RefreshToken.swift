import Crypto
import Foundation

/// `family.secret`. The family names the session in every token that it ever had, so one row tells
/// reuse from a guess.
struct RefreshToken: CustomStringConvertible {
  enum Verdict: Equatable {
    case rotate
    /// The latest refresh again, from a second tab or after a lost reply: it gets the same
    /// successor.
    case `repeat`(salt: Data)
    case reuse
  }

  /// What a session's row knows.
  struct Stored: Decodable {
    let refreshHash: Data
    let rotationSalt: Data?
    let refreshedAt: Date
    let isRefreshReceived: Bool
  }

  static let gracePeriod = 30.0

  let family: String
  private let secret: String

  var description: String { "\(family).\(secret)" }
  var hash: Data { description.tokenHash }

  /// Derived, so that a repeat can be given the same token although only its hash is stored.
  func successor(salt: Data) -> RefreshToken {
    RefreshToken(family: family, secret: HMAC.sha256(salt, key: Array(secret.utf8)).base64URL)
  }

  func verdict(against stored: Stored, now: Date) -> Verdict {
    if hash == stored.refreshHash { return .rotate }
    guard let salt = stored.rotationSalt, successor(salt: salt).hash == stored.refreshHash,
      !stored.isRefreshReceived || now <= stored.refreshedAt + Self.gracePeriod
    else { return .reuse }
    return .repeat(salt: salt)
  }
}

extension RefreshToken {
  init() {
    self.init(family: "mgr_" + SecureRandom.bytes(16).base64URL, secret: SecureRandom.token())
  }

  init?(_ text: String) {
    let halves = text.split(separator: ".").map(String.init)
    guard halves.count == 2 else { return nil }
    self.init(family: halves[0], secret: halves[1])
  }
}
