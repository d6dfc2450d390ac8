public struct RSAPublicKey: Sendable {
  let handle: KeyHandle

  public init(modulus: [UInt8], exponent: [UInt8]) throws(CryptoError) {
    handle = try KeyHandle(
      type: "RSA",
      parameters: ["n": .number(modulus), "e": .number(exponent)]
    )
    guard handle.bits >= 2048 else { throw CryptoError("An RSA key must have 2048 bits or more.") }
  }

  init(handle: KeyHandle) {
    self.handle = handle
  }

  public var modulus: [UInt8] { handle.number("n") }
  public var exponent: [UInt8] { handle.number("e") }

  /// Checks an RS256 signature: PKCS #1 v1.5 over SHA-256.
  public func verify(_ signature: [UInt8], of message: [UInt8]) -> Bool {
    handle.verifySHA256(signature, of: message)
  }
}

public struct RSAPrivateKey: Sendable {
  private let handle: KeyHandle

  public init() throws(CryptoError) {
    handle = try KeyHandle.generateRSA()
  }

  public init(pem: String) throws(CryptoError) {
    handle = try KeyHandle(privatePEM: pem)
    guard handle.isA("RSA") else { throw CryptoError("The key is not an RSA key.") }
  }

  public var pem: String { handle.privatePEM }
  public var publicKey: RSAPublicKey { RSAPublicKey(handle: handle) }

  public func sign(_ message: [UInt8]) throws(CryptoError) -> [UInt8] {
    try handle.signSHA256(message)
  }
}
