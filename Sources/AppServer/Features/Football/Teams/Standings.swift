import API

extension FootballStanding {
  /// Three points for a win; ties go by goal difference, and then by goals scored.
  static func table(from matches: [FootballMatch]) -> [FootballStanding] {
    var rows: [FootballTeam: FootballStanding] = [:]
    func count(_ team: FootballTeam, _ goals: (scored: Int, conceded: Int)?) {
      var row =
        rows[team]
        ?? FootballStanding(position: 0, team: team, won: 0, drawn: 0, lost: 0, goalsFor: 0, goalsAgainst: 0, points: 0)
      if let (scored, conceded) = goals {
        if scored > conceded { row.won += 1 } else if scored < conceded { row.lost += 1 } else { row.drawn += 1 }
        row.goalsFor += scored
        row.goalsAgainst += conceded
        row.points = 3 * row.won + row.drawn
      }
      rows[team] = row
    }
    for match in matches {
      let score = match.status == .finished ? match.score : nil
      count(match.home, score.map { ($0.home, $0.away) })
      count(match.away, score.map { ($0.away, $0.home) })
    }
    var table = rows.values.sorted { $0.rank < $1.rank }
    for index in table.indices { table[index].position = index + 1 }
    return table
  }

  private var rank: (Int, Int, Int, String) { (-points, goalsAgainst - goalsFor, -goalsFor, team.name) }
}
