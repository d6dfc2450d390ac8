import COpenSSL

/// Owns one `EVP_PKEY`. Sendable because the key is never changed, and OpenSSL lets threads share
/// such a key.
final class KeyHandle: @unchecked Sendable {
  enum Parameter {
    case text(String)
    case octets([UInt8])
    case number([UInt8])
  }

  private let key: OpaquePointer

  private init(owning key: OpaquePointer?) throws(CryptoError) {
    guard let key else { throw CryptoError("The key is not valid.") }
    self.key = key
  }

  deinit { EVP_PKEY_free(key) }

  convenience init(privatePEM pem: String) throws(CryptoError) {
    let source = BIO_new(BIO_s_mem())
    defer { BIO_free(source) }
    BIO_write(source, pem, Int32(pem.utf8.count))
    // The callback keeps OpenSSL from asking the terminal for the passphrase of an encrypted key.
    try self.init(owning: PEM_read_bio_PrivateKey(source, nil, { _, _, _, _ in -1 }, nil))
  }

  convenience init(
    type: String,
    parameters: KeyValuePairs<StaticString, Parameter>
  ) throws(CryptoError) {
    let builder = OSSL_PARAM_BLD_new()
    // The builder keeps pointers to what it is given until the list is built.
    var releases: [() -> Void] = [{ OSSL_PARAM_BLD_free(builder) }]
    defer { for release in releases { release() } }
    func retained(_ bytes: [UInt8]) -> UnsafeMutablePointer<CChar> {
      let copy = UnsafeMutablePointer<CChar>.allocate(capacity: bytes.count + 1)
      copy.initialize(
        from: bytes.map(CChar.init(truncatingIfNeeded:)) + [0],
        count: bytes.count + 1
      )
      releases.append { copy.deallocate() }
      return copy
    }
    for (label, parameter) in parameters {
      let name = retained(Array(label.description.utf8))
      switch parameter {
      case .text(let text):
        OSSL_PARAM_BLD_push_utf8_string(builder, name, retained(Array(text.utf8)), 0)
      case .octets(let bytes):
        OSSL_PARAM_BLD_push_octet_string(builder, name, retained(bytes), bytes.count)
      case .number(let bytes):
        let number = BN_bin2bn(bytes, Int32(bytes.count), nil)
        releases.append { BN_clear_free(number) }
        OSSL_PARAM_BLD_push_BN(builder, name, number)
      }
    }
    let list = OSSL_PARAM_BLD_to_param(builder)
    defer { OSSL_PARAM_free(list) }
    let context = EVP_PKEY_CTX_new_from_name(nil, type, nil)
    defer { EVP_PKEY_CTX_free(context) }
    var key: OpaquePointer?
    // EVP_PKEY_KEYPAIR, a macro that Swift cannot import: take whichever parts are given.
    let keyPair: Int32 = 0x87
    if EVP_PKEY_fromdata_init(context) == 1 { EVP_PKEY_fromdata(context, &key, keyPair, list) }
    try self.init(owning: key)
  }

  static func generateP256() throws(CryptoError) -> KeyHandle {
    try generate("EC") { EVP_PKEY_CTX_set_group_name($0, "P-256") }
  }

  static func generateRSA() throws(CryptoError) -> KeyHandle {
    try generate("RSA") { EVP_PKEY_CTX_set_rsa_keygen_bits($0, 2048) }
  }

  private static func generate(
    _ type: String,
    configure: (OpaquePointer?) -> Int32
  ) throws(CryptoError) -> KeyHandle {
    let context = EVP_PKEY_CTX_new_from_name(nil, type, nil)
    defer { EVP_PKEY_CTX_free(context) }
    var key: OpaquePointer?
    if EVP_PKEY_keygen_init(context) == 1, configure(context) == 1 {
      EVP_PKEY_generate(context, &key)
    }
    return try KeyHandle(owning: key)
  }

  var bits: Int { Int(EVP_PKEY_get_bits(key)) }

  func isA(_ type: String) -> Bool { EVP_PKEY_is_a(key, type) == 1 }

  /// A big-endian component of the key, padded to `length` if one is given.
  func number(_ name: String, length: Int? = nil) -> [UInt8] {
    var number: OpaquePointer?
    guard EVP_PKEY_get_bn_param(key, name, &number) == 1 else { return [] }
    defer { BN_clear_free(number) }
    var bytes = [UInt8](repeating: 0, count: length ?? Int(BN_num_bits(number) + 7) / 8)
    BN_bn2binpad(number, &bytes, Int32(bytes.count))
    return bytes
  }

  var privatePEM: String {
    let sink = BIO_new(BIO_s_mem())
    defer { BIO_free(sink) }
    PEM_write_bio_PKCS8PrivateKey(sink, key, nil, nil, 0, nil, nil)
    var bytes = [UInt8](repeating: 0, count: BIO_ctrl_pending(sink))
    BIO_read(sink, &bytes, Int32(bytes.count))
    return String(decoding: bytes, as: UTF8.self)
  }

  func signSHA256(_ message: [UInt8]) throws(CryptoError) -> [UInt8] {
    let context = EVP_MD_CTX_new()
    defer { EVP_MD_CTX_free(context) }
    var length = Int(EVP_PKEY_get_size(key))
    var signature = [UInt8](repeating: 0, count: length)
    guard EVP_DigestSignInit(context, nil, EVP_sha256(), nil, key) == 1,
      EVP_DigestSign(context, &signature, &length, message, message.count) == 1
    else { throw CryptoError("OpenSSL could not sign.") }
    return Array(signature[..<length])
  }

  func verifySHA256(_ signature: [UInt8], of message: [UInt8]) -> Bool {
    let context = EVP_MD_CTX_new()
    defer { EVP_MD_CTX_free(context) }
    return EVP_DigestVerifyInit(context, nil, EVP_sha256(), nil, key) == 1
      && EVP_DigestVerify(context, signature, signature.count, message, message.count) == 1
  }

  func sharedSecret(with peer: KeyHandle) throws(CryptoError) -> [UInt8] {
    let context = EVP_PKEY_CTX_new(key, nil)
    defer { EVP_PKEY_CTX_free(context) }
    var length = (bits + 7) / 8
    var secret = [UInt8](repeating: 0, count: length)
    guard EVP_PKEY_derive_init(context) == 1, EVP_PKEY_derive_set_peer(context, peer.key) == 1,
      EVP_PKEY_derive(context, &secret, &length) == 1
    else { throw CryptoError("The two keys have no shared secret.") }
    return secret
  }
}
