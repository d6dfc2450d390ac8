import API

extension FootballScore {
  static let goalless = FootballScore(home: 0, away: 0)

  init?(_ home: Int?, _ away: Int?) {
    let plausible = 0...199
    guard let home, let away, plausible.contains(home), plausible.contains(away) else { return nil }
    self.init(home: home, away: away)
  }

  subscript(side: FootballSide) -> Int {
    get { side == .home ? home : away }
    set { if side == .home { home = newValue } else { away = newValue } }
  }

  var total: Int { home + away }
  var outcome: FootballOutcome {
    if home == away { return .draw }
    return home > away ? .home : .away
  }
  var text: String { "\(home)–\(away)" }
}
