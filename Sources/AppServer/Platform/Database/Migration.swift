/// One step of a module's schema. Once released, its text never changes.
public struct Migration: Sendable {
  public let module: String
  public let number: Int
  public let script: StaticString

  /// Numbers count from 1 within a module.
  public init(_ module: String, _ number: Int, _ script: StaticString) {
    self.module = module
    self.number = number
    self.script = script
  }

  public var name: String { "\(module) \(number)" }
}

public struct SchemaTooNew: Error, CustomStringConvertible {
  public let unknown: [String]

  public var description: String {
    "A newer Magpie has migrated this database (\(unknown.joined(separator: ", "))). "
      + "Install that release again, or restore a backup from before the upgrade."
  }
}

extension Database {
  /// Applies what is missing, in the order given, all or nothing. Returns the names of what it
  /// applied.
  @discardableResult
  public func migrate(_ migrations: [Migration]) async throws -> [String] {
    try await transaction { tx in
      try await tx.liftTimeLimits()
      try await tx.lock("migrations")
      try await tx.script(
        """
        CREATE TABLE IF NOT EXISTS migration (
          module text, number int, applied_at timestamptz NOT NULL DEFAULT now(), PRIMARY KEY (module, number))
        """
      )
      let missing = try await tx.missing(from: migrations)
      for migration in missing {
        try await tx.script(migration.script)
        try await tx.execute(
          """
          INSERT INTO migration (module, number) VALUES (\(migration.module), \(migration.number))
          """
        )
      }
      return missing.map(\.name)
    }
  }
}

extension SQLRunner {
  /// The migrations that have not been applied. Throws when the database has any that are not among
  /// them.
  public func missing(from migrations: [Migration]) async throws -> [Migration] {
    guard try await one("SELECT to_regclass('migration') IS NOT NULL") else { return migrations }
    let applied = Set(
      try await rows("SELECT module || ' ' || number FROM migration", as: String.self)
    )
    let unknown = applied.subtracting(migrations.map(\.name))
    guard unknown.isEmpty else { throw SchemaTooNew(unknown: unknown.sorted()) }
    return migrations.filter { !applied.contains($0.name) }
  }
}
