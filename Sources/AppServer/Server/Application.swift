import API
import Database
import Jobs
import PlatformAssembly
import Prices
import Runtime
import Service
import Settings
import Wire

/// The whole server, put together from its modules. Making one touches no network and no database.
public struct Application: Sendable {
  public static let migrations =
    Presence.migrations + TextSearch.migrations + JobQueue.migrations + Idempotency.migrations + Platform.migrations
    + Features.migrations
  public static let settings = ServiceSettings.help + WireEndpoint.settings + Platform.settings + Features.settings

  public let context: Context
  public let registry = Registry()
  public let platform: Platform
  public let features: Features

  public init(environment: Environment, clock: WallClock = .system, scraper: (any Scraping)? = nil) throws {
    context = try Context(environment: environment, clock: clock, process: "server")
    platform = try Platform(context: context, registry: registry)
    features = try Features(context: context, platform: platform, registry: registry, scraper: scraper)
    SystemHandlers(context: context).add(to: registry)
    registry.adminCommands.add(demoCommand())
    registry.commands.add(Doctor(context: context, registry: registry).command)
  }

  /// Migrates, then answers requests and runs jobs until the task is cancelled.
  public func serve(jobPollInterval: Duration = .seconds(1)) async throws {
    let endpoint = try WireEndpoint(context.environment)
    defer { context.db.close() }
    try await migrateOnceReachable()
    try await context.presence.maintained {
      for hook in registry.startUp.all { try await hook() }
      let wire = try await WireServer(endpoint, log: context.log)
      let dispatcher = Dispatcher(registry.routes, authenticator: platform.authenticator, context: context)
      let worker = JobWorker(
        db: context.db, presence: context.presence, handlers: registry.jobs, clock: context.clock, log: context.log)
      let metrics = ServerMetrics(context: context, registry: registry)
      context.log.info("Serving", ["address": wire.address, "version": Release.version])
      try await withThrowingDiscardingTaskGroup { group in
        group.addTask {
          await wire.run { await $0.operation == Metric.operation ? metrics.response() : dispatcher.respond(to: $0) }
        }
        group.addTask { try await worker.run(pollInterval: jobPollInterval) }
        for task in registry.background.all { group.addTask(operation: task) }
      }
    }
  }

  /// At boot the database may come up after the server.
  private func migrateOnceReachable() async throws {
    let patience = ContinuousClock.now + .seconds(10)
    while true {
      do {
        let applied = try await context.db.migrate(Self.migrations)
        if !applied.isEmpty { context.log.info("Migrated the database", ["steps": applied.count]) }
        return
      } catch let error as DatabaseError where error.isUnavailable && .now < patience {
        try await Task.sleep(for: .milliseconds(250))
      }
    }
  }
}
