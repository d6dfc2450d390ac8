import API

extension ProblemReason {
  static let invalidOdds = Self(
    "invalid-odds",
    "Each pick needs odds from 1.01 to 1,000, and together they may reach a million at most."
  )
  static let invalidStake = Self(
    "invalid-stake",
    "Stake from 0.01 to 10,000, with two decimals at most."
  )
  static let noSuchLeague = Self("no-such-league", "There is no such league.")
  static let noSuchMatch = Self("no-such-match", "There is no such match.")
  static let noSuchTeam = Self("no-such-team", "There is no such team.")
  static let noSuchTicket = Self("no-such-ticket", "There is no such ticket.")
  static let twoPicksForMatch = Self(
    "two-picks-for-match",
    "A ticket may hold only one pick for each match."
  )
  static let unknownMatch = Self("unknown-match", "Magpie does not know this match.")

  static func oddsChanged(match: some Parameter, odds: some Parameter) -> Self {
    Self("odds-changed", "The odds of {match} are now {odds}.", ["match": match, "odds": odds])
  }

  static func picksClosed(match: some Parameter) -> Self {
    Self("picks-closed", "{match} has kicked off or is called off. Remove it.", ["match": match])
  }

  static func tooManyTeams(limit: Int) -> Self {
    Self("too-many-teams", "You can follow {limit} teams at most.", ["limit": limit])
  }
}
