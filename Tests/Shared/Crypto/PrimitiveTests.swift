import Testing

@testable import Crypto

@Suite struct PrimitiveTests {
  @Test func hashesMatchThePublishedVectors() throws {
    #expect(
      SHA256.digest("abc".utf8).hex
        == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    )
    // RFC 4231, case 2.
    let code = HMAC.sha256("what do ya want for nothing?".utf8, key: Array("Jefe".utf8))
    #expect(code.hex == "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843")
    // RFC 5869, case 1.
    let derived = try HKDF.sha256(
      secret: Array(repeating: 0x0B, count: 22),
      salt: Array(0...12),
      info: Array(0xF0...0xF9),
      length: 42
    )
    #expect(
      derived.hex
        == "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865"
    )
  }

  @Test func base64URLSurvivesARoundTripAtEveryLength() {
    for length in 0..<70 {
      let bytes = (0..<length).map { UInt8(truncatingIfNeeded: 255 - $0 * 67) }
      #expect([UInt8](base64URL: bytes.base64URL) == bytes)
      #expect(!bytes.base64URL.contains { "+/=".contains($0) })
    }
  }

  @Test(arguments: ["A", "A B=", "é", "QQ==QQ"])
  func refusesWhatIsNotBase64(text: String) {
    #expect([UInt8](base64URL: text) == nil)
  }

  @Test(arguments: ["", "a channel's secret"])
  func aSealedSecretOpensOnlyWholeAndWithItsKey(text: String) throws {
    let box = try SecretBox(key: SecureRandom.bytes(32))
    let sealed = box.seal(Array(text.utf8))
    #expect(try box.open(sealed) == Array(text.utf8))
    #expect(box.seal(Array(text.utf8)) != sealed)
    #expect(throws: CryptoError.self) { try SecretBox(key: SecureRandom.bytes(32)).open(sealed) }
    for index in sealed.indices {
      var damaged = sealed
      damaged[index] ^= 1
      #expect(throws: CryptoError.self) { try box.open(damaged) }
      #expect(throws: CryptoError.self) { try box.open(Array(sealed[..<index])) }
    }
  }

  @Test func passwordsAreHashedWithArgon2id() async throws {
    let hasher = PasswordHasher(cost: PasswordHasher.Cost(passes: 1, memoryBytes: 8192))
    let hash = try await hasher.hash("correct\0horse")
    #expect(hash.hasPrefix("$argon2id$"))
    #expect(await hasher.verify("correct\0horse", against: hash))
    #expect(await !hasher.verify("correct", against: hash))
    #expect(await !hasher.verify("correct\0horse", against: nil))
    #expect(!hasher.needsRehash(hash))
    #expect(PasswordHasher(cost: .standard).needsRehash(hash))
  }

  @Test func bothSidesAgreeOnASharedSecret() throws {
    let (first, second) = try (P256PrivateKey(), P256PrivateKey())
    let restored = try P256PrivateKey(pem: first.pem)
    let received = try P256PublicKey(point: second.publicKey.point)
    #expect(try restored.sharedSecret(with: received) == second.sharedSecret(with: first.publicKey))
  }

  @Test func refusesUnusableKeys() throws {
    #expect(throws: CryptoError.self) {
      try P256PublicKey(point: [4] + Array(repeating: 7, count: 64))
    }
    #expect(throws: CryptoError.self) { try RSAPrivateKey(pem: P256PrivateKey().pem) }
    #expect(throws: CryptoError.self) { try P256PrivateKey(pem: "not a key") }
    #expect(throws: CryptoError.self) {
      try RSAPublicKey(modulus: Array(repeating: 255, count: 64), exponent: [1, 0, 1])
    }
    #expect(throws: CryptoError.self) { try SecretBox(key: [1, 2, 3]) }
  }
}
