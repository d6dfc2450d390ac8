import API
import Database
import Foundation
import Service

/// The inbox, channels and times in an export. Channels' secrets are in it, or they could not work
/// elsewhere.
struct NotificationData: PersonalData {
  struct SavedChannel: Codable {
    let kind: Channel.Kind
    let name: String?
    let target: ChannelTarget?
    let enabled: Bool
    let digest: Bool
    let mutedKinds: [String]
  }

  struct Part: Codable {
    let times: Preferences.Times
    let channels: [SavedChannel]
    let devices: [PushDevice]
    let inbox: [InboxItem]
  }

  let name = "notifications"
  let context: Context
  let channels: Channels
  let preferences: Preferences

  func export(of user: User.ID, in tx: Transaction) async throws -> Part {
    let saved = try await channels.all(of: user, in: tx).map { stored in
      SavedChannel(
        kind: stored.channel.kind,
        name: stored.channel.name,
        target: target(of: stored),
        enabled: stored.channel.enabled,
        digest: stored.channel.digest,
        mutedKinds: stored.mutedKinds
      )
    }
    return try await Part(
      times: preferences.times(of: user, in: tx),
      channels: saved,
      devices: PushDevices.all(of: user, in: tx),
      inbox: tx.rows(
        """
        SELECT \(Inbox.columns) FROM notification WHERE account_id = \(user) AND in_inbox
        ORDER BY created_at
        """
      )
    )
  }

  func restore(_ part: Part, for user: User.ID, in tx: Transaction) async throws {
    try await preferences.save(part.times, of: user, in: tx)
    guard part.channels.count <= Channels.mostPerUser else {
      throw Problem.invalid("channels", "has too many entries", .tooManyChannelsInFile)
    }
    for channel in part.channels { try await restore(channel: channel, for: user, in: tx) }
    let items = part.inbox
    // Old news is not delivered again, and the ids of its subjects mean nothing here.
    try await tx.execute(
      """
      INSERT INTO notification (id, account_id, kind, title, body, path, in_inbox, created_at,
        read_at, withdrawn_at)
      SELECT gen_random_uuid(), \(user), kind, title, body, path, true, created_at, read_at,
        withdrawn_at
      FROM unnest(\(items.map(\.kind)), \(items.map(\.title)), \(items.map(\.body)),
        \(items.map { try $0.path.checkedAsAppPath("inbox.path") }),
          \(items.map(\.createdAt)), \(items.map(\.readAt)), \(items.map(\.withdrawnAt)))
        AS saved (kind, title, body, path, created_at, read_at, withdrawn_at)
      WHERE NOT EXISTS (
        SELECT FROM notification AS old
        WHERE account_id = \(user)
          AND (old.created_at, old.title, old.body) = (saved.created_at, saved.title, saved.body))
      """
    )
  }

  /// A device outlives its session, but not the account that last used it.
  func erase(_ user: User.ID, in tx: Transaction) async throws {
    try await tx.execute(
      "DELETE FROM push_device USING session WHERE session.id = session_id AND account_id = \(user)"
    )
  }

  private func target(of stored: Channels.Stored) -> ChannelTarget? {
    try? stored.sealedTarget.map { try context.secrets.open($0, as: ChannelTarget.self) }
  }

  private func restore(
    channel saved: SavedChannel,
    for user: User.ID,
    in tx: Transaction
  ) async throws {
    var id = try await channels.all(of: user, in: tx).first {
      $0.channel.kind == saved.kind && target(of: $0) == saved.target
    }?.channel.id
    if id == nil, let target = saved.target {
      id = try await channels.create(
        ChannelRequest(kind: saved.kind, name: saved.name, target: target),
        for: user,
        in: tx
      ).id
    }
    try await tx.execute(
      """
      UPDATE channel
      SET enabled = \(saved.enabled), digest = \(saved.digest), muted_kinds = \(saved.mutedKinds)
      WHERE id = \(id)
      """
    )
  }
}
