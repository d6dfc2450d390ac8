import Crypto

/// RFC 8291: a message that only the subscribed browser can read, as a single `aes128gcm` record.
struct WebPushEncryption {
  private static let recordSize: [UInt8] = [0, 0, 0x10, 0]
  private static let lastRecordDelimiter: UInt8 = 2

  let browserKey: P256PublicKey
  let authSecret: [UInt8]

  /// The sender's key and the salt must be new for each message.
  func encrypt(
    _ message: [UInt8],
    senderKey: P256PrivateKey,
    salt: [UInt8]
  ) throws(CryptoError) -> [UInt8] {
    let senderPoint = senderKey.publicKey.point
    let material = try HKDF.sha256(
      secret: senderKey.sharedSecret(with: browserKey),
      salt: authSecret,
      info: Array("WebPush: info\0".utf8) + browserKey.point + senderPoint,
      length: 32
    )
    let key = try HKDF.sha256(
      secret: material,
      salt: salt,
      info: Array("Content-Encoding: aes128gcm\0".utf8),
      length: 16
    )
    let nonce = try HKDF.sha256(
      secret: material,
      salt: salt,
      info: Array("Content-Encoding: nonce\0".utf8),
      length: 12
    )
    let header = salt + Self.recordSize + [UInt8(senderPoint.count)] + senderPoint
    return try header + AES128GCM.seal(message + [Self.lastRecordDelimiter], key: key, nonce: nonce)
  }
}
