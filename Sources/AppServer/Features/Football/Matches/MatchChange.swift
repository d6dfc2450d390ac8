import API

/// What followers are told when a match moves on.
enum MatchChange: Equatable {
  case kickOff
  /// The side's goal of that number, and the score that it made.
  case goal(FootballSide, number: Int, score: FootballScore, scorer: FootballEvent?)
  case disallowed(FootballSide, number: Int)
  case fullTime

  /// Goals are counted from the score, because sources add and respell scorers long after it
  /// changes.
  static func between(
    _ old: MatchState,
    and new: MatchState,
    events: [FootballEvent]
  ) -> [MatchChange] {
    guard new.isUnderWay || new.status == .finished else { return [] }
    var changes: [MatchChange] = []
    if new.isUnderWay, !old.isUnderWay { changes.append(.kickOff) }
    var running = old.score ?? .goalless
    let score = new.score ?? running
    for side in FootballSide.allCases {
      while running[side] > score[side] {
        changes.append(.disallowed(side, number: running[side]))
        running[side] -= 1
      }
    }
    changes += goals(from: running, to: score, scorers: events.filter(\.isGoal))
    if new.status == .finished, old.status != .finished { changes.append(.fullTime) }
    return changes
  }

  /// In the order of their scorers. Those whose scorer is not known yet come last.
  private static func goals(
    from old: FootballScore,
    to new: FootballScore,
    scorers: [FootballEvent]
  ) -> [MatchChange] {
    var goals: [(side: FootballSide, scorerIndex: Int?)] = []
    for side in FootballSide.allCases {
      let ownScorers = scorers.indices.filter { scorers[$0].side == side }
      for goalsBefore in old[side]..<new[side] {
        goals.append((side, ownScorers.dropFirst(goalsBefore).first))
      }
    }
    goals.sort { ($0.scorerIndex ?? .max) < ($1.scorerIndex ?? .max) }

    var running = old
    return goals.map { side, scorerIndex in
      running[side] += 1
      let scorer = scorerIndex.map { scorers[$0] }
      return .goal(side, number: running[side], score: running, scorer: scorer)
    }
  }
}
