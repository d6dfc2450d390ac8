public struct FootballDayQuery: Payload {
  /// Today if left out.
  public var date: Day?
  /// An IANA name. Defaults to the caller's, and to UTC for a visitor.
  public var timeZone: String?

  public init(date: Day? = nil, timeZone: String? = nil) {
    self.date = date
    self.timeZone = timeZone
  }
}

public struct FootballDay: Payload {
  public var date: Day
  /// By league, and then by kick-off.
  public var matches: [FootballMatch]
  /// The nearest days that have matches.
  public var previous: Day?
  public var next: Day?
  public var freshness: FootballFreshness

  public init(
    date: Day,
    matches: [FootballMatch],
    previous: Day? = nil,
    next: Day? = nil,
    freshness: FootballFreshness
  ) {
    self.date = date
    self.matches = matches
    self.previous = previous
    self.next = next
    self.freshness = freshness
  }
}

public struct FootballMatchQuery: Payload {
  public var ids: [FootballMatch.ID]?
  public var teamId: FootballTeam.ID?
  /// A day in UTC, before which matches are left out.
  public var from: Day?

  public init(ids: [FootballMatch.ID]? = nil, teamId: FootballTeam.ID? = nil, from: Day? = nil) {
    self.ids = ids
    self.teamId = teamId
    self.from = from
  }
}

public enum FootballMatchRoutes {
  public static let day = Route<Empty, FootballDayQuery, FootballDay>(
    "getFootballDay",
    .get,
    "/football/day",
    access: .visitor,
    summary: "A day's matches, with scores and odds"
  )
  public static let list = Route<Empty, FootballMatchQuery, Page<FootballMatch>>(
    "listFootballMatches",
    .get,
    "/football/matches",
    access: .visitor,
    summary: "Matches, earliest first"
  )
  public static let report = Route<FootballMatch.ID, Empty, FootballReport>(
    "getFootballMatch",
    .get,
    "/football/matches/{id}",
    access: .visitor,
    summary: "A match's timeline, line-ups, statistics and probabilities"
  )
  public static let events = Route<Empty, Empty, EventStream>(
    "streamFootball",
    .get,
    "/football/events",
    access: .visitor,
    summary: "A `football` event whenever matches, tables or news change"
  )

  static let group = RouteGroup(
    "Football matches",
    feature: .football,
    [day, list, report, events]
  )
}
