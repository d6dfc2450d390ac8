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
    (kid, kty, n, e) = (id, "RSA", key.modulus.base64URL, key.exponent.base64URL)
  }

  public init(_ key: P256PublicKey, id: String) {
    let point = key.point
    (kid, kty, crv, x, y) = (id, "EC", "P-256", Array(point[1...32]).base64URL, Array(point[33...]).base64URL)
  }

  /// The key's own type decides which algorithm is acceptable, so a token cannot pick `none` or an HMAC.
  func verify(_ signature: [UInt8], of message: [UInt8], algorithm: String) -> Bool {
    guard use ?? "sig" == "sig", alg ?? algorithm == algorithm else { return false }
    func bytes(_ text: String?) -> [UInt8] { text.flatMap([UInt8].init(base64URL:)) ?? [] }
    switch (kty, algorithm) {
    case ("RSA", "RS256"):
      return (try? RSAPublicKey(modulus: bytes(n), exponent: bytes(e)))?.verify(signature, of: message) ?? false
    case ("EC", "ES256") where crv == "P-256":
      return (try? P256PublicKey(point: [4] + bytes(x) + bytes(y)))?.verify(signature, of: message) ?? false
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
