@testable import Database

extension Database {
  enum Operation: Sendable {
    case create(String, template: String)
    case rename(String, to: String)
    case drop(String)
  }

  /// These statements take no parameters, so PostgreSQL itself quotes the names.
  static func administer(cluster url: String, _ operation: Operation) async throws {
    let formatting: SQL =
      switch operation {
      case .create(let name, let template):
        "SELECT format('CREATE DATABASE %I TEMPLATE %I', \(name), \(template))"
      case .rename(let name, let newName):
        "SELECT format('ALTER DATABASE %I RENAME TO %I', \(name), \(newName))"
      case .drop(let name): "SELECT format('DROP DATABASE IF EXISTS %I WITH (FORCE)', \(name))"
      }
    let connection = try await DatabaseConnection(url: url)
    for statement in try await connection.run(formatting).decode(String.self) {
      try await connection.script(formatted: statement)
    }
  }
}
