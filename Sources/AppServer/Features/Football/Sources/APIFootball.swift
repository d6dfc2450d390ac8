import API
import Foundation
import HTTPClient
import Money
import Runtime

/// apifootball.com, version 3.
struct APIFootball: MatchSource {
  static let name = "APIfootball"

  let address: String
  let key: String
  /// Empty for all that the plan has.
  let leagues: [String]
  let quota: Int

  var provider: Provider {
    Provider(name: Self.name, quota: quota, reservedForLive: min(120, quota * 2 / 3))
  }

  func routine(now: Date, leagues seen: [String]) -> [Poll] {
    let today = Day(now, in: .gmt)
    func days(_ first: Int, _ last: Int) -> [String: String] {
      ["from": today.advanced(by: first).description, "to": today.advanced(by: last).description]
    }
    let current = [
      events("recent", days(-2, 2), every: .hours(1)),
      poll("odds", "get_odds", days(0, 4), every: .minutes(30)) { .odds(Self.odds(in: $0)) },
      poll("predictions", "get_predictions", days(0, 4), every: .hours(6)) {
        .chances(Self.chances(in: $0))
      },
      events("next week", days(3, 7), every: .hours(6)),
      events("week after", days(8, 12), every: .hours(12)),
    ]
    let histories = seen.map { league in
      var query = days(-400, -3)
      query["league_id"] = league
      return events("history \(league)", query, every: .days(7))
    }
    return current + histories
  }

  func live(_ matches: [LiveMatch], now: Date) -> [Poll] {
    var query = [
      "from": Day(matches.map(\.kickOff).min() ?? now, in: .gmt).description,
      "to": Day(now, in: .gmt).description,
    ]
    if Set(matches.map(\.page)).count == 1 { query["league_id"] = matches.first?.page }
    // On a small plan, the quota is spread over the hour and not spent in its first minutes.
    var poll = events(
      "live",
      query,
      every: max(matches.pollingInterval, .hours(1) / Double(provider.reservedForLive))
    )
    poll.isLive = true
    return [poll]
  }

  func tables(of league: String, now: Date) -> [Poll] {
    let reference = "\(Self.name):\(league)"
    let table = poll("table \(league)", "get_standings", ["league_id": league], every: .days(1)) {
      .table(league: reference, Self.standings(in: $0))
    }
    let scorers = poll(
      "scorers \(league)",
      "get_topscorers",
      ["league_id": league],
      every: .days(1)
    ) {
      rows in
      let scorers = rows.compactMap { row in
        FootballScorer(
          row.text(at: "player_name"),
          team: row.text(at: "team_name"),
          goals: row.whole(at: "goals")
        )
      }
      return .scorers(league: reference, scorers)
    }
    return [table, scorers]
  }

  /// Errors come as an object with the status 200, and "nothing found" is one of them.
  static func rows(in response: HTTPResponse) throws -> [JSONValue] {
    guard let reply = try? JSONValue(replyOf: response) else {
      throw SourceFailure(
        description: "It answered with a page, as it does over the quota.",
        pause: .minutes(2)
      )
    }
    if let rows = reply.elements { return rows }
    let message = reply.text(at: "message") ?? "It answered with something other than a list."
    guard reply.whole(at: "error") == 404, !message.lowercased().contains("auth") else {
      throw SourceFailure(description: message)
    }
    return []
  }

  /// Of several bookmakers, the one with the smallest margin.
  static func odds(in rows: [JSONValue]) -> [String: FootballOdds] {
    let offers = rows.compactMap { row -> (String, FootballOdds)? in
      func odds(at key: String) -> Amount? {
        guard let text = row.text(at: key), let odds = Amount(text)?.rounded(decimals: 2) else {
          return nil
        }
        return Amount.oddsRange.contains(odds) ? odds : nil
      }
      guard let id = row.text(at: "match_id"), let home = odds(at: "odd_1"),
        let draw = odds(at: "odd_x"), let away = odds(at: "odd_2")
      else { return nil }
      let bookmaker = row.text(at: "odd_bookmakers") ?? name
      return (
        "\(name):\(id)", FootballOdds(home: home, draw: draw, away: away, bookmaker: bookmaker)
      )
    }
    return Dictionary(offers) { best, next in next.overround < best.overround ? next : best }
  }

  static func chances(in rows: [JSONValue]) -> [String: FootballChances] {
    var chances: [String: FootballChances] = [:]
    for row in rows {
      func percent(at key: String) -> Double? {
        guard let text = row.text(at: key), let percent = Double(text) else { return nil }
        return (0...100).contains(percent) ? percent : nil
      }
      guard let id = row.text(at: "match_id"), let home = percent(at: "prob_HW"),
        let draw = percent(at: "prob_D"), let away = percent(at: "prob_AW"), home + draw + away > 0
      else { continue }
      chances["\(name):\(id)"] = FootballChances(normalizing: home, draw, away)
    }
    return chances
  }

  static func standings(in rows: [JSONValue]) -> [FootballStanding] {
    rows.enumerated().compactMap { index, row in
      guard let team = row.text(at: "team_name") else { return nil }
      func count(_ name: String) -> Int { row.whole(at: "overall_league_\(name)") ?? 0 }
      let stages = ["stage_name", "league_round"].compactMap { row.text(at: $0) }
      let group = stages.filter { $0 != "Current" }
      return FootballStanding(
        position: row.whole(at: "overall_league_position") ?? index + 1,
        team: FootballTeam(id: .init(), name: team),
        group: group.joined(separator: ", ").tidied(),
        won: count("W"),
        drawn: count("D"),
        lost: count("L"),
        goalsFor: count("GF"),
        goalsAgainst: count("GA"),
        points: count("PTS")
      )
    }
  }

  private func events(
    _ name: String,
    _ query: [String: String],
    every interval: TimeInterval
  ) -> Poll {
    var query = query
    query["timezone"] = "UTC"
    return poll(name, "get_events", query, every: interval) { rows in
      let wanted = rows.filter {
        leagues.isEmpty || leagues.contains($0.text(at: "league_id") ?? "")
      }
      return .fixtures(wanted.compactMap { APIFootballEvent(row: $0).fixture })
    }
  }

  private func poll(
    _ name: String,
    _ action: String,
    _ query: [String: String],
    every interval: TimeInterval,
    read: @escaping @Sendable ([JSONValue]) -> PollResult
  ) -> Poll {
    let unescaped = CharacterSet.alphanumerics.union(["-", "_"])
    func field(_ name: String, _ value: String) -> String {
      let escaped = value.addingPercentEncoding(withAllowedCharacters: unescaped) ?? ""
      return "\(name)=\(escaped)"
    }
    let filters = query.sorted { $0.key < $1.key }.map { name, value in field(name, value) }
    let fields = [field("action", action)] + filters + [field("APIkey", key)]
    let request = HTTPRequest(
      url: "\(address)/?\(fields.joined(separator: "&"))",
      trust: .trusted,
      timeout: .seconds(45),
      bodyLimit: 64 << 20
    )
    return Poll(provider: provider, name: name, interval: interval, request: request) {
      read(try Self.rows(in: $0))
    }
  }
}
