import API
import Foundation
import HTTPClient
import Runtime

/// openfootball's files, one for each league and season. They need no key, and have results only a
/// day or so later.
struct OpenFootball: MatchSource {
  static let name = "openfootball"

  let address: String
  let leagues: [EuropeanLeague]
  /// The codes of leagues whose present season another source tells. Their past still comes from
  /// here.
  let coveredElsewhere: [String]
  let names: TeamNames
  let provider = Provider(name: name, quota: 60)

  func routine(now: Date, leagues seen: [String]) -> [Poll] {
    let season = Day(now, in: .gmt).footballSeason
    let uncovered = leagues.filter { !coveredElsewhere.contains($0.code) }
    let present = uncovered.map { poll($0, season, every: .hours(6), now) }
    let past = leagues.flatMap { league in
      [season - 1, season - 2].map { poll(league, $0, every: .days(30), now) }
    }
    return present + past
  }

  func tables(of league: String, now: Date) -> [Poll] { [] }
  func live(_ matches: [LiveMatch], now: Date) -> [Poll] { [] }

  func fixture(_ row: JSONValue, of league: EuropeanLeague, season: Int, now: Date) -> Fixture? {
    guard let home = row.text(at: "team1"), let away = row.text(at: "team2"),
      let day = row.text(at: "date").flatMap({ Day($0) })
    else { return nil }
    let clock = /(?<hour>[01]?[0-9]|2[0-3])[:.](?<minute>[0-5][0-9])/
    let time = row.text(at: "time")?.prefixMatch(of: clock)
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = TimeZone(identifier: league.zone) ?? .gmt
    let local = DateComponents(
      year: day.year,
      month: day.month,
      day: day.day,
      hour: time.flatMap { Int($0.hour) } ?? 12,
      minute: time.flatMap { Int($0.minute) } ?? 0
    )
    guard let kickOff = calendar.date(from: local) else { return nil }
    var play = Self.play(row, hasBegun: kickOff < now)
    if play.status == .scheduled, time == nil { play.isTimeOpen = true }
    let round = row.text(at: "round")?.replacing("Matchday ", with: "")
    // Matches have no ids, and their dates and the clubs' spellings change during a season.
    let id = "\(league.file)/\(season)/\(round ?? "")/\(names.key(of: home))/\(names.key(of: away))"
    return Fixture(
      reference: "\(Self.name):\(id)",
      league: Competition(name: league.name, country: league.country),
      home: home,
      away: away,
      kickOff: kickOff,
      season: season,
      round: round,
      play: play
    )
  }

  private static func play(_ row: JSONValue, hasBegun: Bool) -> MatchState {
    func score(_ pair: JSONValue?) -> FootballScore? {
      guard let goals = pair?.elements, goals.count == 2, case .integer(let home) = goals[0],
        case .integer(let away) = goals[1]
      else { return nil }
      return FootballScore(Int(exactly: home), Int(exactly: away))
    }
    switch row.text(at: "status") {
    case "postponed": return MatchState(status: .postponed)
    case "cancelled", "canceled", "abandoned", "awarded": return MatchState(status: .cancelled)
    default: break
    }
    // A result without a half-time score may be a bare pair.
    guard hasBegun, let regular = score(row["score"]?["ft"]) ?? score(row["score"]) else {
      return MatchState(status: .scheduled)
    }
    let extra = score(row["score"]?["et"])
    return MatchState(
      status: .finished,
      score: extra ?? regular,
      halfTime: score(row["score"]?["ht"]),
      regular: regular,
      shootOut: score(row["score"]?["p"]),
      hadExtraTime: extra != nil
    )
  }

  private func poll(
    _ league: EuropeanLeague,
    _ season: Int,
    every interval: TimeInterval,
    _ now: Date
  ) -> Poll {
    let path = "\(season)-\(String(season + 1).suffix(2))/\(league.file).json"
    let request = HTTPRequest(url: "\(address)/\(path)", trust: .trusted)
    return Poll(provider: provider, name: path, interval: interval, request: request) { response in
      guard let rows = try JSONValue(replyOf: response)["matches"]?.elements else {
        throw SourceFailure(description: "Its file lists no matches.")
      }
      return .fixtures(rows.compactMap { fixture($0, of: league, season: season, now: now) })
    }
  }
}
