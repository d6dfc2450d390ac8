import API
import Accounts
import Database
import Foundation
import Jobs
import Localization
import Notifications
import Runtime
import Service

extension Today {
  public static let migrations = [
    Migration(
      "today",
      1,
      """
      CREATE TABLE morning_brief (
        account_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE,
        time text NOT NULL,
        sent_on date
      );
      """
    )
  ]
}

/// Sends Today as one notification a day, to those who have chosen a time for it.
struct MorningBriefs: PersonalData {
  private struct Wish: Decodable {
    let accountID: User.ID
    let time: TimeOfDay
    let sentOn: Day?
  }

  private static let kind = NotificationKind(
    "morning-brief",
    title: LocalizedText("Morning brief"),
    lifetime: .hours(12)
  )
  private static let namedOfEach = 4

  let name = "morningBrief"
  let context: Context
  let outbox: Outbox
  let today: Today

  func register(in registry: Registry) {
    outbox.declare(Self.kind)
    registry.personalData.add(self)
    registry.jobs.every(.minutes(1), "send-morning-briefs", run: sendDue)
    addRoutes(to: registry.routes)
  }

  private func addRoutes(to routes: Router) {
    routes.on(TodayRoutes.brief) { call in try await brief(of: call.user, in: context.db) }
    routes.on(TodayRoutes.setBrief) { call in
      try await save(call.input, of: call.user, in: context.db)
      return call.input
    }
  }

  func export(of user: User.ID, in tx: Transaction) async throws -> MorningBrief {
    try await brief(of: user, in: tx)
  }

  func restore(_ part: MorningBrief, for user: User.ID, in tx: Transaction) async throws {
    if part.time != nil { try await save(part, of: user, in: tx) }
  }

  func erase(_ user: User.ID, in tx: Transaction) {}

  private func brief(of user: User.ID, in db: some SQLRunner) async throws -> MorningBrief {
    MorningBrief(
      time: try await db.first("SELECT time FROM morning_brief WHERE account_id = \(user)")
    )
  }

  private func save(_ brief: MorningBrief, of user: User.ID, in db: some SQLRunner) async throws {
    guard let time = brief.time else {
      try await db.execute("DELETE FROM morning_brief WHERE account_id = \(user)")
      return
    }
    // A time that has passed means tomorrow.
    let skippedDay = try await dayIfDue(at: time, for: db.user(user))
    try await db.execute(
      """
      INSERT INTO morning_brief (account_id, time, sent_on)
      VALUES (\(user), \(time.description), \(skippedDay))
      ON CONFLICT (account_id) DO UPDATE SET time = excluded.time, sent_on = excluded.sent_on
      """
    )
  }

  private func dayIfDue(at time: TimeOfDay, for user: User) -> Day? {
    let now = context.clock.now
    return user.zone.hasReached(time, at: now) ? Day(now, in: user.zone) : nil
  }

  private func sendDue() async throws {
    let wishes: [Wish] = try await context.db.rows(
      "SELECT account_id, time, sent_on FROM morning_brief"
    )
    let byUser = Dictionary(uniqueKeysWithValues: wishes.map { ($0.accountID, $0) })
    try await context.dailySweep("Sending a morning brief", over: byUser.keys) { user in
      byUser[user]?.time
    } run: { user, day in
      guard byUser[user.id]?.sentOn != day else { return }
      try await send(to: user)
    }
  }

  /// A day with nothing to do sends nothing.
  private func send(to user: User) async throws {
    let list = await today.list(for: user)
    let lines = list.sections.map { section in
      let named = section.items.prefix(Self.namedOfEach).map(\.title).joined(separator: "; ")
      let rest = section.total - Self.namedOfEach
      return "\(section.title): \(named)" + (rest > 0 ? " (+\(rest))" : "")
    }
    let brief = NewNotification(
      user: user.id,
      kind: Self.kind,
      title: LocalizedText("Your day"),
      body: LocalizedText(verbatim: lines.joined(separator: "\n")),
      path: "/today",
      dedupeKey: list.date.description
    )
    try await context.db.transaction { tx in
      try await tx.execute(
        "UPDATE morning_brief SET sent_on = \(list.date) WHERE account_id = \(user.id)"
      )
      if !lines.isEmpty { try await outbox.add([brief], in: tx) }
    }
  }
}
