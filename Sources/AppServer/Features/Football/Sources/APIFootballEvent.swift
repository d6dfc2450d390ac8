import API
import Foundation

/// One match of a `get_events` reply that was asked for in UTC.
struct APIFootballEvent {
  let row: JSONValue

  var fixture: Fixture? {
    let time = row.text(at: "match_time") ?? "00:00"
    guard let id = row.text(at: "match_id"),
      let home = row.text(at: "match_hometeam_name"),
      let away = row.text(at: "match_awayteam_name"),
      let league = row.text(at: "league_name"),
      let code = row.text(at: "league_id"),
      let date = row.text(at: "match_date"),
      let kickOff = Date(rfc3339: "\(date)T\(time):00Z")
    else { return nil }
    let statedSeason = row.text(at: "league_year").flatMap { Int($0.prefix(4)) }
    let statistics = statistics
    func counts(_ names: String...) -> FootballScore? {
      guard let line = statistics.first(where: { names.contains($0.name) }) else { return nil }
      return FootballScore(Int(line.home), Int(line.away))
    }
    return Fixture(
      reference: "\(APIFootball.name):\(id)",
      // A cup's rounds follow its name after a dash.
      league: Competition(
        name: league.components(separatedBy: " - ")[0],
        country: row.text(at: "country_name"),
        reference: "\(APIFootball.name):\(code)"
      ),
      home: home,
      away: away,
      kickOff: kickOff,
      season: statedSeason ?? Day(kickOff, in: .gmt).footballSeason,
      round: row.text(at: "match_round"),
      play: play,
      details: MatchDetails(
        events: (goals + cards + substitutions).sorted { Self.order($0) < Self.order($1) },
        homeLineUp: lineUp(.home),
        awayLineUp: lineUp(.away),
        statistics: statistics,
        shots: counts("Shots Total", "Goal Attempts"),
        shotsOnTarget: counts("Shots On Goal", "Shots on Goal", "On Target"),
        venue: row.text(at: "match_stadium"),
        page: code
      ),
      homeCrest: row.text(at: "team_home_badge", limit: 1000),
      awayCrest: row.text(at: "team_away_badge", limit: 1000)
    )
  }

  private var statusText: String { row.text(at: "match_status")?.lowercased() ?? "" }

  private var status: FootballMatch.Status {
    switch statusText {
    case "finished", "ft", "after et", "after pen.", "after pen", "aet": return .finished
    case "half time", "ht": return .halfTime
    case "extra time", "break time": return .extraTime
    case "penalties", "penalty", "pen.": return .penalties
    case "postponed", "interrupted", "suspended": return .postponed
    case "cancelled", "canceled", "abandoned", "awarded", "walkover": return .cancelled
    case "", "not started": return .scheduled
    default:
      if let minute = MatchMinute(statusText) {
        return minute.regular > MatchMinute.fullTime ? .extraTime : .live
      }
      return row.text(at: "match_live") == "1" ? .live : .scheduled
    }
  }

  private var shootOut: FootballScore? {
    guard let kicks = score("penalty_score"), kicks.total > 0 else { return nil }
    return kicks
  }

  private var hadExtraTime: Bool {
    if status == .extraTime || ["after et", "aet"].contains(statusText) { return true }
    guard let extra = score("extra_score") else { return false }
    return extra.total > 0 || shootOut != nil
  }

  private var play: MatchState {
    let status = status
    guard ![.scheduled, .postponed, .cancelled].contains(status) else {
      return MatchState(status: status)
    }
    let isMinute = MatchMinute(statusText) != nil
    var play = MatchState(
      status: status,
      minute: isMinute ? statusText.replacing("'", with: "") : nil,
      score: score("score"),
      halfTime: score("halftime_score"),
      shootOut: shootOut,
      hadExtraTime: hadExtraTime
    )
    guard status == .finished || status == .penalties else { return play }
    play.regular = regularScore(of: play)
    // The main score gives a shoot-out's winner a goal that was never scored.
    let hadShootOut = shootOut != nil || statusText.hasPrefix("after pen")
    if hadShootOut, let regular = play.regular {
      let extra = score("extra_score") ?? .goalless
      play.score = FootballScore(home: regular.home + extra.home, away: regular.away + extra.away)
    }
    return play
  }

  /// The score after ninety minutes. Where it is not stated, it is counted from the scorers, if
  /// they are all there.
  private func regularScore(of play: MatchState) -> FootballScore? {
    if let stated = score("ft_score") { return stated }
    let wentOn = play.hadExtraTime || play.shootOut != nil || statusText.hasPrefix("after")
    guard wentOn else { return play.score }
    let goals = goals
    let goalsForShootOut = play.shootOut == nil ? 0 : 1
    guard let total = play.score?.total, goals.count >= total - goalsForShootOut else { return nil }
    var regular = FootballScore.goalless
    for goal in goals where Self.order(goal).regular <= MatchMinute.fullTime {
      regular[goal.side] += 1
    }
    return regular
  }

  private func score(_ name: String) -> FootballScore? {
    row.score("match_hometeam_\(name)", "match_awayteam_\(name)")
  }

  /// An event without a minute comes last.
  private static func order(_ event: FootballEvent) -> (regular: Int, added: Int) {
    guard let minute = event.minute.flatMap(MatchMinute.init) else { return (.max, 0) }
    return (minute.regular, minute.added)
  }

  private var goals: [FootballEvent] {
    var running = FootballScore.goalless
    var goals: [FootballEvent] = []
    for goal in row.list(at: "goalscorer") {
      let period = goal.text(at: "score_info_time") ?? ""
      guard !period.hasPrefix("Penalt") else { continue }
      let stated = Self.statedScore(after: goal)
      // An own goal may be listed on its scorer's side, so the score says whose it is.
      let listedSide: FootballSide = goal.text(at: "home_scorer") == nil ? .away : .home
      let risen = FootballSide.allCases.filter { side in (stated?[side] ?? 0) > running[side] }
      let side = risen.count == 1 ? risen[0] : listedSide
      running[side] += 1
      if let stated { running = stated }

      let player = goal.text(at: "\(listedSide.rawValue)_scorer")
      goals.append(
        FootballEvent(
          kind: Self.kind(of: goal, by: player),
          side: side,
          minute: goal.text(at: "time"),
          player: player?.components(separatedBy: " (")[0],
          otherPlayer: goal.text(at: "\(listedSide.rawValue)_assist"),
          score: running
        )
      )
    }
    return goals
  }

  private static func statedScore(after goal: JSONValue) -> FootballScore? {
    guard let numbers = goal.text(at: "score")?.split(whereSeparator: { !$0.isNumber }),
      numbers.count == 2
    else { return nil }
    return FootballScore(Int(numbers[0]), Int(numbers[1]))
  }

  private static func kind(of goal: JSONValue, by player: String?) -> FootballEvent.Kind {
    let note = "\(player ?? "") \(goal.text(at: "info") ?? "")".lowercased()
    if note.contains("o.g.") || note.contains("own goal") { return .ownGoal }
    if note.contains("(pen") || note.contains("penalty") { return .penaltyGoal }
    return .goal
  }

  private var cards: [FootballEvent] {
    row.list(at: "cards").map { card in
      let isHome = card.text(at: "home_fault") != nil || card.text(at: "info") == "home"
      let side: FootballSide = isHome ? .home : .away
      let colour = card.text(at: "card")?.lowercased() ?? ""
      return FootballEvent(
        kind: colour.contains("red") ? .redCard : .yellowCard,
        side: side,
        minute: card.text(at: "time"),
        player: card.text(at: "\(side.rawValue)_fault")
      )
    }
  }

  private var substitutions: [FootballEvent] {
    guard let bySide = row["substitutions"] else { return [] }
    return FootballSide.allCases.flatMap { side in
      bySide.list(at: side.rawValue).map { change in
        // It is written "who leaves | who comes on".
        let players = change.text(at: "substitution")?.components(separatedBy: "|") ?? []
        return FootballEvent(
          kind: .substitution,
          side: side,
          minute: change.text(at: "time"),
          player: players.dropFirst().first?.tidied(),
          otherPlayer: players.first?.tidied()
        )
      }
    }
  }

  private func lineUp(_ side: FootballSide) -> FootballLineUp? {
    guard let team = row["lineup"]?[side.rawValue] else { return nil }
    func position(of player: JSONValue) -> Int { player.whole(at: "lineup_position") ?? 99 }
    func players(_ role: String) -> [FootballLineUp.Player] {
      let inOrder = team.list(at: role).sorted { position(of: $0) < position(of: $1) }
      return inOrder.compactMap { player in
        guard let name = player.text(at: "lineup_player") else { return nil }
        return FootballLineUp.Player(name: name, number: player.whole(at: "lineup_number"))
      }
    }
    let starters = players("starting_lineups")
    guard !starters.isEmpty else { return nil }
    return FootballLineUp(
      formation: row.text(at: "match_\(side.rawValue)team_system")?.replacing(" ", with: ""),
      starters: starters,
      substitutes: players("substitutes"),
      coach: players("coach").first?.name
    )
  }

  private var statistics: [FootballStatistic] {
    var seen: Set<String> = []
    return row.list(at: "statistics").compactMap { line in
      guard let name = line.text(at: "type"), let home = line.text(at: "home"),
        let away = line.text(at: "away"),
        seen.insert(name).inserted
      else { return nil }
      return FootballStatistic(name: name, home: home, away: away)
    }
  }
}
