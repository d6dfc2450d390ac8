import Crypto
import Database
import Foundation
import Service

/// The key that browsers' subscriptions are bound to. It is made on the first start, and all
/// servers share it.
actor VAPIDKey {
  private struct Stored: Decodable {
    let publicKey: String
    let sealedPem: Data
  }

  private let context: Context
  private var loaded: Stored?

  init(context: Context) {
    self.context = context
  }

  func publicKey() async throws -> String {
    try await stored().publicKey
  }

  /// Throws a `CryptoError` on a server whose secret key is not the one that sealed it.
  func privateKey() async throws -> P256PrivateKey {
    try await P256PrivateKey(pem: context.secrets.open(stored().sealedPem, as: String.self))
  }

  private func stored() async throws -> Stored {
    if let loaded { return loaded }
    let fresh = try P256PrivateKey()
    let stored: Stored = try await context.db.one(
      """
      INSERT INTO vapid_key (public_key, sealed_pem)
      VALUES (\(fresh.publicKey.point.base64URL), \(context.secrets.seal(json: fresh.pem)))
      ON CONFLICT (singleton) DO UPDATE SET singleton = true RETURNING public_key, sealed_pem
      """
    )
    loaded = stored
    return stored
  }
}
