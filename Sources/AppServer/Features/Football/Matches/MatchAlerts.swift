import API
import Accounts
import Database
import Foundation
import Localization
import Notifications
import Runtime

extension NotificationKind {
  static let kickOff = football("kick-off", LocalizedText("Kick-offs"))
  static let goal = football("goal", LocalizedText("Goals", context: "kind of notification"))
  static let fullTime = football(
    "full-time",
    LocalizedText("Final scores"),
    lifetime: .hours(12)
  )
  static let ticketSettled = football(
    "ticket",
    LocalizedText("Settled tickets"),
    lifetime: nil
  )

  private static func football(
    _ name: String,
    _ title: LocalizedText,
    lifetime: TimeInterval? = .minutes(15)
  ) -> NotificationKind {
    NotificationKind(
      "football-\(name)",
      title: title,
      feature: .football,
      lifetime: lifetime
    )
  }
}

struct MatchAlerts: Sendable {
  let outbox: Outbox

  func announce(_ changes: [MatchChange], of match: StoredMatch, in tx: Transaction) async throws {
    guard !changes.isEmpty else { return }
    let followers: [User.ID] = try await tx.rows(
      """
      SELECT DISTINCT user_id
      FROM football_follow
      WHERE team_id IN (\(match.homeID), \(match.awayID))
      """
    )
    for change in changes {
      let (kind, title, body) = Self.wording(of: change, in: match)
      let notifications = followers.map { user in
        NewNotification(
          user: user,
          kind: kind,
          title: title,
          body: body,
          path: match.id.matchPath,
          subjectID: match.id.description
        )
      }
      let sent = try await outbox.add(notifications, in: tx).compactMap(\.self)
      switch change {
      case .goal(let side, let number, _, _):
        try await remember(sent, ofGoal: number, for: side, of: match, in: tx)
      case .disallowed(let side, let number):
        try await withdrawAlerts(ofGoal: number, for: side, of: match, in: tx)
      case .kickOff, .fullTime: break
      }
    }
  }

  /// They are withdrawn if the goal is disallowed.
  private func remember(
    _ sent: [InboxItem.ID],
    ofGoal number: Int,
    for side: FootballSide,
    of match: StoredMatch,
    in tx: Transaction
  ) async throws {
    guard !sent.isEmpty else { return }
    try await tx.execute(
      """
      INSERT INTO football_goal_alert (match_id, side, number, notifications)
      VALUES (\(match.id), \(side.rawValue), \(number), \(sent))
      ON CONFLICT (match_id, side, number)
      DO UPDATE SET notifications = excluded.notifications
      """
    )
  }

  private func withdrawAlerts(
    ofGoal number: Int,
    for side: FootballSide,
    of match: StoredMatch,
    in tx: Transaction
  ) async throws {
    let mistaken: [InboxItem.ID] = try await tx.rows(
      """
      WITH gone AS (
        DELETE FROM football_goal_alert
        WHERE (match_id, side, number) = (\(match.id), \(side.rawValue), \(number))
        RETURNING notifications
      )
      SELECT unnest(notifications)
      FROM gone
      """
    )
    try await outbox.withdraw(mistaken, in: tx)
  }

  private static func wording(
    of change: MatchChange,
    in match: StoredMatch
  ) -> (kind: NotificationKind, title: LocalizedText, body: LocalizedText) {
    func line(_ score: FootballScore?) -> String {
      "\(match.home) \(score?.text ?? "–") \(match.away)"
    }
    func team(_ side: FootballSide) -> String { side == .home ? match.home : match.away }
    let standing = line(match.play.score)
    switch change {
    case .kickOff:
      return (
        .kickOff, LocalizedText("Kick-off: {match}", ["match": line(nil)]),
        LocalizedText(verbatim: match.league)
      )
    case .goal(let side, _, let score, let scorer):
      let goal =
        scorer?.kind == .ownGoal
        ? LocalizedText("Own goal for {team}.", ["team": team(side)])
        : LocalizedText("Goal for {team}.", ["team": team(side)])
      let minute = scorer?.minute.map { "\($0)′" }
      return (
        .goal, LocalizedText("Goal! {score}", ["score": line(score)]),
        LocalizedText(joining: [goal, scorer?.player, minute])
      )
    case .disallowed(let side, _):
      return (
        .goal, LocalizedText("Goal disallowed: {score}", ["score": standing]),
        LocalizedText("The goal for {team} does not count.", ["team": team(side)])
      )
    case .fullTime:
      let title = LocalizedText("Full time: {score}", ["score": standing])
      return (.fullTime, title, ending(of: match))
    }
  }

  private static func ending(of match: StoredMatch) -> LocalizedText {
    if let shootOut = match.play.shootOut {
      return LocalizedText("{score} on penalties", ["score": shootOut.text])
    }
    if match.play.hadExtraTime { return LocalizedText("After extra time", context: "notification") }
    return LocalizedText(verbatim: match.league)
  }
}
