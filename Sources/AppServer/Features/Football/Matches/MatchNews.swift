import API

/// What followers are told when a match moves on.
enum MatchNews: Equatable {
  case kickOff
  /// The side's goal of that number, and the score that it made.
  case goal(FootballSide, number: Int, score: FootballScore, scorer: FootballEvent?)
  case disallowed(FootballSide, number: Int)
  case fullTime

  /// Goals are counted from the score, because sources add and respell scorers long after it changes.
  static func between(_ old: Play, and new: Play, events: [FootballEvent]) -> [MatchNews] {
    guard new.isUnderWay || new.status == .finished else { return [] }
    var news: [MatchNews] = new.isUnderWay && !old.isUnderWay ? [.kickOff] : []
    var running = old.score ?? .goalless
    let score = new.score ?? running
    for side in FootballSide.allCases {
      while running[side] > score[side] {
        news.append(.disallowed(side, number: running[side]))
        running[side] -= 1
      }
    }
    let scorers = events.filter(\.isGoal)
    let goals = FootballSide.allCases.flatMap { side in
      let places = scorers.indices.filter { scorers[$0].side == side }
      return (running[side]..<score[side]).map { (side: side, place: places.dropFirst($0).first) }
    }
    for (side, place) in goals.sorted(by: { $0.place ?? .max < $1.place ?? .max }) {
      running[side] += 1
      news.append(.goal(side, number: running[side], score: running, scorer: place.map { scorers[$0] }))
    }
    return news + (new.status == .finished && old.status != .finished ? [.fullTime] : [])
  }
}
