import COpenSSL

public struct P256PublicKey: Sendable {
  let handle: KeyHandle

  /// Takes the 65-byte uncompressed form, and refuses a point that is not on the curve.
  public init(point: [UInt8]) throws(CryptoError) {
    guard point.count == 65, point.first == 4 else {
      throw CryptoError("A P-256 key is 65 bytes and starts with 4.")
    }
    handle = try KeyHandle(
      type: "EC",
      parameters: ["group": .text("P-256"), "pub": .octets(point)]
    )
  }

  init(handle: KeyHandle) {
    self.handle = handle
  }

  public var point: [UInt8] {
    [4] + handle.number("qx", length: 32) + handle.number("qy", length: 32)
  }

  /// Checks an ES256 signature, which is `r` and `s` side by side.
  public func verify(_ signature: [UInt8], of message: [UInt8]) -> Bool {
    guard signature.count == 64, let pair = ECDSA_SIG_new() else { return false }
    defer { ECDSA_SIG_free(pair) }
    ECDSA_SIG_set0(
      pair,
      BN_bin2bn(Array(signature[..<32]), 32, nil),
      BN_bin2bn(Array(signature[32...]), 32, nil)
    )
    var der = [UInt8](repeating: 0, count: Int(i2d_ECDSA_SIG(pair, nil)))
    der.withUnsafeMutableBufferPointer { buffer in
      var cursor = buffer.baseAddress
      i2d_ECDSA_SIG(pair, &cursor)
    }
    return handle.verifySHA256(der, of: message)
  }
}

public struct P256PrivateKey: Sendable {
  private let handle: KeyHandle

  public init() throws(CryptoError) {
    handle = try KeyHandle.generateP256()
  }

  public init(pem: String) throws(CryptoError) {
    handle = try KeyHandle(privatePEM: pem)
    guard handle.isA("EC"), handle.bits == 256 else {
      throw CryptoError("The key is not a P-256 key.")
    }
  }

  public init(scalar: [UInt8], point: [UInt8]) throws(CryptoError) {
    handle = try KeyHandle(
      type: "EC",
      parameters: ["group": .text("P-256"), "pub": .octets(point), "priv": .number(scalar)]
    )
  }

  public var pem: String { handle.privatePEM }
  public var publicKey: P256PublicKey { P256PublicKey(handle: handle) }

  public func sharedSecret(with peer: P256PublicKey) throws(CryptoError) -> [UInt8] {
    try handle.sharedSecret(with: peer.handle)
  }

  /// An ES256 signature: `r` and `s` side by side, where OpenSSL gives DER.
  public func sign(_ message: [UInt8]) throws(CryptoError) -> [UInt8] {
    let pair = try handle.signSHA256(message).withUnsafeBufferPointer { der in
      var cursor = der.baseAddress
      return d2i_ECDSA_SIG(nil, &cursor, der.count)
    }
    guard let pair else { throw CryptoError("OpenSSL could not sign.") }
    defer { ECDSA_SIG_free(pair) }
    return [ECDSA_SIG_get0_r(pair), ECDSA_SIG_get0_s(pair)].flatMap { number in
      var half = [UInt8](repeating: 0, count: 32)
      BN_bn2binpad(number, &half, 32)
      return half
    }
  }
}
