import COpenSSL

public enum AES128GCM {
  /// The ciphertext followed by its 16-byte tag.
  public static func seal(
    _ message: [UInt8],
    key: [UInt8],
    nonce: [UInt8]
  ) throws(CryptoError) -> [UInt8] {
    guard key.count == 16, nonce.count == 12 else {
      throw CryptoError("AES-128-GCM takes a 16-byte key and a 12-byte nonce.")
    }
    let context = EVP_CIPHER_CTX_new()
    defer { EVP_CIPHER_CTX_free(context) }
    var ciphertext = [UInt8](repeating: 0, count: message.count)
    var tag = [UInt8](repeating: 0, count: 16)
    var written: Int32 = 0
    // GCM is a stream mode, so the final step writes no bytes; it only completes the tag.
    guard EVP_EncryptInit_ex(context, EVP_aes_128_gcm(), nil, key, nonce) == 1,
      EVP_EncryptUpdate(context, &ciphertext, &written, message, Int32(message.count)) == 1,
      EVP_EncryptFinal_ex(context, &tag, &written) == 1,
      EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, 16, &tag) == 1
    else { throw CryptoError("OpenSSL could not encrypt.") }
    return ciphertext + tag
  }
}
