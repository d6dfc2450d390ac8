import CSodium

public enum SHA256 {
  public static func digest(_ bytes: some Sequence<UInt8>) -> [UInt8] {
    requireSodium()
    let message = Array(bytes)
    var digest = [UInt8](repeating: 0, count: 32)
    crypto_hash_sha256(&digest, message, UInt64(message.count))
    return digest
  }
}

public enum HMAC {
  public static func sha256(_ bytes: some Sequence<UInt8>, key: [UInt8]) -> [UInt8] {
    requireSodium()
    let message = Array(bytes)
    var state = crypto_auth_hmacsha256_state()
    var code = [UInt8](repeating: 0, count: 32)
    crypto_auth_hmacsha256_init(&state, key, key.count)
    crypto_auth_hmacsha256_update(&state, message, UInt64(message.count))
    crypto_auth_hmacsha256_final(&state, &code)
    return code
  }
}
