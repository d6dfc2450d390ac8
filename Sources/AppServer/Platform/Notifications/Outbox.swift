import API
import Accounts
import Database
import Foundation
import Localization
import Runtime
import Service

/// Where modules leave notifications, in the transaction that causes them.
public struct Outbox: Sendable {
  let context: Context
  let sendsMail: Bool
  private let declared = ModuleList<NotificationKind>()

  init(context: Context, sendsMail: Bool) {
    self.context = context
    self.sendsMail = sendsMail
  }

  var kinds: [NotificationKind] { declared.all }

  /// Lists kinds in the preferences. Call it as the module is put together.
  public func declare(_ kinds: NotificationKind...) {
    for kind in kinds { declared.add(kind) }
  }

  /// Takes the same few statements for ten thousand as for one. Gives an id for each, in order: nil
  /// for a duplicate, and for a user who is disabled or gone, or has hidden its module.
  @discardableResult
  public func add(_ new: [NewNotification], in tx: Transaction) async throws -> [InboxItem.ID?] {
    guard !new.isEmpty else { return [] }
    let ids = new.map { _ in InboxItem.ID() }
    var texts: [String?] = []
    for (index, notification) in new.enumerated() {
      // Thousands of trackers may get the same one.
      let isRepeated = index > 0 && notification.attachment == new[index - 1].attachment
      texts.append(isRepeated ? texts[index - 1] : try notification.attachment?.json)
    }
    let locales = try await locales(of: new.map(\.user), in: tx)
    // One odd title must not undo the transaction that found a price.
    let titles = zip(new, locales).map { $0.title.text(in: $1).withoutNUL }
    let bodies = zip(new, locales).map { $0.body.text(in: $1).withoutNUL }
    let added = Set<InboxItem.ID>(
      try await tx.rows(
        """
        INSERT INTO notification (id, account_id, kind, title, body, path, subject_id, dedupe_key,
          attachment, in_inbox, created_at)
        SELECT new.id, account.id, new.kind, title, body, path, subject_id, dedupe_key,
          attachment, inbox.enabled AND new.kind <> ALL(inbox.muted_kinds), \(context.clock.now)
        FROM unnest(\(ids), \(new.map(\.user)), \(new.map(\.kind.name)), \(titles), \(bodies),
            \(new.map(\.path)), \(new.map(\.subjectID)), \(new.map(\.dedupeKey)),
            \(texts)::jsonb[], \(new.map(\.kind.feature)))
          AS new (id, account_id, kind, title, body, path, subject_id, dedupe_key, attachment,
            module)
        JOIN account ON account.id = new.account_id AND disabled_at IS NULL
          AND (module IS NULL OR module <> ALL(hidden_modules))
        JOIN channel AS inbox ON inbox.account_id = account.id AND inbox.kind = 'inbox'
        FOR KEY SHARE OF account
        ON CONFLICT DO NOTHING RETURNING id
        """
      )
    )
    try await queueDeliveries(of: ids.filter(added.contains), in: tx)
    let recipients = zip(ids, new).compactMap { id, notification in
      added.contains(id) ? notification.user : nil
    }
    try await Inbox.announceChange(to: recipients, in: tx)
    return ids.map { added.contains($0) ? $0 : nil }
  }

  /// Marks notifications as mistaken, and stops those that have not gone out yet.
  public func withdraw(_ ids: [InboxItem.ID], in tx: Transaction) async throws {
    let users: [User.ID] = try await tx.rows(
      """
      UPDATE notification SET withdrawn_at = \(context.clock.now)
      WHERE id = ANY(\(ids)) AND withdrawn_at IS NULL RETURNING account_id
      """
    )
    try await tx.execute("DELETE FROM delivery WHERE notification_id = ANY(\(ids))")
    try await Inbox.announceChange(to: users, in: tx)
  }

  /// Takes back a withdrawal. Nothing is sent again.
  public func reinstate(_ ids: [InboxItem.ID], in tx: Transaction) async throws {
    let users: [User.ID] = try await tx.rows(
      "UPDATE notification SET withdrawn_at = NULL WHERE id = ANY(\(ids)) RETURNING account_id"
    )
    try await Inbox.announceChange(to: users, in: tx)
  }

  /// One for each user, in order.
  private func locales(of users: [User.ID], in tx: Transaction) async throws -> [UserLocale] {
    try await tx.rows(
      """
      SELECT coalesce(language, \(Language.en)) AS language, region
      FROM unnest(\(users)) WITH ORDINALITY AS recipient (id, place) LEFT JOIN account USING (id)
      ORDER BY place
      """
    )
  }

  /// The locks make a channel or device that is being removed drop out, rather than fail the
  /// caller's transaction.
  private func queueDeliveries(of ids: [InboxItem.ID], in tx: Transaction) async throws {
    let queued: [Destination.Key] = try await tx.rows(
      """
      WITH wanted AS MATERIALIZED (
        SELECT place, notification.id AS notification_id, channel.id AS channel_id, channel.kind,
          account.id AS account_id
        FROM unnest(\(ids)) WITH ORDINALITY AS new (id, place)
        JOIN notification USING (id)
        JOIN account ON account.id = notification.account_id
        JOIN channel ON channel.account_id = account.id
        WHERE enabled AND channel.kind <> 'inbox' AND notification.kind <> ALL(muted_kinds)
          AND (channel.kind <> 'email' OR \(sendsMail) AND email_verified_at IS NOT NULL)
          AND (channel.kind <> 'push' OR EXISTS (
            SELECT FROM session JOIN push_device ON session_id = session.id
            WHERE session.account_id = account.id))
        FOR KEY SHARE OF channel
      ), pushed AS MATERIALIZED (
        SELECT place, notification_id, channel_id, push_device.id AS device_id, transport AS lane
        FROM wanted JOIN session USING (account_id) JOIN push_device ON session_id = session.id
        WHERE kind = 'push' FOR KEY SHARE OF push_device)
      INSERT INTO delivery (notification_id, channel_id, device_id, lane)
      SELECT notification_id, channel_id, device_id, lane
      FROM (TABLE pushed UNION ALL SELECT place, notification_id, channel_id, NULL, kind FROM wanted
        WHERE kind <> 'push') AS each
      ORDER BY place
      RETURNING destination, lane, (SELECT account_id FROM channel WHERE channel.id = channel_id)
      """
    )
    try await DeliveryRun.start(for: queued, in: tx)
  }
}

extension InboxAttachment {
  fileprivate var json: String {
    get throws { String(decoding: try JSON.encode(self), as: UTF8.self) }
  }
}
