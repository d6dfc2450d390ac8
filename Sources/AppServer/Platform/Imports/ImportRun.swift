import API
import Database
import Foundation
import Jobs
import Localization
import Runtime
import Service

/// Takes in an import's waiting rows. Each row and its outcome are one transaction, so a restart
/// carries on.
struct ImportRun {
  static let job = JobKind<Import.ID>(
    "import",
    concurrency: 2,
    share: 1,
    attempts: 5,
    timeLimit: 600
  )

  private struct Header: Decodable {
    let id: Import.ID
    let userID: User.ID
    let kind: String
    let options: ImportOptions
    let dryRun: Bool
    let locale: UserLocale
  }

  private struct Waiting: Decodable {
    let number: Int
    let item: String
    let isLast: Bool
  }

  let context: Context
  let importers: [any Importer]

  static func append(
    _ rows: [FileRow<some Payload>],
    to id: Import.ID,
    atMost limit: Int = Imports.maximumRows,
    in tx: Transaction
  ) async throws {
    let last: Int = try await tx.one(
      """
      UPDATE import SET last_number = last_number + \(rows.count) WHERE id = \(id)
      RETURNING last_number
      """
    )
    guard last <= limit else {
      throw Problem.unreadable(.tooManyRows(limit: limit))
    }
    let locale: UserLocale = try await tx.one(
      """
      SELECT language, region FROM account WHERE id = (SELECT user_id FROM import WHERE id = \(id))
      """
    )
    let places = rows.map { shown($0.place.text(in: locale)) }
    let items = try rows.map {
      try (try? $0.item.get()).map { String(decoding: try JSON.encode($0), as: UTF8.self) }
    }
    let complaints = rows.map { row in
      if case .failure(let problem) = row.item {
        shown(problem.text(in: locale))
      } else {
        String?.none
      }
    }
    try await tx.execute(
      """
      INSERT INTO import_row (import_id, number, place, label, item, outcome, message)
      SELECT \(id), \(last - rows.count) + position, place, label, item, CASE
        WHEN item IS NULL THEN 'failed' ELSE 'waiting' END, message
      FROM unnest(\(places), \(rows.map { shown($0.label) }), \(items), \(complaints))
        WITH ORDINALITY AS new (place, label, item, message, position)
      """
    )
  }

  func work(on job: Job<Import.ID>) async throws {
    guard
      let header: Header = try await context.db.first(
        """
        SELECT import.id, user_id, kind, options, dry_run, language, region
        FROM import JOIN account ON account.id = user_id WHERE import.id = \(job.work)
        """
      )
    else { return }
    do {
      let importer = try importers.first { $0.kind.kind == header.kind }.orNotFound(
        .noSuchKindOfImport,
        detail: "There is no such kind of import any more."
      )
      let pause = ContinuousClock.now + .seconds(30)
      var done = 0
      while let row: Waiting = try await context.db.first(
        """
        SELECT number, item, lead(number) OVER (ORDER BY number) IS NULL AS is_last FROM import_row
        WHERE import_id = \(header.id) AND number > \(done) AND outcome = 'waiting' ORDER BY number
        LIMIT 1
        """
      ) {
        // Gives other users' imports a turn.
        guard .now < pause else { throw JobFailure.postponed(seconds: 0) }
        try await take(row, of: header, with: importer)
        done = row.number
      }
    } catch {
      if case JobFailure.postponed = error { throw error }
      guard job.isLastAttempt, !Task.isCancelled else { throw error }
      let message = Problem.unreadable(.importStopped).text(in: header.locale)
      try await context.db.execute(
        """
        UPDATE import_row
        SET outcome = 'failed', message = \(message)
        WHERE import_id = \(header.id) AND outcome = 'waiting'
        """
      )
      throw error
    }
  }

  private func take<Kind: Importer>(
    _ row: Waiting,
    of header: Header,
    with importer: Kind
  ) async throws {
    let this: SQL = "import_id = \(header.id) AND number = \(row.number) AND outcome = 'waiting'"
    func settle(
      _ outcome: ImportRow.Outcome,
      _ text: some TextArgument,
      in tx: Transaction
    ) async throws {
      let message = text.text(in: header.locale)
      if row.isLast, !header.dryRun { try await importer.finish(for: header.userID, in: tx) }
      try await tx.execute(
        """
        UPDATE import_row SET outcome = \(outcome), message = \(Self.shown(message)), item = CASE
          WHEN \(header.dryRun) THEN item END
        WHERE \(this)
        """
      )
    }
    do {
      let item: Kind.Item = try JSON.decode(from: Data(row.item.utf8))
      let replacements = try await importer.expand(item)
      try await context.db.transaction { tx in
        if let replacements {
          if try await tx.affectsRow("DELETE FROM import_row WHERE \(this)") {
            try await Self.append(replacements, to: header.id, in: tx)
          }
          return
        }
        let taken = try await tx.savepoint(keeping: !header.dryRun) {
          try await importer.take(item, for: header.userID, options: header.options, in: tx)
        }
        try await settle(taken.outcome, taken.summary, in: tx)
      }
    } catch let problem as Problem {
      try await context.db.transaction { tx in try await settle(.failed, problem, in: tx) }
    } catch let error as DatabaseError where error.isBadValue {
      try await context.db.transaction { tx in
        try await settle(.failed, Problem.unreadable(.unstorableEntry), in: tx)
      }
    }
  }

  private static func shown(_ text: String) -> String {
    text.clipped(to: 500).withoutNUL
  }
}
