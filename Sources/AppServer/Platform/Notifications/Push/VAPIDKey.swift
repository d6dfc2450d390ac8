import Crypto
import Database
import Foundation
import Service

/// The key that browsers' subscriptions are bound to. It is made on the first start, and all servers share it.
actor VAPIDKey {
  private let context: Context
  private var loaded: P256PrivateKey?

  init(context: Context) {
    self.context = context
  }

  func publicKey() async throws -> String {
    try await key().publicKey.point.base64URL
  }

  func key() async throws -> P256PrivateKey {
    if let loaded { return loaded }
    let sealed: Data = try await context.db.one(
      """
      INSERT INTO vapid_key (sealed_pem) VALUES (\(context.secrets.seal(json: P256PrivateKey().pem)))
      ON CONFLICT (singleton) DO UPDATE SET singleton = true RETURNING sealed_pem
      """)
    guard let pem = try? context.secrets.open(sealed, as: String.self) else { throw WrongSecretKey() }
    let key = try P256PrivateKey(pem: pem)
    loaded = key
    return key
  }
}

private struct WrongSecretKey: Error, CustomStringConvertible {
  let description = """
    This database's secrets were encrypted with another key. Restore the key file in the data folder, or set \
    MAGPIE_SECRET_KEY to it. If it is lost, run "magpie-server admin forget-secrets".
    """
}
