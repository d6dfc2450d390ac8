import API
import Crypto
import Database
import HTTPClient
import Runtime
import Settings

/// The outside world, as every module gets it.
public struct Context: Sendable {
  public let environment: Environment
  public let settings: ServiceSettings
  public let db: Database
  public let processSession: ProcessSession
  public let http: HTTPClient
  /// Encrypts what must be stored and read back, such as a channel's token.
  public let secrets: SecretBox
  public let clock: WallClock
  public let log: Log
  private let replacements: [any Sendable]

  public init(
    environment: Environment,
    clock: WallClock,
    process: String,
    replacements: [any Sendable] = []
  ) throws {
    self.replacements = replacements
    self.environment = environment
    self.clock = clock
    settings = try ServiceSettings(environment)
    log = Log(process: process, threshold: try environment.value(of: Log.level))
    db = Database(url: settings.databaseURL, poolSize: settings.poolSize)
    processSession = ProcessSession(db, log: log)
    http = try HTTPClient(environment: environment)
    secrets = try SecretBox(key: SecretKey.load(environment))
  }

  /// What a test passed in to stand for a part of the outside world that only one module knows.
  public func replacement<Part>(for type: Part.Type) -> Part? {
    replacements.lazy.compactMap { $0 as? Part }.first
  }
}
