import API
import Foundation
import Service
import Settings

struct FootballSettings: Sendable {
  private static let apiKey = Setting.secret(
    "MAGPIE_APIFOOTBALL_KEY",
    "takes matches, odds and predictions from APIfootball"
  )
  private static let apiAddress = Setting.address(
    "MAGPIE_APIFOOTBALL_URL",
    "APIfootball",
    default: "https://apiv3.apifootball.com"
  )
  private static let apiLeagues = Setting.text(
    "MAGPIE_APIFOOTBALL_LEAGUES",
    "its league ids, separated by commas",
    shownAs: "all in the plan"
  )
  private static let apiQuota = Setting.count(
    "MAGPIE_APIFOOTBALL_QUOTA",
    "requests an hour",
    default: 180,
    in: 3...1_000_000
  )
  private static let openAddress = Setting.address(
    "MAGPIE_OPENLIGADB_URL",
    "OpenLigaDB, used without that key",
    default: "https://api.openligadb.de"
  )
  private static let openLeagues = Setting<[String]>(
    "MAGPIE_OPENLIGADB_LEAGUES",
    "its leagues' shortcuts",
    default: ["bl1", "bl2"],
    shownAs: "bl1,bl2",
    expects: "shortcuts separated by commas, such as bl1,dfb,em/2024"
  ) { text in
    let leagues = words(in: text)
    let areShortcuts = leagues.allSatisfy {
      $0.wholeMatch(of: /[A-Za-z0-9_-]+(\/[0-9]{4})?/) != nil
    }
    return areShortcuts ? leagues : nil
  }
  private static let filesAddress = Setting.address(
    "MAGPIE_OPENFOOTBALL_URL",
    "openfootball's files, also used without that key",
    default: "https://raw.githubusercontent.com/openfootball/football.json/master"
  )
  private static let filesLeagues = Setting<[EuropeanLeague]>(
    "MAGPIE_OPENFOOTBALL_LEAGUES",
    "its leagues",
    default: Array(EuropeanLeague.all.prefix(4)),
    shownAs: "en.1,es.1,it.1,fr.1",
    expects: "none, or some of \(EuropeanLeague.all.map(\.file).joined(separator: ","))"
  ) { text in
    let wanted = Set(words(in: text)).subtracting(["none"])
    let leagues = EuropeanLeague.all.filter { wanted.contains($0.file) }
    return leagues.count == wanted.count ? leagues : nil
  }
  private static let dataKey = Setting.secret(
    "MAGPIE_FOOTBALL_DATA_KEY",
    "takes live scores, tables and scorers from football-data.org"
  )
  private static let dataAddress = Setting.address(
    "MAGPIE_FOOTBALL_DATA_URL",
    "football-data.org",
    default: "https://api.football-data.org"
  )
  private static let dataLeagues = Setting<[String]>(
    "MAGPIE_FOOTBALL_DATA_LEAGUES",
    "its competitions' codes",
    default: ["PL", "PD", "SA", "FL1", "CL"],
    shownAs: "PL,PD,SA,FL1,CL",
    expects: "codes separated by commas, such as PL,CL. The Bundesliga comes from OpenLigaDB"
  ) { text in
    let codes = words(in: text.uppercased())
    guard !codes.contains("BL1") else { return nil }
    let areCodes = codes.allSatisfy { $0.wholeMatch(of: /[A-Z0-9]{2,5}/) != nil }
    return areCodes ? codes : nil
  }
  private static let newsKey = Setting.secret(
    "MAGPIE_NEWSAPI_KEY",
    "adds NewsAPI's articles to the feeds"
  )
  private static let newsAddress = Setting.address(
    "MAGPIE_NEWSAPI_URL",
    "NewsAPI",
    default: "https://newsapi.org"
  )
  private static let feeds = Setting<[NewsFeed]?>(
    "MAGPIE_NEWS_FEEDS",
    "RSS or Atom feeds of sport news",
    default: nil,
    shownAs: "one for each of five countries",
    expects: "entries such as en-GB=https://example.org/rss, separated by spaces"
  ) { text in
    let entries = text.split(whereSeparator: \.isWhitespace).map(String.init)
    let feeds = entries.compactMap(NewsFeed.init(entry:))
    guard feeds.count == entries.count else { return nil }
    return feeds
  }
  private static let synonyms = Setting<TeamNames>(
    "MAGPIE_FOOTBALL_TEAM_NAMES",
    "further names that mean the same team",
    default: TeamNames(),
    shownAs: "none",
    expects: "pairs such as Wolves=Wolverhampton, separated by commas"
  ) { text in
    let pairs = words(in: text).map { $0.split(separator: "=").map(String.init) }
    guard pairs.allSatisfy({ $0.count == 2 }) else { return nil }
    return TeamNames(synonyms: pairs.map { pair in (pair[0], pair[1]) })
  }

  static let help = [
    apiKey.help, apiAddress.help, apiLeagues.help, apiQuota.help, openAddress.help,
    openLeagues.help, filesAddress.help,
    filesLeagues.help, dataKey.help, dataAddress.help, dataLeagues.help, newsKey.help,
    newsAddress.help, feeds.help, synonyms.help,
  ]

  /// No two report the same match.
  let matches: [any MatchSource]
  let news: [any NewsSource]
  let teamNames: TeamNames

  init(_ context: Context) throws {
    teamNames = try context.environment.value(of: Self.synonyms)
    matches = try Self.matchSources(in: context, names: teamNames)
    news = try Self.newsSources(in: context)
  }

  /// An address that the operator gave is no built-in source.
  private static func mayUse(_ address: Setting<String>, in context: Context) -> Bool {
    let given = context.environment.variables[address.name] ?? ""
    return context.settings.usesPublicSources || !given.isEmpty
  }

  /// APIfootball covers every league, so it takes the place of all the others.
  private static func matchSources(
    in context: Context,
    names: TeamNames
  ) throws -> [any MatchSource] {
    let environment = context.environment
    if let key = try environment.value(of: apiKey), mayUse(apiAddress, in: context) {
      let source = try APIFootball(
        address: environment.value(of: apiAddress),
        key: key,
        leagues: words(in: environment.value(of: apiLeagues) ?? ""),
        quota: environment.value(of: apiQuota)
      )
      return [source]
    }
    var sources: [any MatchSource] = []
    if mayUse(openAddress, in: context) {
      let address = try environment.value(of: openAddress)
      sources.append(OpenLigaDB(address: address, leagues: try environment.value(of: openLeagues)))
    }
    var covered: [String] = []
    if let key = try environment.value(of: dataKey), mayUse(dataAddress, in: context) {
      covered = try environment.value(of: dataLeagues)
      let address = try environment.value(of: dataAddress)
      sources.append(FootballDataOrg(address: address, key: key, leagues: covered))
    }
    let leagues = try environment.value(of: filesLeagues)
    if mayUse(filesAddress, in: context), !leagues.isEmpty {
      let address = try environment.value(of: filesAddress)
      sources.append(
        OpenFootball(address: address, leagues: leagues, coveredElsewhere: covered, names: names)
      )
    }
    return sources
  }

  private static func newsSources(in context: Context) throws -> [any NewsSource] {
    let environment = context.environment
    let builtIn = context.settings.usesPublicSources ? NewsFeed.builtIn : []
    var sources: [any NewsSource] = try environment.value(of: feeds) ?? builtIn
    if let key = try environment.value(of: newsKey), mayUse(newsAddress, in: context) {
      let address = try environment.value(of: newsAddress)
      sources += NewsAPI.editions.map { NewsAPI(edition: $0, address: address, key: key) }
    }
    return sources
  }

  private static func words(in text: String) -> [String] {
    let trimmed = text.split(separator: ",").map { $0.trimmingCharacters(in: .whitespaces) }
    return trimmed.filter { !$0.isEmpty }
  }
}
