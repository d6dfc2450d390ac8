import API
import Foundation
import Money
import Runtime
import Service

/// A placed ticket. All else about it follows from these fields.
struct PlacedTicket: Codable, Sendable {
  static let maximumPicks = 20
  private static let stakes = Amount(millionths: 10_000)...Amount(millionths: 10_000_000_000)
  private static let maximumOdds: Decimal = 1_000_000

  var id = FootballTicket.ID()
  let stake: Amount
  var picks: [FootballPick]
  let placedAt: Date

  /// One lost pick loses it at once. A void pick counts as odds of 1.
  var status: FootballTicket.Status {
    let statuses = picks.map(\.status)
    if statuses.contains(.lost) { return .lost }
    if statuses.contains(.open) { return .open }
    return statuses.contains(.won) ? .won : .void
  }

  var shown: FootballTicket {
    let odds = Self.product(of: picks.filter { $0.status != .void })
    let win = Self.cents(odds * Self.decimal(stake))
    let payout: Amount? =
      switch status {
      case .open: nil
      case .lost: .zero
      default: win
      }
    return FootballTicket(
      id: id,
      stake: stake,
      picks: picks,
      totalOdds: Self.cents(odds),
      possibleWin: win,
      status: status,
      payout: payout,
      placedAt: placedAt
    )
  }

  func validate() throws {
    guard Self.stakes.contains(stake), stake == stake.rounded(decimals: 2) else {
      throw Problem.invalid(
        "stake",
        "must be from 0.01 to 10000, with two decimals at most",
        .invalidStake
      )
    }
    try Self.validate(matches: picks.map(\.matchId))
    guard picks.allSatisfy({ Amount.oddsRange.contains($0.odds) }),
      Self.product(of: picks) <= Self.maximumOdds
    else {
      throw Problem.invalid(
        "picks",
        "must have odds from 1.01 to 1000 each, and of a million at most together",
        .invalidOdds
      )
    }
  }

  static func validate(matches: [FootballMatch.ID]) throws {
    guard (1...maximumPicks).contains(matches.count) else {
      throw Problem.invalid(
        "picks",
        "must be from 1 to \(maximumPicks)",
        .entryCount(minimum: 1, maximum: maximumPicks)
      )
    }
    guard Set(matches).count == matches.count else {
      throw Problem.invalid("picks", "may hold only one pick for each match", .twoPicksForMatch)
    }
  }

  /// Unrounded, so that the win is rounded once.
  private static func product(of picks: [FootballPick]) -> Decimal {
    picks.reduce(1) { $0 * decimal($1.odds) }
  }

  private static func decimal(_ amount: Amount) -> Decimal {
    Decimal(string: amount.description) ?? 0
  }

  private static func cents(_ value: Decimal) -> Amount {
    var exact = value
    var rounded = value
    NSDecimalRound(&rounded, &exact, 2, .plain)
    return Amount(rounded.description) ?? .zero
  }
}

extension FootballPick {
  /// A match that is not played within this time of its kick-off is void.
  private static let longestDelay: TimeInterval = .hours(72)
  /// So is one of which no result ever comes.
  private static let longestWaitForResult: TimeInterval = .days(14)

  /// `match` is nil where this Magpie does not know it.
  func settled(by match: (play: MatchState, kickOff: Date)?, now: Date) -> FootballPick {
    var pick = self
    let play = match?.play
    if let match, match.kickOff > kickOff + Self.longestDelay {
      pick.status = .void
      pick.score = nil
    } else if play?.status == .finished, let score = play?.regular {
      pick.status = score.outcome == outcome ? .won : .lost
      pick.score = score
    } else if status == .open, isCalledOff(matchStatus: play?.status, now: now) {
      pick.status = .void
    }
    return pick
  }

  private func isCalledOff(matchStatus: FootballMatch.Status?, now: Date) -> Bool {
    switch matchStatus {
    case .cancelled: true
    case .postponed: now > kickOff + Self.longestDelay
    default: now > kickOff + Self.longestWaitForResult
    }
  }
}
