import Crypto
import Database
import Foundation
import Runtime
import Server

/// A database of its own for one test, cloned from a migrated template on the cluster that `make
/// test` starts.
public struct TestDatabase: Sendable {
  private struct NoCluster: Error, CustomStringConvertible {
    let description =
      "MAGPIE_TEST_CLUSTER is not set. Run the tests with `make test`, which starts a cluster."
  }

  /// Named after the migrations' text, so a changed schema gets a new template.
  private static let template = Task {
    let digest = SHA256.digest(Application.migrations.flatMap { $0.script.description.utf8 })
    let name = "template_" + digest.prefix(8).map { String($0, radix: 16) }.joined()
    let draft = try await TestDatabase(copying: "template0")
    let db = Database(url: draft.url, poolSize: 1)
    try await db.migrate(Application.migrations)
    db.close()
    do {
      try await Database.administer(cluster: url(of: "postgres"), .rename(draft.name, to: name))
    } catch let error as DatabaseError where error.code == "42P04" || error.isUniqueViolation {
      await draft.drop()
    }
    return name
  }

  private let name = "test_" + UUID().uuidString.lowercased().replacing("-", with: "")
  public let url: String

  public init() async throws {
    try await self.init(copying: Self.template.value)
  }

  /// `template0` gives a database with no tables.
  public init(copying template: String) async throws {
    url = try Self.url(of: name)
    try await Database.administer(
      cluster: Self.url(of: "postgres"),
      .create(name, template: template)
    )
  }

  /// For a test that needs no server.
  public static func with(
    copying template: String? = nil,
    poolSize: Int = 4,
    _ test: (Database) async throws -> Void
  ) async throws {
    try await TestStack.turns.take {
      let database =
        if let template { try await TestDatabase(copying: template) } else {
          try await TestDatabase()
        }
      try await ensuring {
        try await test(Database(url: database.url, poolSize: poolSize))
      } afterwards: {
        await database.drop()
      }
    }
  }

  public func drop() async {
    _ = await Task { try await Database.administer(cluster: Self.url(of: "postgres"), .drop(name)) }
      .result
  }

  private static func url(of database: String) throws -> String {
    guard let folder = ProcessInfo.processInfo.environment["MAGPIE_TEST_CLUSTER"] else {
      throw NoCluster()
    }
    return "postgresql://magpie@/\(database)?port=5432&host=\(folder)"
  }
}
