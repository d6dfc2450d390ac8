import API
import Foundation
import HTTPClient
import Runtime

/// openligadb.de, which volunteers fill in. It needs no key, and has no minutes, line-ups or odds.
struct OpenLigaDB: MatchSource {
  static let name = "OpenLigaDB"

  let address: String
  /// A shortcut, or a shortcut and a year for a tournament: `bl1`, `em/2024`.
  let leagues: [String]
  let provider = Provider(name: name, quota: 900, reservedForLive: 720)

  func routine(now: Date, leagues seen: [String]) -> [Poll] {
    let present = leagues.map { matches(at: season(of: $0, now: now), every: .hours(3), now: now) }
    let year = Day(now, in: .gmt).footballSeason
    // A tournament names its one year, and has no earlier seasons.
    let yearly = leagues.filter { !$0.contains("/") }
    let pastPages = yearly.flatMap { league in ["\(league)/\(year - 1)", "\(league)/\(year - 2)"] }
    return present + pastPages.map { matches(at: $0, every: .days(30), now: now) }
  }

  func live(_ live: [LiveMatch], now: Date) -> [Poll] {
    Dictionary(grouping: live, by: \.page).map { page, onPage in
      var poll = matches(at: page, every: onPage.pollingInterval, now: now)
      poll.isLive = true
      return poll
    }
  }

  func tables(of league: String, now: Date) -> [Poll] {
    let tournament = leagues.first { $0.lowercased().hasPrefix("\(league)/") }
    let page = season(of: tournament ?? league, now: now)
    let reference = "\(Self.name):\(league)"
    let table = poll("getbltable/\(page)", every: .days(1)) {
      .table(league: reference, Self.standings(in: $0))
    }
    let scorers = poll("getgoalgetters/\(page)", every: .days(1)) { rows in
      .scorers(
        league: reference,
        rows.compactMap { row in
          FootballScorer(row.text(at: "goalGetterName"), goals: row.whole(at: "goalCount"))
        }
      )
    }
    return [table, scorers]
  }

  static func standings(in rows: [JSONValue]) -> [FootballStanding] {
    rows.enumerated().compactMap { index, row in
      guard let team = row.text(at: "teamName") else { return nil }
      func count(_ name: String) -> Int { row.whole(at: name) ?? 0 }
      return FootballStanding(
        position: index + 1,
        team: FootballTeam(id: .init(), name: team),
        won: count("won"),
        drawn: count("draw"),
        lost: count("lost"),
        goalsFor: count("goals"),
        goalsAgainst: count("opponentGoals"),
        points: count("points")
      )
    }
  }

  private func season(of league: String, now: Date) -> String {
    league.contains("/") ? league : "\(league)/\(Day(now, in: .gmt).footballSeason)"
  }

  private func matches(at page: String, every interval: TimeInterval, now: Date) -> Poll {
    poll("getmatchdata/\(page)", every: interval) {
      .fixtures($0.compactMap { OpenLigaMatch(row: $0, now: now).fixture })
    }
  }

  private func poll(
    _ path: String,
    every interval: TimeInterval,
    read: @escaping @Sendable ([JSONValue]) -> PollResult
  ) -> Poll {
    let escaped = path.addingPercentEncoding(withAllowedCharacters: .urlPathAllowed) ?? path
    return Poll(
      provider: provider,
      name: path,
      interval: interval,
      request: HTTPRequest(url: "\(address)/\(escaped)", trust: .trusted)
    ) { response in
      let reply = try JSONValue(replyOf: response)
      if let rows = reply.elements { return read(rows) }
      guard reply["matchID"] != nil else {
        throw SourceFailure(description: "It answered with something other than a list.")
      }
      return read([reply])
    }
  }
}
