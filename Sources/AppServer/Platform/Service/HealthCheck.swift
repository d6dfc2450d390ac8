/// One line of `magpie doctor`.
public struct HealthCheck: Sendable {
  public enum Diagnosis: Sendable {
    case good(String)
    /// Magpie works, but not as well as it could.
    case warning(String, mend: String)
    case broken(String, mend: String)
  }

  public let name: String
  /// Such a check is left out while the database cannot be used.
  public let needsDatabase: Bool
  public let run: @Sendable () async throws -> Diagnosis

  public init(
    _ name: String,
    needsDatabase: Bool = false,
    run: @escaping @Sendable () async throws -> Diagnosis
  ) {
    self.name = name
    self.needsDatabase = needsDatabase
    self.run = run
  }
}
