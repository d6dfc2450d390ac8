import API
import Crypto
import Database
import Foundation
import Runtime
import Wire

/// Answers a repeated `Idempotency-Key` with the first successful reply, for a day. The reply is
/// committed together with the change that it reports.
public struct Idempotency: Sendable {
  public static let migrations = [
    Migration(
      "idempotency",
      1,
      """
      CREATE TABLE idempotency_key (
        key bytea PRIMARY KEY,
        fingerprint bytea NOT NULL,
        sealed_reply bytea,
        claimant int,
        lease_until timestamptz,
        created_at timestamptz NOT NULL
      );
      CREATE INDEX idempotency_key_age ON idempotency_key (created_at);
      """
    )
  ]

  private struct Earlier: Decodable {
    let fingerprint: Data
    let sealedReply: Data?
  }

  /// Sealed, because a reply may hold tokens.
  private struct StoredReply: Codable {
    let status: Int
    let headers: [String: String]
    let json: Data
  }

  private let context: Context

  public init(context: Context) {
    self.context = context
  }

  public func prune() async throws {
    try await context.db.execute(
      "DELETE FROM idempotency_key WHERE created_at < \(context.clock.now - .days(1))"
    )
  }

  func once(
    key given: String,
    request: WireRequest,
    caller: Caller?,
    _ run: () async throws -> WireResponse
  ) async throws -> WireResponse {
    let owner = caller?.id.description ?? request.client
    let key = Data(
      SHA256.digest("\(owner) \(try given.checked("Idempotency-Key", length: 1...255))".utf8)
    )
    let description =
      try JSON.encode([request.operation] + request.path) + JSON.encode(request.query)
    // Cut short and salted with the key, which is not stored, because a body may hold a password.
    let fingerprint = try Data(
      SHA256.digest(Array(given.utf8) + description + Self.sample(of: request.body)).prefix(4)
    )
    while try await !claim(key, fingerprint: fingerprint, seconds: request.deadline) {
      if let reply = try await earlierReply(key, fingerprint: fingerprint) { return reply }
      try await Task.sleep(for: .milliseconds(50))
    }
    do {
      return try await context.db.allOrNothing {
        let response = try await run()
        try await store(response, under: key)
        return response
      }
    } catch {
      // Runs even when the request was cancelled. If it fails, the lease frees the key.
      let release: SQL = "DELETE FROM idempotency_key WHERE key = \(key) AND sealed_reply IS NULL"
      _ = await Task { try await context.db.execute(release) }.result
      throw error
    }
  }

  /// A large upload is known by its beginning and its size.
  private static func sample(of body: WireBody) throws -> [UInt8] {
    guard case .binary(let file) = body, file.isOnDisk else { return try body.bytes }
    return try file.read(0..<1 << 20) + String(file.count).utf8
  }

  private func store(_ response: WireResponse, under key: Data) async throws {
    let reply = try StoredReply(
      status: response.status,
      headers: response.headers,
      json: Data(response.body.bytes)
    )
    let sealed = Data(context.secrets.seal(Array(try JSON.encode(reply))))
    let wasStored = try await context.db.affectsRow(
      """
      UPDATE idempotency_key SET sealed_reply = \(sealed)
      WHERE key = \(key) AND sealed_reply IS NULL
      """
    )
    guard wasStored else {
      throw Problem.unavailable(
        .serverBusy,
        detail: "A repeat of this request has overtaken it. Try again."
      )
    }
  }

  private func claim(_ key: Data, fingerprint: Data, seconds: Int) async throws -> Bool {
    let claimant = try context.processSession.claimant()
    return try await context.db.affectsRow(
      """
      INSERT INTO idempotency_key AS earlier (key, fingerprint, claimant, lease_until, created_at)
      VALUES (\(key), \(fingerprint), \(claimant),
        clock_timestamp() + \(seconds) * interval '1 second', \(context.clock.now))
      ON CONFLICT (key) DO UPDATE SET
        fingerprint = excluded.fingerprint, claimant = excluded.claimant,
          lease_until = excluded.lease_until
      WHERE earlier.sealed_reply IS NULL AND claim_is_free(earlier.claimant, earlier.lease_until)
      """
    )
  }

  /// Nil while the first request is still running.
  private func earlierReply(_ key: Data, fingerprint: Data) async throws -> WireResponse? {
    let earlier: Earlier? = try await context.db.first(
      "SELECT fingerprint, sealed_reply FROM idempotency_key WHERE key = \(key)"
    )
    guard earlier?.fingerprint ?? fingerprint == fingerprint else {
      throw Problem.invalid(
        "Idempotency-Key",
        "was already used for a different request",
        .malformedRequest
      )
    }
    guard let sealed = earlier?.sealedReply else { return nil }
    let stored: StoredReply = try JSON.decode(from: Data(context.secrets.open(Array(sealed))))
    return WireResponse(
      status: stored.status,
      headers: stored.headers.merging(["Idempotent-Replayed": "true"]) { $1 },
      body: stored.json.isEmpty ? .none : .json(Array(stored.json))
    )
  }
}
