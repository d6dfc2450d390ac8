import API
import Accounts
import Database
import Foundation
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
      "SELECT user_id, id, stake, picks, placed_at FROM football_ticket WHERE \(condition)")
    guard !rows.isEmpty else { return }
    let ids = Array(Set(rows.flatMap { $0.ticket.picks.map(\.matchId) }))
    let matches = Dictionary(
      uniqueKeysWithValues: try await StoredMatch.all(where: "game.id = ANY(\(ids))", in: tx).map {
        ($0.id, (play: $0.play, kickOff: $0.kickOff))
      })
    var notifications: [NewNotification] = []
    for row in rows {
      var ticket = row.ticket
      ticket.picks = ticket.picks.map { $0.settled(by: matches[$0.matchId], now: context.clock.now) }
      guard ticket.picks != row.ticket.picks else { continue }
      let updated = try await tx.execute(
        """
        UPDATE football_ticket SET picks = \(json: ticket.picks), has_open_picks = \(ticket.picks.contains { $0.status == .open })
        WHERE user_id = \(row.userID) AND id = \(ticket.id)
        """)
      if updated == 1, let payout = ticket.shown.payout, payout != row.ticket.shown.payout {
        notifications.append(Self.notification(of: ticket, payout: payout, for: row.userID))
      }
    }
    _ = try await outbox.add(notifications, in: tx)
  }

  private static func notification(of ticket: PlacedTicket, payout: Amount, for user: User.ID) -> NewNotification {
    let title =
      switch ticket.status {
      case .won: LocalizedText(en: "Your ticket won", it: "La tua schedina ha vinto")
      case .lost: LocalizedText(en: "Your ticket lost", it: "La tua schedina ha perso")
      default: LocalizedText(en: "Your ticket is void", it: "La tua schedina è annullata")
      }
    let (stake, paid) = (ticket.stake.text(minimumDecimals: 2), payout.text(minimumDecimals: 2))
    let body = LocalizedText(
      en: "A stake of \(stake) returns \(paid) in play money.",
      it: "Una puntata di \(stake.replacing(".", with: ",")) rende \(paid.replacing(".", with: ",")) in denaro finto.")
    return NewNotification(
      user: user, kind: .ticketSettled, title: title, body: body, path: "/football/ticket",
      subjectID: ticket.id.description)
  }
}
