import Crypto
import Testing

@Suite struct JSONWebTokenTests {
  private let claims = ["sub": "42"]

  @Test func verifiesBothAlgorithmsAgainstTheRightKeyOnly() throws {
    let (rsa, curve) = try (RSAPrivateKey(), P256PrivateKey())
    let published = JSONWebKeySet(keys: [
      JSONWebKey(rsa.publicKey, id: "r"), JSONWebKey(curve.publicKey, id: "c"),
    ])
    let others = try JSONWebKeySet(keys: [JSONWebKey(P256PrivateKey().publicKey, id: "c")])
    for text in try [
      JSONWebToken.signing(claims, with: rsa, keyID: "r"),
      JSONWebToken.signing(claims, with: curve),
    ] {
      let token = try JSONWebToken(parsing: text)
      #expect(try token.claims(signedBy: published) == claims)
      #expect(!token.isSigned(by: others))
    }
  }

  @Test func refusesChangedClaimsAndWeakerAlgorithms() throws {
    let key = try P256PrivateKey()
    let published = JSONWebKeySet(keys: [JSONWebKey(key.publicKey, id: "c")])
    let parts = try JSONWebToken.signing(claims, with: key).split(separator: ".")
    func encoded(_ json: String) -> String { Array(json.utf8).base64URL }
    let symmetric = "\(encoded(#"{"alg":"HS256"}"#)).\(parts[1])"
    let forgeries = [
      "\(parts[0]).\(encoded(#"{"sub":"1"}"#)).\(parts[2])",
      "\(encoded(#"{"alg":"none"}"#)).\(parts[1]).",
      "\(symmetric).\(HMAC.sha256(symmetric.utf8, key: key.publicKey.point).base64URL)",
    ]
    for text in forgeries { #expect(try !JSONWebToken(parsing: text).isSigned(by: published)) }
  }

  @Test(arguments: ["", "a.b", "e30.e30.e30", "a.b.c.d"])
  func refusesWhatIsNoToken(text: String) {
    #expect(throws: CryptoError.self) { try JSONWebToken(parsing: text) }
  }
}
