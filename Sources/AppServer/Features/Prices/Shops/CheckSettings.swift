import Foundation
import HTTPClient
import Runtime
import ScraperContract
import Settings

struct CheckSettings: Sendable {
  static let help = [
    interval.help, shortestInterval.help, shopInterval.help, concurrency.help, deadline.help,
    scheduler.help,
    scraper.help,
  ]

  private static let interval = Setting.seconds(
    "MAGPIE_CHECK_INTERVAL",
    "seconds between two checks of a tracked product",
    default: .hours(5)
  )
  private static let shortestInterval = Setting.seconds(
    "MAGPIE_CHECK_INTERVAL_MIN",
    "the shortest interval that a user may ask for, in seconds",
    default: .minutes(30)
  )
  private static let shopInterval = Setting.seconds(
    "MAGPIE_SHOP_INTERVAL",
    "seconds between two requests to one shop, across all servers",
    default: 5
  )
  private static let concurrency = Setting.count(
    "MAGPIE_CHECKS_AT_ONCE",
    "checks that one update runs at a time",
    // Half are claimed at a time, while the other half keep the scraper busy.
    default: 2 * ScrapeRequest.batchWidth,
    in: 1...256
  )
  private static let deadline = Setting.seconds(
    "MAGPIE_CHECK_TIMEOUT",
    "seconds after which a scraper that has not answered is killed",
    default: 45
  )
  private static let scraper = Setting.text(
    "MAGPIE_SCRAPER",
    "the scraper's path",
    shownAs: "magpie-scraper, beside the server"
  )
  private static let scheduler = Setting<Bool>(
    "MAGPIE_SCHEDULER",
    "who starts price updates: `timer` (systemd) or `internal`",
    default: false,
    shownAs: "timer",
    expects: "timer or internal"
  ) { ["timer": false, "internal": true][$0.lowercased()] }

  let schedule: CheckSchedule
  let shopInterval: TimeInterval
  let concurrency: Int
  let deadline: Duration
  let browserIdleTime: Duration
  let schedulesItself: Bool
  let scraperPath: String
  /// The scraper reads untrusted pages, so it is told nothing but how to fetch.
  let scraperEnvironment: [String: String]

  init(_ environment: Environment) throws {
    schedule = CheckSchedule(
      usual: try environment.value(of: Self.interval),
      shortest: try environment.value(of: Self.shortestInterval)
    )
    shopInterval = try environment.value(of: Self.shopInterval)
    concurrency = try environment.value(of: Self.concurrency)
    deadline = .seconds(try environment.value(of: Self.deadline))
    browserIdleTime = .seconds(try environment.value(of: .browserIdleTime))
    schedulesItself = try environment.value(of: Self.scheduler)
    scraperPath =
      try environment.value(of: Self.scraper) ?? Release.sibling(named: "magpie-scraper")
    scraperEnvironment = Self.scraperVariables(among: environment.variables)
  }

  private static func scraperVariables(among variables: [String: String]) -> [String: String] {
    let prefixes = [
      "MAGPIE_FETCH_", "MAGPIE_FALLBACK_", "MAGPIE_ALLOW_NETWORKS", "MAGPIE_PROXY",
      "MAGPIE_CHROMIUM", "MAGPIE_SANDBOX",
      "MAGPIE_DATA_DIR", "PATH", "HOME", "TMPDIR", "SSL_CERT_", "LD_LIBRARY_PATH",
      "LIBDISPATCH_LOG",
    ]
    var passed = variables.filter { name, _ in prefixes.contains(where: name.hasPrefix) }
    if passed["MAGPIE_SANDBOX", default: ""].isEmpty { passed["MAGPIE_SANDBOX"] = "on" }
    return passed
  }
}
