import API
import Accounts
import Database
import Households
import Money
import Service

/// Each player's play money, which follows from their tickets.
struct Balances: Sendable {
  private static let start = Amount(millionths: 1_000_000_000)

  let db: Database

  func addRoutes(to routes: Router) {
    routes.on(FootballTicketRoutes.balances) { call in
      let players: [User.ID] = try await db.rows(Households.housemates(of: "\(call.user)"))
      var balances: [FootballBalance] = []
      for player in try await db.namedProfiles(players).values {
        balances.append(try await balance(of: player))
      }
      balances.sort { one, other in
        guard one.balance == other.balance else { return one.balance > other.balance }
        return one.player.username < other.player.username
      }
      return try call.page.slice(of: balances)
    }
  }

  /// For a ticket that is being deleted. An open one is given up.
  static func keepGain(
    of ticket: FootballTicket,
    for user: User.ID,
    in tx: Transaction
  ) async throws {
    try await tx.execute(
      """
      INSERT INTO football_deleted_tickets AS kept (user_id, gain)
      VALUES (\(user), \(ticket.gain))
      ON CONFLICT (user_id) DO UPDATE SET gain = kept.gain + excluded.gain
      """
    )
  }

  private func balance(of player: PublicProfile) async throws -> FootballBalance {
    let tickets = try await Tickets.all(of: player.id, in: db).map(\.shown)
    let deleted: Amount? = try await db.first(
      "SELECT gain FROM football_deleted_tickets WHERE user_id = \(player.id)"
    )
    return FootballBalance(
      player: player,
      balance: tickets.map(\.gain).reduce(Self.start + (deleted ?? .zero), +),
      inPlay: tickets.filter { $0.status == .open }.map(\.stake).reduce(.zero, +),
      won: tickets.count { $0.status == .won },
      lost: tickets.count { $0.status == .lost }
    )
  }
}

extension FootballTicket {
  fileprivate var gain: Amount { (payout ?? .zero) - stake }
}
