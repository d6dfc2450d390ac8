/// All that is known of one match.
public struct FootballReport: Payload {
  public var match: FootballMatch
  /// Earliest first.
  public var events: [FootballEvent]
  public var homeLineUp: FootballLineUp?
  public var awayLineUp: FootballLineUp?
  public var statistics: [FootballStatistic]
  public var venue: String?
  /// Magpie's own, as it stood at kick-off.
  public var forecast: FootballForecast?
  public var providerChances: FootballChances?
  /// The bookmaker's odds with the margin removed.
  public var bookmakerChances: FootballChances?
  /// Each side's last five results before this match, and their last five against each other.
  /// Newest first.
  public var homeForm: [FootballMatch] = []
  public var awayForm: [FootballMatch] = []
  public var meetings: [FootballMatch] = []
  public var freshness: FootballFreshness

  public init(
    match: FootballMatch,
    events: [FootballEvent],
    homeLineUp: FootballLineUp? = nil,
    awayLineUp: FootballLineUp? = nil,
    statistics: [FootballStatistic],
    venue: String? = nil,
    forecast: FootballForecast? = nil,
    providerChances: FootballChances? = nil,
    bookmakerChances: FootballChances? = nil,
    freshness: FootballFreshness
  ) {
    self.match = match
    self.events = events
    self.homeLineUp = homeLineUp
    self.awayLineUp = awayLineUp
    self.statistics = statistics
    self.venue = venue
    self.forecast = forecast
    self.providerChances = providerChances
    self.bookmakerChances = bookmakerChances
    self.freshness = freshness
  }
}

public struct FootballForecast: Payload, Equatable {
  public var chances: FootballChances
  public var homeGoals: Double
  public var awayGoals: Double
  /// How many of the league's results it rests on.
  public var results: Int

  public init(chances: FootballChances, homeGoals: Double, awayGoals: Double, results: Int) {
    self.chances = chances
    self.homeGoals = homeGoals
    self.awayGoals = awayGoals
    self.results = results
  }
}

public enum FootballSide: String, APIEnum {
  case home, away
}

public struct FootballEvent: Payload, Equatable {
  public enum Kind: String, OpenEnum {
    case goal, substitution, unknown
    case penaltyGoal = "penalty-goal"
    case ownGoal = "own-goal"
    case yellowCard = "yellow-card"
    case redCard = "red-card"
  }

  public var kind: Kind
  /// For an own goal, the side that it counts for.
  public var side: FootballSide
  public var minute: String?
  /// In a substitution, who comes on.
  public var player: String?
  /// Who assisted, or who went off.
  public var otherPlayer: String?
  /// After a goal.
  public var score: FootballScore?

  public init(
    kind: Kind,
    side: FootballSide,
    minute: String? = nil,
    player: String? = nil,
    otherPlayer: String? = nil,
    score: FootballScore? = nil
  ) {
    self.kind = kind
    self.side = side
    self.minute = minute
    self.player = player
    self.otherPlayer = otherPlayer
    self.score = score
  }
}

public struct FootballLineUp: Payload, Equatable {
  public struct Player: Payload, Equatable {
    public var name: String
    public var number: Int?

    public init(name: String, number: Int? = nil) {
      self.name = name
      self.number = number
    }
  }

  /// Such as `4-3-3`.
  public var formation: String?
  /// From the goalkeeper forwards.
  public var starters: [Player]
  public var substitutes: [Player]
  public var coach: String?

  public init(
    formation: String? = nil,
    starters: [Player],
    substitutes: [Player],
    coach: String? = nil
  ) {
    self.formation = formation
    self.starters = starters
    self.substitutes = substitutes
    self.coach = coach
  }
}

public struct FootballStatistic: Payload, Equatable {
  /// As the source words it, such as `Ball Possession`.
  public var name: String
  public var home: String
  public var away: String

  public init(name: String, home: String, away: String) {
    self.name = name
    self.home = home
    self.away = away
  }
}
