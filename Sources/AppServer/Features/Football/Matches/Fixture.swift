import API
import Crypto
import Foundation

/// A match as one source or file tells it.
struct Fixture: Codable, Sendable {
  /// The provider's name, a colon, and its id for the match. A file has none.
  var reference: String?
  var league: Competition
  var home: String
  var away: String
  var kickOff: Date
  /// The year in which the season began.
  var season: Int
  var round: String?
  var play: MatchState
  var details = MatchDetails()
  /// The addresses of the teams' crests.
  var homeCrest: String?
  var awayCrest: String?
}

struct MatchDetails: Codable, Equatable, Sendable {
  var events: [FootballEvent] = []
  var homeLineUp: FootballLineUp?
  var awayLineUp: FootballLineUp?
  var statistics: [FootballStatistic] = []
  var shots: FootballScore?
  var shotsOnTarget: FootballScore?
  var venue: String?
  /// What the source needs in order to be asked for this match again.
  var page: String?
}

struct Competition: Codable, Hashable, Sendable {
  let name: String
  let country: String?
  var reference: String?

  var id: FootballLeague.ID {
    Identifier(derivedFrom: "league \(country?.plainWords ?? []) \(name.plainWords)")
  }
}

extension Identifier {
  /// The same on every Magpie, so that exported follows and tickets find their teams and matches
  /// again.
  init(derivedFrom name: String) {
    self.init(
      Array(SHA256.digest(name.utf8)).withUnsafeBytes {
        UUID(uuid: $0.loadUnaligned(as: uuid_t.self))
      }
    )
  }
}

extension Day {
  /// Most European seasons begin in July or August.
  var footballSeason: Int { month >= 7 ? year : year - 1 }
}

extension FootballMatch.ID {
  var matchPath: String { "/football/matches/\(self)" }
}
