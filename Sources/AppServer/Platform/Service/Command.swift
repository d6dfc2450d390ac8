/// A subcommand of `magpie-server`.
public struct Command: Sendable {
  public let name: String
  /// What follows the name in `--help`, such as `EMAIL [--force]`.
  public let usage: String
  public let summary: String
  /// False for a command that works on files alone.
  public let needsDatabase: Bool
  /// Starts what can get ready while the database is being reached.
  public var prepare: @Sendable (_ arguments: [String]) async -> Void = { _ in }
  public let run: @Sendable (_ arguments: [String]) async throws -> Void

  public init(
    _ name: String,
    usage: String = "",
    summary: String,
    needsDatabase: Bool = true,
    run: @escaping @Sendable (_ arguments: [String]) async throws -> Void
  ) {
    self.name = name
    self.usage = usage
    self.summary = summary
    self.needsDatabase = needsDatabase
    self.run = run
  }
}

/// Wrong arguments. The command's usage is printed after the message, and the exit status is 2.
public struct UsageError: Error, CustomStringConvertible {
  public let description: String

  public init(_ description: String) {
    self.description = description
  }
}
