import API
import Accounts
import Database
import Localization
import Service

/// What is stored is the kinds that each channel leaves out, so new kinds and new channels start
/// switched on.
struct Preferences: Sendable {
  struct Times: Codable {
    var quietHours: QuietHours?
    var digestTime = DeliverySchedule.defaultDigestTime
  }

  let context: Context
  let outbox: Outbox
  let channels: Channels

  func addRoutes(to routes: Router) {
    routes.on(NotificationRoutes.preferences) { call in try await current(of: call.user) }
    routes.on(NotificationRoutes.updatePreferences) { call in
      try await context.db.transaction { tx in try await update(call.user, with: call.input, in: tx)
      }
      return try await current(of: call.user)
    }
  }

  func times(of user: User.ID, in db: some SQLRunner) async throws -> Times {
    try await db.first(
      "SELECT quiet_hours, digest_time FROM notification_schedule WHERE account_id = \(user)"
    )
      ?? Times()
  }

  func save(_ times: Times, of user: User.ID, in tx: Transaction) async throws {
    if let quiet = times.quietHours, quiet.start == quiet.end {
      throw Problem.invalid("quietHours.end", "must differ from the start", .endEqualsStart)
    }
    try await tx.execute(
      """
      INSERT INTO notification_schedule (account_id, quiet_hours, digest_time)
      VALUES (\(user), \(json: times.quietHours), \(times.digestTime.description))
      ON CONFLICT (account_id)
      DO UPDATE SET quiet_hours = excluded.quiet_hours, digest_time = excluded.digest_time
      """
    )
    try await DeliveryRun.reconsider(for: user, in: tx)
  }

  private func current(of user: User.ID) async throws -> NotificationPreferences {
    let account = try await context.db.user(user)
    let modules = context.settings.features.filter { !account.hiddenModules.contains($0) }
    let own = try await channels.all(of: user, in: context.db)
    let kinds = outbox.kinds.filter { $0.feature.map(modules.contains) ?? true }.map { kind in
      KindPreference(
        kind: kind.name,
        title: kind.title.text(in: account.locale),
        feature: kind.feature,
        channels: own.filter { !$0.mutedKinds.contains(kind.name) }.map(\.channel.id)
      )
    }
    let times = try await times(of: user, in: context.db)
    return NotificationPreferences(
      kinds: kinds,
      quietHours: times.quietHours,
      digestTime: times.digestTime
    )
  }

  private func update(
    _ user: User.ID,
    with change: NotificationPreferencesUpdate,
    in tx: Transaction
  ) async throws {
    try await tx.lock("channels of \(user)")
    let own = try await channels.all(of: user, in: tx).map(\.channel.id)
    for (kind, chosen) in change.channels ?? [:] {
      guard outbox.kinds.contains(where: { $0.name == kind }) else {
        throw Problem.invalid(
          "channels",
          "names a kind of notification that does not exist",
          .malformedRequest
        )
      }
      guard chosen.allSatisfy(own.contains) else {
        throw Problem.invalid(
          "channels.\(kind)",
          "must list ids of your own channels",
          .malformedRequest
        )
      }
      try await tx.execute(
        """
        UPDATE channel SET muted_kinds = array_remove(muted_kinds, \(kind)) || CASE
          WHEN id <> ALL(\(chosen)) THEN \([kind]) END
        WHERE id = ANY(\(own))
        """
      )
    }
    var times = try await times(of: user, in: tx)
    if let quietHours = change.quietHours { times.quietHours = quietHours.value }
    times.digestTime = change.digestTime ?? times.digestTime
    try await save(times, of: user, in: tx)
  }
}
