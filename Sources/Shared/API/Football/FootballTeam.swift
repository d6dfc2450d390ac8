public struct FootballTeam: Payload, Identifiable, Hashable {
  public typealias ID = Identifier<FootballTeam>

  public var id: ID
  public var name: String
  /// An address on this Magpie.
  public var crest: String?

  public init(id: ID, name: String) {
    self.id = id
    self.name = name
  }
}

public struct FootballLeague: Payload, Identifiable, Hashable {
  public typealias ID = Identifier<FootballLeague>

  public var id: ID
  public var name: String
  public var country: String?

  public init(id: ID, name: String, country: String? = nil) {
    self.id = id
    self.name = name
    self.country = country
  }
}

public struct FootballStanding: Payload, Equatable {
  public var position: Int
  public var team: FootballTeam
  /// The group or stage, where a competition has several tables.
  public var group: String?
  public var won: Int
  public var drawn: Int
  public var lost: Int
  public var goalsFor: Int
  public var goalsAgainst: Int
  public var points: Int

  public init(
    position: Int,
    team: FootballTeam,
    group: String? = nil,
    won: Int,
    drawn: Int,
    lost: Int,
    goalsFor: Int,
    goalsAgainst: Int,
    points: Int
  ) {
    self.position = position
    self.team = team
    self.group = group
    self.won = won
    self.drawn = drawn
    self.lost = lost
    self.goalsFor = goalsFor
    self.goalsAgainst = goalsAgainst
    self.points = points
  }
}

public struct FootballScorer: Payload, Equatable {
  public var name: String
  public var team: String?
  public var goals: Int

  public init(name: String, team: String? = nil, goals: Int) {
    self.name = name
    self.team = team
    self.goals = goals
  }
}

public struct FootballTable: Payload {
  public var league: FootballLeague
  public var rows: [FootballStanding]
  /// Counted from the stored results, because the source gave no table. It knows of no deducted
  /// points.
  public var isComputed: Bool
  /// The most goals first. Empty where the source has none.
  public var scorers: [FootballScorer] = []
  public var freshness: FootballFreshness

  public init(
    league: FootballLeague,
    rows: [FootballStanding],
    isComputed: Bool,
    freshness: FootballFreshness
  ) {
    self.league = league
    self.rows = rows
    self.isComputed = isComputed
    self.freshness = freshness
  }
}

public struct FootballTeamQuery: Payload {
  public var q: String?

  public init(q: String? = nil) {
    self.q = q
  }
}

public enum FootballTeamRoutes {
  public static let leagues = Route<Empty, Empty, Page<FootballLeague>>(
    "listFootballLeagues",
    .get,
    "/football/leagues",
    access: .visitor,
    summary: "The leagues"
  )
  public static let table = Route<FootballLeague.ID, Empty, FootballTable>(
    "getFootballTable",
    .get,
    "/football/leagues/{id}/table",
    access: .visitor,
    summary: "A league's table"
  )
  public static let search = Route<Empty, FootballTeamQuery, Page<FootballTeam>>(
    "listFootballTeams",
    .get,
    "/football/teams",
    access: .visitor,
    summary: "Teams by name"
  )
  public static let team = Route<FootballTeam.ID, Empty, FootballTeam>(
    "getFootballTeam",
    .get,
    "/football/teams/{id}",
    access: .visitor,
    summary: "One team"
  )
  public static let followed = Route<Empty, Empty, Page<FootballTeam>>(
    "listFollowedTeams",
    .get,
    "/football/follows",
    access: .user,
    summary: "The teams that the user follows"
  )
  public static let follow = Route<FootballTeam.ID, Empty, Empty>(
    "followTeam",
    .put,
    "/football/follows/{teamId}",
    access: .user,
    summary: "Be told of a team's kick-offs, goals and results"
  )
  public static let unfollow = Route<FootballTeam.ID, Empty, Empty>(
    "unfollowTeam",
    .delete,
    "/football/follows/{teamId}",
    access: .user,
    summary: "Stop following a team"
  )

  static let group = RouteGroup(
    "Football teams",
    feature: .football,
    [leagues, table, search, team, followed, follow, unfollow]
  )
}
