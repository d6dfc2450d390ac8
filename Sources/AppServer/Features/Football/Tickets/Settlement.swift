import API
import Accounts
import Database
import Foundation
import Localization
import Money
import Notifications
import Runtime
import Service

/// Brings tickets into line with their matches. A corrected result settles them anew.
struct Settlement: Sendable {
  private struct Row: Decodable {
    let userID: User.ID
    let ticket: PlacedTicket
  }

  let context: Context
  let outbox: Outbox

  /// For picks that become void by time alone.
  func settleOverdue() async throws {
    try await context.db.transaction { tx in
      try await tx.lock("football")
      try await settle(where: "has_open_picks", in: tx)
    }
  }

  func settle(where condition: SQL, in tx: Transaction) async throws {
    let rows: [Row] = try await tx.rows(
      "SELECT user_id, id, stake, picks, placed_at FROM football_ticket WHERE \(condition)"
    )
    guard !rows.isEmpty else { return }
    let ids = Array(Set(rows.flatMap { $0.ticket.picks.map(\.matchId) }))
    var matches: [FootballMatch.ID: (play: MatchState, kickOff: Date)] = [:]
    for match in try await StoredMatch.all(where: "game.id = ANY(\(ids))", in: tx) {
      matches[match.id] = (match.play, match.kickOff)
    }
    var notifications: [NewNotification] = []
    for row in rows {
      var ticket = row.ticket
      ticket.picks = ticket.picks.map { pick in
        pick.settled(by: matches[pick.matchId], now: context.clock.now)
      }
      guard ticket.picks != row.ticket.picks else { continue }
      let wasUpdated = try await tx.affectsRow(
        """
        UPDATE football_ticket
        SET picks = \(json: ticket.picks),
          has_open_picks = \(ticket.picks.contains { $0.status == .open })
        WHERE user_id = \(row.userID) AND id = \(ticket.id)
        """
      )
      if wasUpdated, let payout = ticket.shown.payout, payout != row.ticket.shown.payout {
        notifications.append(Self.notification(of: ticket, payout: payout, for: row.userID))
      }
    }
    _ = try await outbox.add(notifications, in: tx)
  }

  private static func notification(
    of ticket: PlacedTicket,
    payout: Amount,
    for user: User.ID
  ) -> NewNotification {
    let title =
      switch ticket.status {
      case .won: LocalizedText("Your ticket won")
      case .lost: LocalizedText("Your ticket lost")
      default: LocalizedText("Your ticket is void")
      }
    let stake = LocalizedText(decimal: ticket.stake.text(minimumDecimals: 2))
    let paid = LocalizedText(decimal: payout.text(minimumDecimals: 2))
    let body = LocalizedText(
      "A stake of {stake} returns {payout} in play money.",
      ["stake": stake, "payout": paid]
    )
    return NewNotification(
      user: user,
      kind: .ticketSettled,
      title: title,
      body: body,
      path: "/football/ticket",
      subjectID: ticket.id.description
    )
  }
}
