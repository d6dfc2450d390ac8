import API
import Foundation
import HTTPClient
import Runtime

/// football-data.org, version 4, as far as its free key goes: the present season, with scores that
/// come a little late.
struct FootballDataOrg: MatchSource {
  static let name = "football-data.org"

  let address: String
  let key: String
  /// Such as `PL` or `CL`.
  let leagues: [String]
  let provider = Provider(name: name, quota: 10, window: .minutes(1), reservedForLive: 3)

  func routine(now: Date, leagues seen: [String]) -> [Poll] {
    leagues.map { matches("competitions/\($0)/matches", named: "matches \($0)", every: .hours(3)) }
  }

  func live(_ live: [LiveMatch], now: Date) -> [Poll] {
    let first = Day(live.map(\.kickOff).min() ?? now, in: .gmt)
    // The last day is not included.
    let end = Day(now, in: .gmt).advanced(by: 1)
    let codes = Set(live.map(\.page)).sorted().joined(separator: ",")
    var poll = matches(
      "matches?competitions=\(codes)&dateFrom=\(first)&dateTo=\(end)",
      named: "live",
      every: live.pollingInterval
    )
    poll.isLive = true
    return [poll]
  }

  func tables(of league: String, now: Date) -> [Poll] {
    let reference = "\(Self.name):\(league)"
    let table = poll("competitions/\(league)/standings", named: "table \(league)", every: .days(1))
    {
      .table(league: reference, Self.standings(in: $0))
    }
    let scorers = poll(
      "competitions/\(league)/scorers",
      named: "scorers \(league)",
      every: .days(1)
    ) {
      reply in
      let scorers = reply.list(at: "scorers").compactMap { row in
        FootballScorer(
          row["player"]?.text(at: "name"),
          team: row["team"]?.text(at: "name"),
          goals: row.whole(at: "goals")
        )
      }
      return .scorers(league: reference, scorers)
    }
    return [table, scorers]
  }

  /// Nil also for a cup's match whose teams are not known yet.
  static func fixture(_ row: JSONValue) -> Fixture? {
    guard let id = row.text(at: "id"), let home = row["homeTeam"]?.text(at: "name"),
      let away = row["awayTeam"]?.text(at: "name"), let code = row["competition"]?.text(at: "code"),
      code.allSatisfy({ $0.isLetter || $0.isNumber }),
      let kickOff = row.text(at: "utcDate").flatMap({ Date(rfc3339: $0) })
    else { return nil }
    let known = EuropeanLeague.all.first { $0.code == code }
    let statedName = row["competition"]?.text(at: "name") ?? code
    let league = Competition(
      name: known?.name ?? statedName,
      country: known?.country ?? row["area"]?.text(at: "name"),
      reference: "\(name):\(code)"
    )
    let season = row["season"]?.text(at: "startDate").flatMap { Day($0) }?.year
    return Fixture(
      reference: "\(name):\(id)",
      league: league,
      home: home,
      away: away,
      kickOff: kickOff,
      season: season ?? Day(kickOff, in: .gmt).footballSeason,
      round: row.text(at: "matchday"),
      play: play(row),
      details: MatchDetails(venue: row.text(at: "venue"), page: code),
      homeCrest: row["homeTeam"]?.text(at: "crest", limit: 1000),
      awayCrest: row["awayTeam"]?.text(at: "crest", limit: 1000)
    )
  }

  private static let statuses: [String: FootballMatch.Status] = [
    "IN_PLAY": .live, "PAUSED": .halfTime, "EXTRA_TIME": .extraTime, "PENALTY_SHOOTOUT": .penalties,
    "FINISHED": .finished, "POSTPONED": .postponed, "SUSPENDED": .postponed,
    "CANCELLED": .cancelled,
    "AWARDED": .cancelled,
  ]

  private static func play(_ row: JSONValue) -> MatchState {
    let word = row.text(at: "status") ?? ""
    var play = MatchState(
      status: statuses[word] ?? .scheduled,
      revision: row.text(at: "lastUpdated")
    )
    // It becomes TIMED once the kick-off is set.
    if word == "SCHEDULED" { play.isTimeOpen = true }
    guard play.isUnderWay || play.status == .finished else { return play }
    func score(_ part: String) -> FootballScore? { row["score"]?[part]?.score("home", "away") }
    let duration = row["score"]?.text(at: "duration") ?? "REGULAR"
    play.minute = row.text(at: "minute")
    play.halfTime = score("halfTime")
    play.score = score("fullTime")
    if duration == "PENALTY_SHOOTOUT" {
      // The full-time score has the shoot-out's goals in it.
      let extra = score("extraTime") ?? .goalless
      play.shootOut = score("penalties")
      play.score = score("regularTime").flatMap { regular in
        FootballScore(regular.home + extra.home, regular.away + extra.away)
      }
    }
    guard play.status == .finished else { return play }
    play.hadExtraTime = duration == "EXTRA_TIME" || score("extraTime") != nil
    play.regular = duration == "REGULAR" ? play.score : score("regularTime")
    return play
  }

  private static func standings(in reply: JSONValue) -> [FootballStanding] {
    let tables = reply.list(at: "standings").filter { $0.text(at: "type") == "TOTAL" }
    return tables.flatMap { table in
      table.list(at: "table").compactMap { row -> FootballStanding? in
        guard let team = row["team"]?.text(at: "name"), let position = row.whole(at: "position")
        else { return nil }
        func count(_ name: String) -> Int { row.whole(at: name) ?? 0 }
        return FootballStanding(
          position: position,
          team: FootballTeam(id: .init(), name: team),
          group: tables.count > 1 ? table.text(at: "group") : nil,
          won: count("won"),
          drawn: count("draw"),
          lost: count("lost"),
          goalsFor: count("goalsFor"),
          goalsAgainst: count("goalsAgainst"),
          points: count("points")
        )
      }
    }
  }

  private func matches(_ path: String, named name: String, every interval: TimeInterval) -> Poll {
    poll(path, named: name, every: interval) {
      .fixtures($0.list(at: "matches").compactMap(Self.fixture))
    }
  }

  private func poll(
    _ path: String,
    named name: String,
    every interval: TimeInterval,
    read: @escaping @Sendable (JSONValue) -> PollResult
  ) -> Poll {
    let request = HTTPRequest(
      url: "\(address)/v4/\(path)",
      trust: .trusted,
      headers: ["X-Auth-Token": key],
      followsRedirects: false
    )
    return Poll(provider: provider, name: name, interval: interval, request: request) {
      read(try JSONValue(replyOf: $0))
    }
  }
}
