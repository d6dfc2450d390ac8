import API
import Database
import Foundation
import Gateway
import HTTPClient
import MagpieClient
import Prices
import Runtime
import Server
import Service
import Settings
import TestSupport

/// A server and a gateway in this process, on a database of their own, reached over real HTTP.
public struct TestStack: Sendable {
  /// Tests run in parallel, and each stack holds a few of the cluster's connections.
  static let turns = Turns(atOnce: 4)

  public let application: Application
  public let clock: TestClock
  public let url: String

  public var db: Database { application.context.db }

  /// `settings` add to the defaults: no public sources, no shop interval, no request limits, and
  /// loopback allowed.
  public static func run(
    settings: [String: String] = [:],
    startingAt start: Date? = nil,
    scraper: (any Scraping)? = nil,
    _ test: (TestStack) async throws -> Void
  ) async throws {
    try await withTestSettings(settings) { settings in
      let clock = TestClock()
      if let start { clock.set(to: start) }
      let gateway = try await Gateway(GatewaySettings(Environment(settings)))
      let url = "http://\(gateway.address)"
      var serving: Task<Void, any Error>?
      try await ensuring {
        let environment = Environment(
          settings.merging(["MAGPIE_PUBLIC_URL": url]) { given, _ in given }
        )
        let application = try Application(
          environment: environment,
          clock: clock.wallClock,
          replacements: scraper.map { [$0] } ?? []
        )
        serving = Task {
          do { try await application.serve(jobPollInterval: .milliseconds(100)) } catch
            where !Task.isCancelled
          {
            Console.error("The server stopped: \(error)")
          }
        }
        try await waitUntil("the gateway has reached the server") { gateway.isConnected }
        try await test(TestStack(application: application, clock: clock, url: url))
      } afterwards: {
        await gateway.stop()
        serving?.cancel()
        _ = await serving?.result
      }
    }
  }

  /// Waits until no job is running or due.
  public func settle() async throws {
    try await waitUntil("the job queue is empty") {
      let next: Date? = try await db.first(
        "SELECT min(greatest(run_at, 'epoch')) FROM job WHERE failed_at IS NULL"
      )
      // The clock is read afterwards, or a job that was put back meanwhile would seem to be in the
      // future.
      return next ?? .distantFuture > clock.now + 0.001
    }
  }
}

extension TestStack: ReachableService {}

/// Lends a fresh database and data folder, as the settings that name them.
func withTestSettings(
  _ given: [String: String],
  _ work: ([String: String]) async throws -> Void
) async throws {
  try await TestStack.turns.take {
    let folder = try TemporaryFolder()
    let database = try await TestDatabase()
    let defaults = [
      "MAGPIE_DATA_DIR": folder.path, "MAGPIE_DATABASE_URL": database.url,
      "MAGPIE_LISTEN": "127.0.0.1:0",
      "MAGPIE_PUBLIC_SOURCES": "off", "MAGPIE_SHOP_INTERVAL": "0", "MAGPIE_RATE_LIMIT": "off",
      "MAGPIE_ALLOW_NETWORKS": "127.0.0.0/8", "MAGPIE_LOG_LEVEL": "error", "PATH": "/usr/bin:/bin",
      // Nothing listens on the discard port, so a test that forgets its own relay cannot reach a
      // real shop.
      "MAGPIE_FETCH_RELAY": "http://127.0.0.1:9/fetch?url={url}",
      // The tests under Tests/System have the browser.
      "MAGPIE_CHROMIUM": "off",
    ]
    try await ensuring {
      try await work(defaults.merging(given) { $1 })
    } afterwards: {
      await database.drop()
      withExtendedLifetime(folder) {}
    }
  }
}
