import API
import Accounts
import Crypto
import Database
import Foundation
import Jobs
import Localization
import Runtime
import Service

/// Marks as read what a user has finished in Komga. Each user has a job of their own, so none waits
/// for another's server.
struct KomgaSync: Sendable {
  static let job = JobKind<User.ID>("sync-komga", concurrency: 2, attempts: 3, timeLimit: 30 * 60)
  private static let pageSize = 250
  private static let mostPages = 200

  private struct StoredConnection: Decodable {
    let userID: User.ID
    let url: String
    let sealedKey: Data
    let takenUntil: Date?

    /// Matches nothing once the user has disconnected, or connected anew.
    var row: SQL { "user_id = \(userID) AND sealed_key = \(sealedKey)" }
  }

  let context: Context

  private var db: Database { context.db }

  static func start(where condition: SQL, in tx: Transaction) async throws {
    let users: [User.ID] = try await tx.rows(
      "UPDATE komga_connection SET is_syncing = true WHERE \(condition) RETURNING user_id"
    )
    try await job.enqueue(users.map { ($0, nil, $0.description) }, in: tx)
  }

  func startAll() async throws {
    try await db.transaction { tx in
      try await Self.start(
        where: "user_id IN (SELECT id FROM account WHERE disabled_at IS NULL)",
        in: tx
      )
    }
  }

  func run(_ job: Job<User.ID>) async throws {
    let connection: StoredConnection? = try await db.first(
      """
      SELECT user_id, url, sealed_key, taken_until
      FROM komga_connection
      WHERE user_id = \(job.work)
      """
    )
    guard let connection else { return }
    let outcome: SQL
    do {
      let newest = try await takeBooks(from: connection)
      outcome =
        """
        failure = NULL,
        synced_at = \(context.clock.now),
        taken_until = greatest(taken_until, \(newest))
        """
    } catch let problem as Problem {
      let locale = try await db.user(connection.userID).locale
      outcome = "failure = \(problem.text(in: locale))"
    }
    try await db.execute(
      "UPDATE komga_connection SET is_syncing = false, \(outcome) WHERE \(connection.row)"
    )
  }

  /// Only what changed since the last sync, so that an issue which was marked unread here stays so.
  /// Gives the newest time.
  private func takeBooks(from connection: StoredConnection) async throws -> Date? {
    guard let key = try? context.secrets.open(Array(connection.sealedKey)) else {
      throw Problem(422, "komga-failed", .komgaSecretChanged)
    }
    let client = KomgaClient(
      http: context.http,
      url: connection.url,
      key: String(decoding: key, as: UTF8.self)
    )
    let zone = try await db.user(connection.userID).zone
    var newest: Date?
    for number in 0..<Self.mostPages {
      let page = try await client.readBooks(page: number, size: Self.pageSize)
      let readable = page.content.compactMap(\.row)
      let takenUntil = connection.takenUntil ?? .distantPast
      let books = readable.filter { $0.readProgress.lastModified > takenUntil }
      newest = newest ?? books.map(\.readProgress.lastModified).max()
      let outcomes = try await take(books, for: connection.userID, in: zone)
      // An unreadable book has no time, so it counts only on the first sync.
      let unreadable = connection.takenUntil == nil ? page.content.count - readable.count : 0
      let isConnected =
        try await db.affectsRow(
          """
          UPDATE komga_connection
          SET marked_count = marked_count + \(outcomes.marked),
            skipped_count = skipped_count + \(outcomes.skipped + unreadable)
          WHERE \(connection.row)
          """
        )
      guard isConnected, !page.last, books.count == readable.count else { break }
    }
    return newest
  }

  private func take(
    _ books: [KomgaBook],
    for user: User.ID,
    in zone: TimeZone
  ) async throws -> (marked: Int, skipped: Int) {
    var marked = 0
    var skipped = 0
    for book in books where book.readProgress.completed {
      let day = Day(min(book.readProgress.readDate, context.clock.now), in: zone)
      do {
        let isNew = try await db.transaction { tx in
          let editor = try await LibraryEditor(user: user, tx: tx)
          return try await editor.mark(editor.issue(for: book), isRead: true, on: day)
        }
        if isNew { marked += 1 }
      } catch  where error is Problem || error.isBadDatabaseValue {
        skipped += 1
      }
    }
    try await db.transaction { tx in
      try await LibraryEditor(user: user, tx: tx).sortImportedIssues()
    }
    return (marked, skipped)
  }
}
