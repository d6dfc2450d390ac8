import Crypto
import Foundation

extension String {
  /// What is stored of a token. Tokens are 256 random bits, so a fast hash is as good as a slow
  /// one.
  public var tokenHash: Data { Data(SHA256.digest(utf8)) }
}
