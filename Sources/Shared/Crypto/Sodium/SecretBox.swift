import CSodium

/// Authenticated encryption for secrets at rest (XSalsa20-Poly1305). A sealed message starts with
/// its random nonce.
public struct SecretBox: Sendable {
  public static let keyLength = 32
  private static let nonceLength = 24
  private static let tagLength = 16

  private let key: [UInt8]

  public init(key: [UInt8]) throws(CryptoError) {
    guard key.count == Self.keyLength else {
      throw CryptoError("The key must be 32 bytes long, not \(key.count).")
    }
    requireSodium()
    self.key = key
  }

  public func seal(_ message: [UInt8]) -> [UInt8] {
    let nonce = SecureRandom.bytes(Self.nonceLength)
    var sealed = [UInt8](repeating: 0, count: message.count + Self.tagLength)
    crypto_secretbox_easy(&sealed, message, UInt64(message.count), nonce, key)
    return nonce + sealed
  }

  public func open(_ sealed: [UInt8]) throws(CryptoError) -> [UInt8] {
    guard sealed.count >= Self.nonceLength + Self.tagLength else {
      throw CryptoError("The secret is cut short.")
    }
    let nonce = Array(sealed[..<Self.nonceLength])
    let body = Array(sealed[Self.nonceLength...])
    var message = [UInt8](repeating: 0, count: body.count - Self.tagLength)
    guard crypto_secretbox_open_easy(&message, body, UInt64(body.count), nonce, key) == 0 else {
      throw CryptoError("The secret was sealed with another key, or is damaged.")
    }
    return message
  }
}
