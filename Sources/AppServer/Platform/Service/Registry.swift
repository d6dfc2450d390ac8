import API
import Foundation
import Jobs
import Runtime
import Synchronization

/// What the modules contribute to a server. They fill it once, as the server is put together.
public final class Registry: Sendable {
  public let routes = Router()
  public let jobs = JobHandlers()
  public let commands = ModuleList<Command>()
  /// The subcommands of `magpie-server admin`.
  public let adminCommands = ModuleList<Command>()
  public let personalData = ModuleList<any PersonalData>()
  /// Run by `serve` after the migrations and before the first request.
  public let startUp = ModuleList<@Sendable () async throws -> Void>()
  /// Run by `serve` until it stops and cancels them.
  public let background = ModuleList<@Sendable () async -> Void>()
  /// Each brings back to the given time what a clock that was ahead has left in the future.
  public let clockRepairs = ModuleList<@Sendable (Date) async throws -> Void>()
  public let healthChecks = ModuleList<HealthCheck>()
  public let metrics = ModuleList<@Sendable () async throws -> [Metric]>()
  /// Each adds a module's made-up data for these users, of whom the first is the one to sign in as.
  public let demoData = ModuleList<@Sendable ([User.ID]) async throws -> Void>()

  public init() {}
}

public final class ModuleList<Item: Sendable>: Sendable {
  private let items = Mutex<[Item]>([])

  public init() {}

  public var all: [Item] { items.withLock { $0 } }

  public func add(_ item: Item) {
    items.withLock { $0.append(item) }
  }
}
