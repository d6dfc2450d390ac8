import API
import Database
import Jobs
import Runtime
import Synchronization

/// What the modules contribute to a server. They fill it once, as the server is put together.
public final class Registry: Sendable {
  public let routes = Router()
  public let jobs = JobHandlers()
  public let commands = Contributions<Command>()
  /// The subcommands of `magpie-server admin`.
  public let adminCommands = Contributions<Command>()
  public let personalData = Contributions<any PersonalData>()
  /// Run by `serve` after the migrations and before the first request.
  public let startUp = Contributions<@Sendable () async throws -> Void>()
  /// Run by `serve` until it stops and cancels them.
  public let background = Contributions<@Sendable () async -> Void>()
  public let healthChecks = Contributions<HealthCheck>()
  public let metrics = Contributions<@Sendable () async throws -> [Metric]>()
  /// Each adds a module's made-up data for these users, of whom the first is the one to sign in as.
  public let demoData = Contributions<@Sendable ([User.ID]) async throws -> Void>()

  public init() {}
}

public final class Contributions<Item: Sendable>: Sendable {
  private let items = Mutex<[Item]>([])

  public init() {}

  public var all: [Item] { items.withLock { $0 } }

  public func add(_ item: Item) {
    items.withLock { $0.append(item) }
  }
}

/// A module's part in exporting, importing and deleting an account. It takes part even while it is switched off.
public protocol PersonalData: Sendable {
  /// The key of this part in the exported file.
  var name: String { get }
  func export(of user: User.ID, in tx: Transaction) async throws -> JSONValue
  /// Adds what `export` gave, perhaps on another Magpie. Doing it twice adds nothing more.
  func restore(_ part: JSONValue, for user: User.ID, in tx: Transaction) async throws
  /// Runs before the account's row is deleted: hands on or anonymizes what others need. Foreign keys remove the rest.
  func erase(_ user: User.ID, in tx: Transaction) async throws
}

extension JSONValue {
  public init(encoding value: some Encodable) throws {
    self = try JSON.decode(from: JSON.encode(value))
  }

  /// A mismatch is a 422 that names the field.
  public func decoded<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
    try Problem.namingField { try JSON.decode(type, from: JSON.encode(self)) }
  }
}
