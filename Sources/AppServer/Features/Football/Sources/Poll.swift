import API
import Foundation
import HTTPClient
import Runtime

/// An outside service, and how many requests it takes.
struct Provider: Sendable {
  let name: String
  let quota: Int
  var window: TimeInterval = .hours(1)
  /// How much of the quota is kept for live scores.
  var reservedForLive = 0
}

/// One request that is repeated now and then.
struct Poll: Sendable {
  let provider: Provider
  /// Stays the same from one run to the next.
  let name: String
  var interval: TimeInterval
  var isLive = false
  let request: HTTPRequest
  let read: @Sendable (HTTPResponse) throws -> PollResult
}

enum PollResult: Sendable {
  case fixtures([Fixture])
  /// By the match's reference.
  case odds([String: FootballOdds])
  case chances([String: FootballChances])
  /// Each row's team is known by its name alone.
  case table(league: String, [FootballStanding])
  case scorers(league: String, [FootballScorer])
  case articles([Headline], FootballEdition)
}

protocol MatchSource: Sendable {
  var provider: Provider { get }
  /// Fixtures, odds and history. `leagues` are the source's own codes for those seen so far.
  func routine(now: Date, leagues: [String]) -> [Poll]
  /// The table and the top scorers, which follow each result.
  func tables(of league: String, now: Date) -> [Poll]
  /// The fewest requests that cover these matches.
  func live(_ matches: [LiveMatch], now: Date) -> [Poll]
}

struct LiveMatch: Decodable, Sendable {
  let page: String
  let kickOff: Date
  /// Someone is watching it, follows one of its teams, or has it on a ticket.
  let isWanted: Bool
}

extension [LiveMatch] {
  var pollingInterval: TimeInterval { contains(where: \.isWanted) ? 30 : .minutes(15) }
}

struct SourceFailure: Error, CustomStringConvertible {
  let description: String
  /// Seconds for which the whole provider is to be left alone.
  var pause: TimeInterval?
}

extension FootballScorer {
  init?(_ name: String?, team: String? = nil, goals: Int?) {
    guard let name, let goals, goals > 0 else { return nil }
    self.init(name: name, team: team, goals: goals)
  }
}
