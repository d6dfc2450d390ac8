import API
import Accounts
import Crypto
import Database
import Foundation
import Service

/// Connecting a user's Komga.
struct KomgaHandlers: Sendable {
  let context: Context
  let throttle: Throttle

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(KomgaRoutes.get) { call in try await status(of: call.user) }
    routes.on(KomgaRoutes.connect) { call in
      try await connect(call.input, for: call.user)
      return try await status(of: call.user)
    }
    routes.on(KomgaRoutes.sync) { call in
      _ = try await status(of: call.user).connection.orNotFound(.noKomgaConnection)
      try await throttle.spend(.komgaRequests, of: call.user)
      try await db.transaction { tx in
        try await KomgaSync.start(where: "user_id = \(call.user)", in: tx)
      }
      return try await status(of: call.user)
    }
    routes.perform(KomgaRoutes.disconnect) { call in
      try await db.execute("DELETE FROM komga_connection WHERE user_id = \(call.user)")
    }
  }

  private func status(of user: User.ID) async throws -> KomgaStatus {
    KomgaStatus(
      connection: try await db.first(
        """
        SELECT url, is_syncing, synced_at, failure, marked_count, skipped_count
        FROM komga_connection
        WHERE user_id = \(user)
        """
      )
    )
  }

  private func connect(_ given: ConnectKomga, for user: User.ID) async throws {
    let client = try KomgaClient(
      http: context.http,
      url: address(in: given.url),
      key: ComicFieldRules.key(given.apiKey, field: "apiKey")
    )
    try await throttle.spend(.komgaRequests, of: user)
    _ = try await client.readBooks(page: 0, size: 1)
    let sealed = Data(context.secrets.seal(Array(client.key.utf8)))
    try await db.transaction { tx in
      // With a new key for the same server, what was taken is not taken again.
      try await tx.execute(
        """
        INSERT INTO komga_connection AS old (user_id, url, sealed_key)
        VALUES (\(user), \(client.url), \(sealed))
        ON CONFLICT (user_id) DO UPDATE SET
          url = excluded.url,
          sealed_key = excluded.sealed_key,
          failure = NULL,
          taken_until = CASE WHEN old.url = excluded.url THEN old.taken_until END
        """
      )
      try await KomgaSync.start(where: "user_id = \(user)", in: tx)
    }
  }

  private func address(in text: String) throws -> String {
    let address = try text.checked("url", length: 1...500)
    guard Self.isPlainWebAddress(address) else {
      throw Problem.invalid(
        "url",
        "must be Komga's own address, such as https://komga.example",
        .notKomgaAddress
      )
    }
    return address.replacing(/\/+$/, with: "")
  }

  private static func isPlainWebAddress(_ address: String) -> Bool {
    guard let parts = URLComponents(string: address), let host = parts.host, !host.isEmpty else {
      return false
    }
    let isWeb = ["http", "https"].contains(parts.scheme?.lowercased())
    return isWeb && parts.user == nil && parts.query == nil && parts.fragment == nil
  }
}
