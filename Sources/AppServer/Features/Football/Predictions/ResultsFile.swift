import API
import Foundation
import Imports
import Localization
import Runtime

/// A file of results from football-data.co.uk, in either of its layouts. The odds columns are never
/// read.
struct ResultsFile {
  private typealias Column = Table.Column
  private typealias Pair = (home: Column, away: Column)

  private static let date = Column("Date")
  private static let time = Column("Time")
  private static let division = Column("Div", "League")
  private static let country = Column("Country")
  private static let season = Column("Season")
  private static let teams: Pair = (
    Column("HomeTeam", "Home", "HT"), Column("AwayTeam", "Away", "AT")
  )
  private static let goals: Pair = (Column("FTHG", "HG"), Column("FTAG", "AG"))
  private static let halfTime: Pair = (Column("HTHG"), Column("HTAG"))
  private static let shots: Pair = (Column("HS"), Column("AS"))
  private static let onTarget: Pair = (Column("HST"), Column("AST"))
  private static let zone = TimeZone(identifier: "Europe/London") ?? .gmt
  private static let divisions = [
    "E0": ("England", "Premier League"),
    "E1": ("England", "Championship"),
    "E2": ("England", "League One"),
    "E3": ("England", "League Two"),
    "EC": ("England", "National League"),
    "SC0": ("Scotland", "Premiership"),
    "D1": ("Germany", "Bundesliga"),
    "D2": ("Germany", "2. Bundesliga"),
    "I1": ("Italy", "Serie A"),
    "I2": ("Italy", "Serie B"),
    "SP1": ("Spain", "La Liga"),
    "SP2": ("Spain", "Segunda División"),
    "F1": ("France", "Ligue 1"),
    "F2": ("France", "Ligue 2"),
    "N1": ("Netherlands", "Eredivisie"),
    "B1": ("Belgium", "First Division A"),
    "P1": ("Portugal", "Primeira Liga"),
    "T1": ("Turkey", "Süper Lig"),
    "G1": ("Greece", "Super League 1"),
  ]

  let fixtures: [Fixture]
  /// Set when no date showed its order.
  let assumedOrder: ImportOptions.DateOrder?

  init(_ bytes: [UInt8]) throws {
    let required = [Self.date, Self.teams.home, Self.teams.away, Self.goals.home, Self.goals.away]
    let optional =
      [Self.time, Self.division, Self.country, Self.season]
      + [Self.halfTime, Self.shots, Self.onTarget].flatMap { [$0.home, $0.away] }
    var file = try ImportFile(bytes)
    file.isUpload = false
    let table = try Table(file, required: required, optional: optional)
    guard table.missing.isEmpty else {
      let names = required.map(\.role).joined(separator: ", ")
      throw Problem.inResults("No header row was found. It needs these columns: \(names).")
    }
    func read(_ options: ImportOptions) throws -> [Fixture] {
      let dates = DateFormat(table.values(in: Self.date), options: options)
      return try table.fileRows(labelledBy: Self.date) { try Self.fixture(in: $0, dates: dates) }
        .compactMap { row in
          switch row.item {
          case .success(let fixture): fixture
          case .failure(let problem):
            throw Problem.inResults("\(row.place.text(in: .english)): \(problem.detail)")
          }
        }
    }
    guard DateFormat(table.values(in: Self.date), options: ImportOptions()).isInDoubt else {
      fixtures = try read(ImportOptions())
      assumedOrder = nil
      return
    }
    // A file without a day past the twelfth holds one round or two, which the wrong order spreads
    // over months. The site itself writes the day first.
    let dayFirst = try read(ImportOptions(dateOrder: .dayFirst))
    let monthFirst = try read(ImportOptions(dateOrder: .monthFirst))
    let isMonthFirst = Self.span(of: monthFirst) < Self.span(of: dayFirst)
    fixtures = isMonthFirst ? monthFirst : dayFirst
    assumedOrder = isMonthFirst ? .monthFirst : .dayFirst
  }

  private static func span(of fixtures: [Fixture]) -> TimeInterval {
    let times = fixtures.map(\.kickOff.timeIntervalSince1970)
    return (times.max() ?? 0) - (times.min() ?? 0)
  }

  /// Nil for a match that has not been played, and for a row of totals or units.
  private static func fixture(in row: Table.Row, dates: DateFormat) throws -> Fixture? {
    func isBlank(_ pair: Pair) -> Bool { row[pair.home] == nil && row[pair.away] == nil }
    if isBlank(goals) || isBlank(teams) { return nil }
    guard let score = try counts(goals, in: row) else {
      throw Problem.inResults("One side's goals are missing.")
    }
    guard let home = row[teams.home]?.tidied(), let away = row[teams.away]?.tidied(),
      let written = row[date]
    else {
      throw Problem.inResults("The date or a team is missing.")
    }
    let day = try dates.read(written, column: "Date")
    return try Fixture(
      league: league(of: row),
      home: home,
      away: away,
      kickOff: kickOff(on: day, at: row[time]),
      season: row[season].flatMap { Int($0.prefix(4)) } ?? day.footballSeason,
      play: MatchState(
        status: .finished,
        score: score,
        halfTime: counts(halfTime, in: row),
        regular: score
      ),
      details: MatchDetails(shots: counts(shots, in: row), shotsOnTarget: counts(onTarget, in: row))
    )
  }

  private static func league(of row: Table.Row) -> Competition {
    let code = row[division]?.tidied() ?? "Imported results"
    guard let (knownCountry, name) = divisions[code.uppercased()] else {
      return Competition(name: code, country: row[country]?.tidied())
    }
    return Competition(name: name, country: knownCountry)
  }

  private static func counts(_ columns: Pair, in row: Table.Row) throws -> FootballScore? {
    func count(_ column: Column) throws -> Int? {
      guard let text = row[column], !["NA", "N/A", "NULL", "NAN", "-"].contains(text.uppercased())
      else { return nil }
      guard let match = text.wholeMatch(of: /(?<whole>[0-9]{1,2})(?:[.,]0{1,2})?/),
        let number = Int(match.whole)
      else {
        throw Problem.inResults("\"\(text.prefix(20))\" is not a number of goals or shots.")
      }
      return number
    }
    return try FootballScore(count(columns.home), count(columns.away))
  }

  /// The site's times are British. Older files have none, and get three in the afternoon.
  private static func kickOff(on day: Day, at time: String?) throws -> Date {
    let wallTime = try day.start(in: .gmt) + TimeInterval.minutes(minutes(in: time ?? "15:00"))
    return wallTime - Double(zone.secondsFromGMT(for: wallTime))
  }

  private static func minutes(in time: String) throws -> Int {
    // A spreadsheet stores a time as a fraction of the day.
    if time.wholeMatch(of: /0[.,][0-9]+/) != nil,
      let fraction = Double(time.replacing(",", with: "."))
    {
      let minutesInDay = 24.0 * 60
      return Int((fraction * minutesInDay).rounded())
    }
    let written = time.lowercased().wholeMatch(
      of:
        /(?<hour>[0-2]?[0-9])[:.h](?<minute>[0-5][0-9])(?:[:.][0-9.]+)?\s*(?:(?<half>[ap])\.?m\.?)?/
    )
    guard let written, var hour = Int(written.hour), let minute = Int(written.minute) else {
      throw Problem.inResults("The Time \"\(time.prefix(20))\" is not like 15:30.")
    }
    if written.half != nil { hour %= 12 }
    if written.half == "p" { hour += 12 }
    return hour * 60 + minute
  }
}

extension Problem {
  /// Only the command line reads results, so the English `detail` says what is wrong.
  static func inResults(_ detail: String) -> Problem {
    .unreadable(ProblemReason("unreadable-results", "The results cannot be read."), detail: detail)
  }
}
