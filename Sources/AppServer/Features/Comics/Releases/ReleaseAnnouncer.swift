import API
import Accounts
import Database
import Foundation
import Localization
import Notifications
import Runtime
import Service

extension NotificationKind {
  static let comicRelease = Self(
    "comic-release",
    title: LocalizedText("New comics"),
    feature: .comics
  )
}

/// Tells each user once, from nine in their morning, of all that comes out that day.
struct ReleaseAnnouncer: Sendable {
  private static let mostNamed = 10

  let context: Context
  let outbox: Outbox

  func announce() async throws {
    let around = Day(context.clock.now, in: .gmt)
    let untold: SQL =
      """
      NOT EXISTS (
        SELECT FROM comic_announcement
        WHERE user_id = follow.user_id AND day >= on_sale_date
      )
      """
    let releases = try await UpcomingIssue.all(
      on: around.advanced(by: -1)...around.advanced(by: 1),
      where: untold,
      in: context.db
    )
    let byUser = Dictionary(grouping: releases, by: \.userID)
    try await context.dailySweep("Announcing new comics", over: byUser.keys) { user, today in
      let due = byUser[user.id, default: []].filter { $0.onSaleDate == today }
      guard !due.isEmpty else { return }
      try await announce(due, to: user.id, on: today)
    }
  }

  private func announce(_ releases: [UpcomingIssue], to user: User.ID, on today: Day) async throws {
    try await context.db.transaction { tx in
      let isFirst = try await tx.affectsRow(
        """
        INSERT INTO comic_announcement AS old (user_id, day)
        VALUES (\(user), \(today))
        ON CONFLICT (user_id) DO UPDATE SET day = excluded.day
        WHERE old.day < excluded.day
        """
      )
      if isFirst { try await outbox.add([Self.notification(of: releases, for: user)], in: tx) }
    }
  }

  private static func notification(
    of releases: [UpcomingIssue],
    for user: User.ID
  ) -> NewNotification {
    guard releases.count > 1 else {
      let only = releases[0]
      return NewNotification(
        user: user,
        kind: .comicRelease,
        title: LocalizedText("{name} is out today", ["name": only.name]),
        body: only.title.map(LocalizedText.init(verbatim:))
          ?? LocalizedText("From a series that you follow."),
        path: only.path,
        subjectID: only.id.description
      )
    }
    var names = releases.prefix(mostNamed).map(\.name)
    if releases.count > mostNamed { names.append("…") }
    return NewNotification(
      user: user,
      kind: .comicRelease,
      title: LocalizedText(
        "{count} of your comics is out today",
        plural: "{count} of your comics are out today",
        count: releases.count
      ),
      body: LocalizedText(verbatim: names.joined(separator: ", ")),
      path: "/comics?show=followed"
    )
  }
}
