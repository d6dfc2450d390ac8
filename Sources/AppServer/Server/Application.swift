import API
import Comics
import Database
import Football
import Jobs
import PantryFeature
import PlatformAssembly
import Prices
import Runtime
import Service
import Settings
import Subscriptions
import Wire

/// The whole server, put together from its modules. Making one touches no network and no database.
public struct Application: Sendable {
  private static let features: [any FeatureModule.Type] = [
    PricesModule.self, SubscriptionsModule.self, PantryModule.self, ComicsModule.self,
    FootballModule.self,
  ]

  public static let migrations =
    ProcessSession.migrations + TextSearch.migrations + JobQueue.migrations + Idempotency.migrations
    + ClockWatch.migrations
    + Platform.migrations
    + features.flatMap { $0.migrations } + Platform.migrationsAfterFeatures
  public static let settings =
    ServiceSettings.help + WireEndpoint.settings + Platform.settings
    + features.flatMap { $0.settings }

  public let context: Context
  public let registry = Registry()
  public let platform: Platform
  public let modules: [any FeatureModule]

  public init(
    environment: Environment,
    clock: WallClock = .system,
    replacements: [any Sendable] = []
  ) throws {
    let context = try Context(
      environment: environment,
      clock: clock,
      process: "server",
      replacements: replacements
    )
    let platform = try Platform(context: context, registry: registry)
    modules = try Self.features.map { [registry] in
      try $0.init(context: context, registry: registry, platform: platform)
    }
    self.context = context
    self.platform = platform
    SystemHandlers(context: context).register(in: registry)
    registry.adminCommands.add(demoCommand())
    registry.commands.add(Doctor(context: context, registry: registry).command)
  }

  /// Migrates, then answers requests and runs jobs until the task is cancelled.
  public func serve(jobPollInterval: Duration = .seconds(1)) async throws {
    let endpoint = try WireEndpoint(context.environment)
    defer { context.db.close() }
    try await migrateOnceReachable()
    try await context.processSession.maintained {
      for hook in registry.startUp.all { try await hook() }
      let wire = try await WireServer(endpoint, log: context.log)
      let dispatcher = Dispatcher(
        registry.routes,
        authenticator: platform.authenticator,
        context: context
      )
      let worker = JobWorker(
        db: context.db,
        processSession: context.processSession,
        handlers: registry.jobs,
        clock: context.clock,
        log: context.log
      )
      let metrics = ServerMetrics(context: context, registry: registry)
      context.log.info("Serving", ["address": wire.address, "version": Release.version])
      try await withThrowingDiscardingTaskGroup { group in
        group.addTask {
          await wire.run { request in
            if request.operation == Metric.operation { return await metrics.response() }
            return await dispatcher.respond(to: request)
          }
        }
        group.addTask {
          try await Requester.$current.withValue(Requester.background) {
            try await worker.run(pollInterval: jobPollInterval)
          }
        }
        for task in registry.background.all {
          group.addTask {
            await Requester.$current.withValue(Requester.background) { await task() }
          }
        }
      }
    }
  }

  /// At boot the database may come up after the server, or after the timer's update.
  func migrateOnceReachable() async throws {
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
