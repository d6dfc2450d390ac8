import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct FootballMatch: Payload, Identifiable {
  public typealias ID = Identifier<FootballMatch>

  public enum Status: String, OpenEnum {
    case scheduled, live, penalties, finished, postponed, unknown
    case halfTime = "half-time"
    case extraTime = "extra-time"
    /// Also abandoned, or awarded without being played.
    case cancelled
    /// It should be over, and the source has not said so.
    case awaitingResult = "awaiting-result"
  }

  public var id: ID
  public var league: FootballLeague
  public var round: String?
  public var kickOff: Date
  /// Only the day of `kickOff` is known, and that may still move.
  public var isTimeOpen = false
  public var home: FootballTeam
  public var away: FootballTeam
  public var status: Status
  /// Such as `45+2`, where the source tells it.
  public var minute: String?
  /// With extra time, and without a shoot-out. Nil before kick-off.
  public var score: FootballScore?
  public var halfTimeScore: FootballScore?
  /// After 90 minutes and stoppage time. Picks are settled on it.
  public var regularScore: FootballScore?
  public var shootOut: FootballScore?
  public var hadExtraTime: Bool
  public var odds: FootballOdds?
  public var takesPicks: Bool

  public init(
    id: ID,
    league: FootballLeague,
    round: String? = nil,
    kickOff: Date,
    home: FootballTeam,
    away: FootballTeam,
    status: Status,
    minute: String? = nil,
    score: FootballScore? = nil,
    halfTimeScore: FootballScore? = nil,
    regularScore: FootballScore? = nil,
    shootOut: FootballScore? = nil,
    hadExtraTime: Bool,
    odds: FootballOdds? = nil,
    takesPicks: Bool
  ) {
    self.id = id
    self.league = league
    self.round = round
    self.kickOff = kickOff
    self.home = home
    self.away = away
    self.status = status
    self.minute = minute
    self.score = score
    self.halfTimeScore = halfTimeScore
    self.regularScore = regularScore
    self.shootOut = shootOut
    self.hadExtraTime = hadExtraTime
    self.odds = odds
    self.takesPicks = takesPicks
  }
}

public struct FootballScore: Payload, Hashable {
  public var home: Int
  public var away: Int

  public init(home: Int, away: Int) {
    self.home = home
    self.away = away
  }
}

public enum FootballOutcome: String, APIEnum {
  case home, draw, away
}

/// Decimal odds, for play money.
public struct FootballOdds: Payload, Equatable {
  public var home: Amount
  public var draw: Amount
  public var away: Amount
  /// Nil for the fair odds of Magpie's own model.
  public var bookmaker: String?

  public init(home: Amount, draw: Amount, away: Amount, bookmaker: String? = nil) {
    self.home = home
    self.draw = draw
    self.away = away
    self.bookmaker = bookmaker
  }
}

/// Probabilities that add up to 1.
public struct FootballChances: Payload, Equatable {
  public var home: Double
  public var draw: Double
  public var away: Double

  public init(home: Double, draw: Double, away: Double) {
    self.home = home
    self.draw = draw
    self.away = away
  }
}

public struct FootballFreshness: Payload {
  /// When the source last confirmed what is shown.
  public var updatedAt: Date?
  /// The last request to the source failed.
  public var isFailing: Bool
  /// Nil when no source is switched on.
  public var source: String?

  public init(updatedAt: Date? = nil, isFailing: Bool, source: String? = nil) {
    self.updatedAt = updatedAt
    self.isFailing = isFailing
    self.source = source
  }
}
