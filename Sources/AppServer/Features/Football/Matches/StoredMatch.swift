import API
import Database
import Foundation

struct StoredMatch: Decodable, Sendable {
  let id: FootballMatch.ID
  let reference: String?
  let leagueID: FootballLeague.ID
  let league: String
  let country: String?
  let homeID: FootballTeam.ID
  let home: String
  let homeCrest: String?
  let awayID: FootballTeam.ID
  let away: String
  let awayCrest: String?
  let kickOff: Date
  let round: String?
  let play: MatchState
  let odds: FootballOdds?
  let providerChances: FootballChances?
  let forecast: FootballForecast?
  let observedAt: Date
  /// Only where it was asked for, because line-ups make it large.
  let details: MatchDetails?

  /// In `condition`, the match is `game`.
  static func all(
    where condition: SQL,
    withDetails: Bool = false,
    limit: Int? = nil,
    in db: some SQLRunner
  ) async throws -> [StoredMatch] {
    try await db.rows(
      """
      SELECT game.id, game.reference, league_id, league.name AS league, country, home_id,
        home.name AS home, away_id, away.name AS away, \(Crests.path(of: "home")) AS home_crest,
        \(Crests.path(of: "away")) AS away_crest, kick_off, round, play, odds, provider_chances,
        forecast, observed_at, CASE WHEN \(withDetails) THEN details END AS details
      FROM football_match AS game
      JOIN football_league AS league ON league.id = league_id
      JOIN football_team AS home ON home.id = home_id
      JOIN football_team AS away ON away.id = away_id
      WHERE \(condition)
      ORDER BY kick_off, game.id LIMIT \(limit)
      """
    )
  }

  func shown(at now: Date) -> FootballMatch {
    let isUnfinished = play.isUnderWay || play.status == .scheduled
    let isOverdue = isUnfinished && now > kickOff + MatchState.longest
    let offered = odds ?? forecast?.chances.fairOdds
    let isTimeOpen = play.isTimeOpen ?? false
    let isStillToCome = play.status == .scheduled && now < kickOff
    var match = FootballMatch(
      id: id,
      league: FootballLeague(id: leagueID, name: league, country: country),
      round: round,
      kickOff: kickOff,
      home: FootballTeam(id: homeID, name: home),
      away: FootballTeam(id: awayID, name: away),
      status: isOverdue ? .awaitingResult : play.status,
      minute: isOverdue ? nil : play.minute,
      score: play.score,
      halfTimeScore: play.halfTime,
      regularScore: play.regular,
      shootOut: play.shootOut,
      hadExtraTime: play.hadExtraTime,
      odds: offered,
      takesPicks: isStillToCome && offered != nil && !isTimeOpen
    )
    match.isTimeOpen = isTimeOpen
    match.home.crest = homeCrest
    match.away.crest = awayCrest
    return match
  }
}

extension SQL {
  /// Matches that are being played, or should be.
  static func inPlay(at now: Date) -> SQL {
    """
    status NOT IN ('finished', 'postponed', 'cancelled')
    AND kick_off BETWEEN \(now - MatchState.longest) AND \(now)
    """
  }
}

extension SQLRunner {
  func publishFootball() async throws { try await publish("football", to: ["football"]) }
}
