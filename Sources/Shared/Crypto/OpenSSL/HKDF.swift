import COpenSSL

public enum HKDF {
  /// RFC 5869 with SHA-256: extract, then expand.
  public static func sha256(
    secret: [UInt8],
    salt: [UInt8],
    info: [UInt8],
    length: Int
  ) throws(CryptoError) -> [UInt8] {
    let context = EVP_PKEY_CTX_new_from_name(nil, "HKDF", nil)
    defer { EVP_PKEY_CTX_free(context) }
    var derived = [UInt8](repeating: 0, count: length)
    var count = length
    guard EVP_PKEY_derive_init(context) == 1,
      EVP_PKEY_CTX_set_hkdf_md(context, EVP_sha256()) == 1,
      EVP_PKEY_CTX_set1_hkdf_salt(context, salt, Int32(salt.count)) == 1,
      EVP_PKEY_CTX_set1_hkdf_key(context, secret, Int32(secret.count)) == 1,
      EVP_PKEY_CTX_add1_hkdf_info(context, info, Int32(info.count)) == 1,
      EVP_PKEY_derive(context, &derived, &count) == 1
    else { throw CryptoError("OpenSSL could not derive a key.") }
    return derived
  }
}
