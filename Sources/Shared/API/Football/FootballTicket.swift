import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// An accumulator. Its amounts are play money, which is worth nothing and has no currency.
public struct FootballTicket: Payload, Identifiable {
  public typealias ID = Identifier<FootballTicket>

  public enum Status: String, OpenEnum {
    case open, won, lost, void, unknown
  }

  public var id: ID
  public var stake: Amount
  public var picks: [FootballPick]
  /// Without the void picks, like `possibleWin`.
  public var totalOdds: Amount
  public var possibleWin: Amount
  public var status: Status
  /// Nil while it is open. A void ticket returns its stake.
  public var payout: Amount?
  public var placedAt: Date

  public init(
    id: ID,
    stake: Amount,
    picks: [FootballPick],
    totalOdds: Amount,
    possibleWin: Amount,
    status: Status,
    payout: Amount? = nil,
    placedAt: Date
  ) {
    self.id = id
    self.stake = stake
    self.picks = picks
    self.totalOdds = totalOdds
    self.possibleWin = possibleWin
    self.status = status
    self.payout = payout
    self.placedAt = placedAt
  }
}

/// The odds and the kick-off are those of the moment when the ticket was placed.
public struct FootballPick: Payload, Equatable {
  public var matchId: FootballMatch.ID
  public var home: String
  public var away: String
  public var kickOff: Date
  public var outcome: FootballOutcome
  public var odds: Amount
  /// Nil for the fair odds of Magpie's own model.
  public var bookmaker: String?
  public var status: FootballTicket.Status
  /// After 90 minutes.
  public var score: FootballScore?

  public init(
    matchId: FootballMatch.ID,
    home: String,
    away: String,
    kickOff: Date,
    outcome: FootballOutcome,
    odds: Amount,
    bookmaker: String? = nil,
    status: FootballTicket.Status,
    score: FootballScore? = nil
  ) {
    self.matchId = matchId
    self.home = home
    self.away = away
    self.kickOff = kickOff
    self.outcome = outcome
    self.odds = odds
    self.bookmaker = bookmaker
    self.status = status
    self.score = score
  }
}

public struct NewFootballTicket: Payload {
  public struct Pick: Payload {
    public var matchId: FootballMatch.ID
    public var outcome: FootballOutcome
    /// The odds that the user saw. If they have moved since, the answer is 409 `odds-changed`.
    public var odds: Amount?

    public init(matchId: FootballMatch.ID, outcome: FootballOutcome, odds: Amount? = nil) {
      self.matchId = matchId
      self.outcome = outcome
      self.odds = odds
    }
  }

  public var stake: Amount
  public var picks: [Pick]

  public init(stake: Amount, picks: [Pick]) {
    self.stake = stake
    self.picks = picks
  }
}

/// How someone's play money stands. Everyone starts with 1,000, and may go below zero.
public struct FootballBalance: Payload {
  public var player: PublicProfile
  public var balance: Amount
  /// The stakes of open tickets, which the balance is without.
  public var inPlay: Amount
  public var won: Int
  public var lost: Int

  public init(player: PublicProfile, balance: Amount, inPlay: Amount, won: Int, lost: Int) {
    self.player = player
    self.balance = balance
    self.inPlay = inPlay
    self.won = won
    self.lost = lost
  }
}

public enum FootballTicketRoutes {
  public static let list = Route<Empty, Empty, Page<FootballTicket>>(
    "listFootballTickets",
    .get,
    "/football/tickets",
    access: .user,
    summary: "The placed tickets, newest first"
  )
  public static let place = Route<Empty, NewFootballTicket, FootballTicket>(
    "placeFootballTicket",
    .post,
    "/football/tickets",
    access: .user,
    status: 201,
    summary: "Place a play-money ticket, which freezes its odds"
  )
  public static let get = Route<FootballTicket.ID, Empty, FootballTicket>(
    "getFootballTicket",
    .get,
    "/football/tickets/{id}",
    access: .user,
    summary: "One ticket"
  )
  public static let delete = Route<FootballTicket.ID, Empty, Empty>(
    "deleteFootballTicket",
    .delete,
    "/football/tickets/{id}",
    access: .user,
    summary: "Remove a ticket from the history"
  )
  public static let balances = Route<Empty, Empty, Page<FootballBalance>>(
    "listFootballBalances",
    .get,
    "/football/balances",
    access: .user,
    summary: "The play money of the user and their household, most first"
  )

  static let group = RouteGroup(
    "Football tickets",
    feature: .football,
    [list, place, get, delete, balances]
  )
}
