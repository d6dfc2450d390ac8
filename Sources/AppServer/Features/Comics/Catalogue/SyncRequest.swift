import API
import Database
import Foundation

/// One thing to fetch from a catalogue, and the page that it has got to.
struct SyncRequest: Decodable {
  enum Kind: String, Decodable, SQLValue {
    /// The subject is two days, with a space between.
    case releases
    /// The subject is a name, perhaps with `#` and a year after it.
    case search
    case series, issues, issue, publisher
  }

  enum Priority: Int, Decodable, SQLValue {
    /// The coming weeks, and a series that has just been followed.
    case first
    /// Someone is looking at it.
    case asked
    case upkeep
    /// The cover price of an issue in someone's collection.
    case last
  }

  let source: ComicSource
  let kind: Kind
  let subject: String
  let priority: Priority
  let page: Int
  let askedAt: Date

  var row: SQL { "source = \(source) AND kind = \(kind) AND subject = \(subject)" }

  /// Built here and never taken from a reply's `next`, so that the account's secret goes to one
  /// address only.
  var path: String { source == .gcd ? gcdPath : metronPath }

  private var metronPath: String {
    switch kind {
    case .releases:
      let days = subject.split(separator: " ")
      let after = "store_date_range_after=\(days.first ?? "")"
      let before = "store_date_range_before=\(days.last ?? "")"
      return "/issue/?\(after)&\(before)&page=\(page)"
    case .series, .issue, .publisher: return "/\(kind)/\(subject)/"
    case .issues: return "/issue/?series_id=\(subject)&page=\(page)"
    case .search: return "/series/?name=\(escapedName)&page=\(page)"
    }
  }

  private var gcdPath: String {
    let year = subject.split(separator: "#").dropFirst().first.map { "year/\($0)/" } ?? ""
    return switch kind {
    case .series, .issue, .publisher, .releases: "/\(kind)/\(subject)/?format=json"
    case .issues: "/series/\(subject)/overview/?format=json&page=\(page)"
    case .search: "/series/name/\(escapedName)/\(year)?format=json&page=\(page)"
    }
  }

  private var escapedName: String {
    let plain = CharacterSet(charactersIn: "abcdefghijklmnopqrstuvwxyz0123456789")
    return subject.prefix { $0 != "#" }.addingPercentEncoding(withAllowedCharacters: plain) ?? ""
  }
}
