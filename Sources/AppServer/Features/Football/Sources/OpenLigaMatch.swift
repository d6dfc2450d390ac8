import API
import Foundation
import Runtime

/// One match of a `getmatchdata` reply. Its results and goals come in no order.
struct OpenLigaMatch {
  private static let germanLeagues = [
    "bl1": "Bundesliga", "bl2": "2. Bundesliga", "bl3": "3. Liga", "dfb": "DFB Pokal",
  ]

  private static let halfTimeType = 1
  private static let finalType = 2

  let row: JSONValue
  let now: Date

  var fixture: Fixture? {
    guard let id = row.text(at: "matchID"), let home = row["team1"]?.text(at: "teamName"),
      let away = row["team2"]?.text(at: "teamName"),
      let shortcut = row.text(at: "leagueShortcut")?.lowercased(),
      let season = row.whole(at: "leagueSeason"),
      let kickOff
    else { return nil }
    let known = Self.germanLeagues[shortcut]
    let withoutSeason = row.text(at: "leagueName")?.replacing(/\s\d{4}\/\d{2,4}$/, with: "")
    let name = known ?? withoutSeason ?? shortcut
    var page = "\(shortcut)/\(season)"
    if let matchday = row["group"]?.whole(at: "groupOrderID") { page += "/\(matchday)" }
    let round = row["group"]?.text(at: "groupName")
    return Fixture(
      reference: "\(OpenLigaDB.name):\(id)",
      league: Competition(
        name: name,
        country: known == nil ? nil : "Germany",
        reference: "\(OpenLigaDB.name):\(shortcut)"
      ),
      home: home,
      away: away,
      kickOff: kickOff,
      season: season,
      round: round?.replacing(". Spieltag", with: ""),
      play: play(kickOff: kickOff),
      details: MatchDetails(
        events: events,
        venue: row["location"]?.text(at: "locationStadium"),
        page: page
      ),
      homeCrest: row["team1"]?.text(at: "teamIconUrl", limit: 1000),
      awayCrest: row["team2"]?.text(at: "teamIconUrl", limit: 1000)
    )
  }

  /// A match without a date yet is given one in 1970 or the year 1.
  private var kickOff: Date? {
    guard let text = row.text(at: "matchDateTimeUTC"),
      let date = Date(rfc3339: text) ?? Date(rfc3339: text + "Z")
    else { return nil }
    return date.timeIntervalSince1970 > .days(1) ? date : nil
  }

  /// The source only says whether a match is over, so it counts as live from its kick-off.
  private func play(kickOff: Date) -> MatchState {
    let revision = row.text(at: "lastUpdateDateTime")
    if row["matchIsFinished"] == .bool(true) { return finishedPlay(revision: revision) }
    guard (kickOff...kickOff + MatchState.longest).contains(now) else {
      return MatchState(status: .scheduled, revision: revision)
    }
    let score = countedScore ?? finalScore ?? .goalless
    return MatchState(status: .live, score: score, revision: revision)
  }

  private func finishedPlay(revision: String?) -> MatchState {
    let score = scoreBeforeShootOut
    return MatchState(
      status: .finished,
      score: score,
      halfTime: result(ofType: Self.halfTimeType),
      regular: showsExtraTime ? regularScore(before: score) : score,
      shootOut: shootOut(after: score),
      hadExtraTime: showsExtraTime || (hadShootOut && extraTimeScore != nil),
      revision: revision
    )
  }

  /// Some leagues enter the score after extra time, or even after the shoot-out, as the final one.
  private var scoreBeforeShootOut: FootballScore? {
    guard hadShootOut else {
      if showsExtraTime { return extraTimeScore ?? finalScore }
      return finalScore ?? countedScore
    }
    if let extraTimeScore { return extraTimeScore }
    if finalScore?.outcome == .draw, !showsExtraTime { return finalScore }
    return countedScore ?? .goalless
  }

  /// For a match that went to extra time. Nil where the goals do not add up to its `score`.
  private func regularScore(before score: FootballScore?) -> FootballScore? {
    if let finalScore, let score, finalScore.total < score.total { return finalScore }
    guard countedScore == score else { return nil }
    return goals.last { !$0.isInExtraTime(isKnown: true) }?.score ?? .goalless
  }

  /// The kicks are listed as goals that count on from the match's score.
  private func shootOut(after score: FootballScore?) -> FootballScore? {
    guard let lastKick else { return statedShootOut }
    let before = score ?? .goalless
    return FootballScore(lastKick.home - before.home, lastKick.away - before.away) ?? statedShootOut
  }

  private var showsExtraTime: Bool {
    if let extraTimeScore, extraTimeScore != finalScore, extraTimeScore != .goalless { return true }
    let isKnown = extraTimeScore != nil
    return goals.contains { $0.isInExtraTime(isKnown: isKnown) }
  }

  /// A result that is goalless, or the same as after extra time, only fills its place.
  private var statedShootOut: FootballScore? {
    guard let stated = result(named: "elfmeter"), stated != .goalless, stated != extraTimeScore
    else { return nil }
    return stated
  }

  private var hadShootOut: Bool { lastKick != nil || statedShootOut != nil }
  private var lastKick: FootballScore? { entries.last(where: \.isShootOut)?.score }
  private var countedScore: FootballScore? { goals.last?.score }
  private var finalScore: FootballScore? { result(ofType: Self.finalType) }
  private var extraTimeScore: FootballScore? { result(named: "verlängerung") }

  private func result(ofType type: Int) -> FootballScore? {
    result { $0.whole(at: "resultTypeID") == type }
  }

  /// The type numbers above 2 differ from league to league.
  private func result(named word: String) -> FootballScore? {
    result { ($0.text(at: "resultName") ?? "").lowercased().contains(word) }
  }

  private func result(where isWanted: (JSONValue) -> Bool) -> FootballScore? {
    row.list(at: "matchResults").first(where: isWanted)?.score("pointsTeam1", "pointsTeam2")
  }

  private struct Goal {
    /// No stoppage time lasts until this minute.
    private static let surelyExtraTime = 105

    let row: JSONValue
    let score: FootballScore
    let hasKicks: Bool

    var minute: Int? { row.whole(at: "matchMinute") }
    private var isPenalty: Bool { row["isPenalty"] == .bool(true) }

    var kind: FootballEvent.Kind {
      if row["isOwnGoal"] == .bool(true) { return .ownGoal }
      return isPenalty ? .penaltyGoal : .goal
    }

    var isShootOut: Bool {
      let comment = row.text(at: "comment")?.lowercased() ?? ""
      if comment.contains("elfmeterschie") { return true }
      return hasKicks && isPenalty && minute == nil && score.total > 0
    }

    /// Stoppage time is written as minute 93, and not always flagged.
    func isInExtraTime(isKnown: Bool) -> Bool {
      guard let minute, minute > MatchMinute.fullTime else { return false }
      if minute > Self.surelyExtraTime { return true }
      let isStoppageTime = row["isOvertime"] == .bool(true)
      return isKnown && !isStoppageTime
    }
  }

  private var entries: [Goal] {
    let hasKicks = result(named: "elfmeter") != nil
    var seen: Set<FootballScore> = [.goalless]
    let distinct = row.list(at: "goals").compactMap { goal -> Goal? in
      guard let score = goal.score("scoreTeam1", "scoreTeam2"), seen.insert(score).inserted else {
        return nil
      }
      return Goal(row: goal, score: score, hasKicks: hasKicks)
    }
    return distinct.sorted { $0.score.total < $1.score.total }
  }

  private var goals: [Goal] { entries.filter { !$0.isShootOut } }

  private var events: [FootballEvent] {
    let goals = goals
    return zip(goals, [.goalless] + goals.map(\.score)).map { goal, before in
      FootballEvent(
        kind: goal.kind,
        side: goal.score.home > before.home ? .home : .away,
        minute: goal.minute.map(String.init),
        player: goal.row.text(at: "goalGetterName"),
        score: goal.score
      )
    }
  }
}
