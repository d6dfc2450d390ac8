import API
import Accounts
import Crypto
import Database
import Foundation
import Localization
import Runtime
import Service

struct Channels: Sendable {
  struct Stored: Decodable {
    let channel: Channel
    let sealedTarget: Data?
    let mutedKinds: [String]
  }

  static let mostPerUser = 25

  let context: Context
  let sendsMail: Bool

  func addRoutes(to routes: Router) {
    routes.on(ChannelRoutes.list) { call in
      try await call.page.slice(of: all(of: call.user, in: context.db).map(\.channel))
    }
    routes.on(ChannelRoutes.create) { call in
      try await context.db.transaction { tx in try await create(call.input, for: call.user, in: tx)
      }
    }
    routes.on(ChannelRoutes.update) { call in
      try await context.db.transaction { tx in
        try await update(call.path, of: call.user, with: call.input, in: tx)
      }
    }
    routes.perform(ChannelRoutes.delete) { call in
      guard try await channel(call.path, of: call.user, in: context.db).kind.service != nil else {
        throw Problem(409, "built-in", .builtInChannel)
      }
      try await context.db.execute("DELETE FROM channel WHERE id = \(call.path)")
    }
  }

  func all(of user: User.ID, in db: some SQLRunner) async throws -> [Stored] {
    let unverified = MessageSender.unverifiedAddress.text(in: try await db.user(user).locale)
    return try await db.rows(
      """
      SELECT channel.id, kind, name, enabled, digest, last_delivered_at, failed_at,
        channel.created_at, sealed_target, muted_kinds, NULL AS signing_secret,
        CASE kind WHEN 'email' THEN email ELSE summary END AS summary,
        CASE WHEN kind = 'email'
        AND email_verified_at IS NULL THEN \(unverified)
        ELSE failure END AS failure
      FROM channel JOIN account ON account.id = account_id
      WHERE account_id = \(user) AND (kind <> 'email' OR \(sendsMail))
      ORDER BY array_position(ARRAY['inbox', 'push', 'email'], kind), channel.created_at, channel.id
      """
    )
  }

  func create(
    _ request: ChannelRequest,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> Channel {
    guard request.kind.service != nil else {
      throw Problem.invalid(
        "kind",
        "must be ntfy, telegram, discord, webhook or apprise",
        .malformedRequest
      )
    }
    try await tx.lock("channels of \(user)")
    guard try await all(of: user, in: tx).count < Self.mostPerUser else {
      throw Problem(409, "too-many", .tooManyChannels(limit: Self.mostPerUser))
    }
    let id: Channel.ID = try await tx.one(
      """
      INSERT INTO channel (account_id, kind, created_at)
      VALUES (\(user), \(request.kind.rawValue), \(context.clock.now)) RETURNING id
      """
    )
    return try await update(
      id,
      of: user,
      with: ChannelUpdate(name: request.name, target: request.target, digest: request.digest),
      in: tx
    )
  }

  private func channel(
    _ id: Channel.ID,
    of user: User.ID,
    in db: some SQLRunner
  ) async throws -> Channel {
    try await all(of: user, in: db).map(\.channel).first { $0.id == id }.orNotFound(.noSuchChannel)
  }

  private func update(
    _ id: Channel.ID,
    of user: User.ID,
    with change: ChannelUpdate,
    in tx: Transaction
  ) async throws -> Channel {
    let kind = try await channel(id, of: user, in: tx).kind
    guard kind != .inbox || change.digest != true else {
      throw Problem.invalid("digest", "does not apply to the inbox", .malformedRequest)
    }
    try await tx.execute(
      """
      UPDATE channel
      SET name = coalesce(\(change.name.map { try FieldRules.line($0, field: "name") }), name),
        enabled = coalesce(\(change.enabled), enabled), digest = coalesce(\(change.digest), digest)
      WHERE id = \(id)
      """
    )
    var target = change.target
    if kind == .webhook, target?.token == nil { target?.token = WebhookChannel.newSigningSecret() }
    if let target { try await setTarget(target, of: id, kind: kind, in: tx) }
    try await DeliveryRun.reconsider(for: user, in: tx)
    var updated = try await channel(id, of: user, in: tx)
    if kind == .webhook { updated.signingSecret = target?.token }
    return updated
  }

  /// What waits for the old target goes to the new one, at once.
  private func setTarget(
    _ target: ChannelTarget,
    of id: Channel.ID,
    kind: Channel.Kind,
    in tx: Transaction
  ) async throws {
    guard let service = try kind.service?.init(target) else {
      throw Problem.invalid("target", "does not apply to this channel", .malformedRequest)
    }
    try await tx.execute(
      """
      UPDATE channel
      SET sealed_target = \(context.secrets.seal(json: target)), summary = \(service.summary),
        failure = NULL, failed_at = NULL
      WHERE id = \(id)
      """
    )
    try await tx.execute(
      "UPDATE delivery SET attempts = 0, retry_at = NULL WHERE channel_id = \(id)"
    )
  }
}

extension SecretBox {
  func seal(json value: some Encodable) throws -> Data {
    try Data(seal(Array(JSON.encode(value))))
  }

  func open<Value: Decodable>(_ sealed: Data, as type: Value.Type) throws -> Value {
    try JSON.decode(type, from: Data(open(Array(sealed))))
  }
}
