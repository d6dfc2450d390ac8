import CSodium

/// libsodium must be started before any other call; a global's initializer runs exactly once.
private let sodiumStarted = sodium_init() >= 0

func requireSodium() {
  precondition(sodiumStarted, "libsodium found no source of randomness")
}

public enum SecureRandom {
  public static func bytes(_ count: Int) -> [UInt8] {
    requireSodium()
    var bytes = [UInt8](repeating: 0, count: count)
    randombytes_buf(&bytes, count)
    return bytes
  }

  /// 256 random bits as text that is safe in a URL, a header and a cookie.
  public static func token() -> String { bytes(32).base64URL }
}
