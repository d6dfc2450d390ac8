/// A public key as identity providers publish it (RFC 7517).
public struct JSONWebKey: Codable, Sendable {
  public var kid: String?
  var kty: String
  var use: String?
  var alg: String?
  var n: String?
  var e: String?
  var crv: String?
  var x: String?
  var y: String?

  public init(_ key: RSAPublicKey, id: String) {
    kid = id
    kty = "RSA"
    n = key.modulus.base64URL
    e = key.exponent.base64URL
  }

  public init(_ key: P256PublicKey, id: String) {
    // The point's first byte says that it is not compressed.
    let coordinates = key.point.dropFirst()
    kid = id
    kty = "EC"
    crv = "P-256"
    x = Array(coordinates.prefix(32)).base64URL
    y = Array(coordinates.dropFirst(32)).base64URL
  }

  /// The key's own type decides which algorithm is acceptable, so a token cannot pick `none` or an
  /// HMAC.
  func verify(_ signature: [UInt8], of message: [UInt8], algorithm: String) -> Bool {
    if let use, use != "sig" { return false }
    if let alg, alg != algorithm { return false }
    func bytes(_ text: String?) -> [UInt8] { text.flatMap([UInt8].init(base64URL:)) ?? [] }
    switch (kty, algorithm) {
    case ("RSA", "RS256"):
      guard let key = try? RSAPublicKey(modulus: bytes(n), exponent: bytes(e)) else { return false }
      return key.verify(signature, of: message)
    case ("EC", "ES256") where crv == "P-256":
      let uncompressed: [UInt8] = [4]
      guard let key = try? P256PublicKey(point: uncompressed + bytes(x) + bytes(y)) else {
        return false
      }
      return key.verify(signature, of: message)
    default:
      return false
    }
  }
}

public struct JSONWebKeySet: Codable, Sendable {
  public var keys: [JSONWebKey]

  public init(keys: [JSONWebKey]) {
    self.keys = keys
  }
}
