import API
import Accounts
import Database
import Foundation
import Money
import Runtime
import Service

struct Tickets: Sendable {
  let context: Context
  let throttle: Throttle

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(FootballTicketRoutes.place) { call in try await place(call.input, for: call.user) }
    routes.on(FootballTicketRoutes.get) { call in
      let found = try await Self.all(of: call.user, where: "id = \(call.path)", in: db)
      return try found.first.orNotFound(.noSuchTicket).shown
    }
    routes.on(FootballTicketRoutes.list) { call in
      let page = try call.page
      let after = try page.afterCursor(SortKey<Date, FootballTicket.ID>.self, by: "placed_at, id")
      let tickets = try await Self.all(of: call.user, where: after, limit: page.rowsToFetch, in: db)
      return try page.page(tickets, key: { SortKey($0.placedAt, $0.id) }, item: \.shown)
    }
    routes.perform(FootballTicketRoutes.delete) { call in try await delete(call.path, of: call.user)
    }
  }

  private func delete(_ id: FootballTicket.ID, of user: User.ID) async throws {
    try await db.transaction { tx in
      let ticket = try await tx.first(
        """
        DELETE FROM football_ticket
        WHERE user_id = \(user) AND id = \(id)
        RETURNING id, stake, picks, placed_at
        """,
        as: PlacedTicket.self
      ).orNotFound(.noSuchTicket)
      try await Balances.keepGain(of: ticket.shown, for: user, in: tx)
    }
  }

  static func all(
    of user: User.ID,
    where condition: SQL = "true",
    limit: Int? = nil,
    in db: some SQLRunner
  ) async throws -> [PlacedTicket] {
    try await db.rows(
      """
      SELECT id, stake, picks, placed_at
      FROM football_ticket
      WHERE user_id = \(user) AND \(condition)
      ORDER BY placed_at DESC, id DESC LIMIT \(limit)
      """
    )
  }

  static func store(_ ticket: PlacedTicket, for user: User.ID, in db: some SQLRunner) async throws {
    try ticket.validate()
    try await db.execute(
      """
      INSERT INTO football_ticket (user_id, id, stake, picks, match_ids, has_open_picks, placed_at)
      VALUES (
        \(user), \(ticket.id), \(ticket.stake), \(json: ticket.picks),
        \(ticket.picks.map(\.matchId)), \(ticket.picks.contains { $0.status == .open }),
        date_trunc('milliseconds', \(ticket.placedAt))
      )
      ON CONFLICT DO NOTHING
      """
    )
  }

  private func place(_ request: NewFootballTicket, for user: User.ID) async throws -> FootballTicket
  {
    let ids = request.picks.map(\.matchId)
    try PlacedTicket.validate(matches: ids)
    try await throttle.spend(.tickets, of: user)
    let matches = try await StoredMatch.all(where: "game.id = ANY(\(ids))", in: db)
    let now = context.clock.now
    let picks = try request.picks.enumerated().map { index, wanted in
      let field = "picks[\(index)]"
      guard let match = matches.first(where: { $0.id == wanted.matchId })?.shown(at: now) else {
        throw Problem.invalid("\(field).matchId", "is no match that Magpie knows", .unknownMatch)
      }
      let name = "\(match.home.name) – \(match.away.name)"
      guard let pick = FootballPick(wanted.outcome, in: match), match.takesPicks else {
        throw Problem(409, "picks-closed", .picksClosed(match: name), field: "\(field).matchId")
      }
      if let expected = wanted.odds, expected != pick.odds {
        throw Problem(
          409,
          "odds-changed",
          .oddsChanged(match: name, odds: pick.odds),
          field: "\(field).odds"
        )
      }
      return pick
    }
    let ticket = PlacedTicket(stake: request.stake, picks: picks, placedAt: now)
    try await Self.store(ticket, for: user, in: db)
    return ticket.shown
  }
}

extension FootballPick {
  /// At the match's present odds, if it has any.
  init?(_ outcome: FootballOutcome, in match: FootballMatch) {
    guard let odds = match.odds else { return nil }
    self.init(
      matchId: match.id,
      home: match.home.name,
      away: match.away.name,
      kickOff: match.kickOff,
      outcome: outcome,
      odds: odds[outcome],
      bookmaker: odds.bookmaker,
      status: .open
    )
  }
}
