import API

extension FootballStanding {
  /// Three points for a win; ties go by goal difference, and then by goals scored.
  static func table(from matches: [FootballMatch]) -> [FootballStanding] {
    var rows: [FootballTeam: FootballStanding] = [:]
    for match in matches {
      for team in [match.home, match.away] where rows[team] == nil {
        rows[team] = FootballStanding(beforeFirstMatchOf: team)
      }
      guard match.status == .finished, let score = match.score else { continue }
      rows[match.home]?.addResult(scored: score.home, conceded: score.away)
      rows[match.away]?.addResult(scored: score.away, conceded: score.home)
    }
    var table = rows.values.sorted { $0.rank < $1.rank }
    for index in table.indices { table[index].position = index + 1 }
    return table
  }

  private init(beforeFirstMatchOf team: FootballTeam) {
    self.init(
      position: 0,
      team: team,
      won: 0,
      drawn: 0,
      lost: 0,
      goalsFor: 0,
      goalsAgainst: 0,
      points: 0
    )
  }

  private mutating func addResult(scored: Int, conceded: Int) {
    if scored > conceded {
      won += 1
    } else if scored < conceded {
      lost += 1
    } else {
      drawn += 1
    }
    goalsFor += scored
    goalsAgainst += conceded
    points = 3 * won + drawn
  }

  private var rank: (Int, Int, Int, String) {
    (-points, goalsAgainst - goalsFor, -goalsFor, team.name)
  }
}
