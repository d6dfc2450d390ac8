import Crypto
import Database
import Foundation
import Service

/// What is left when the key that encrypts stored secrets is lost.
struct UnreadableSecrets {
  static let advice = """
    This database's secrets were encrypted with another key, so this server cannot use channels \
    or push. Give it the right key file or MAGPIE_SECRET_KEY. If the key is lost, run \
    magpie-server admin forget-secrets and restart.
    """

  let context: Context

  /// Leaves alone all that the present key opens, so running it by mistake does no harm.
  func remove() async throws -> Int {
    let places: [(table: SQL, column: SQL)] = [
      ("channel", "sealed_target"), ("push_device", "sealed_target"), ("vapid_key", "sealed_pem"),
    ]
    var count = 0
    for (table, column) in places {
      let all: [Data] = try await context.db.rows(
        "SELECT \(column) FROM \(table) WHERE \(column) IS NOT NULL"
      )
      let unreadable = all.filter { (try? context.secrets.open(Array($0))) == nil }
      count += try await context.db.execute(
        "DELETE FROM \(table) WHERE \(column) = ANY(\(unreadable))"
      )
    }
    return count
  }
}
