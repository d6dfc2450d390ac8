import API
import Accounts
import Database
import Foundation
import Jobs
import Runtime
import Service

/// Runs the modules' importers as jobs. The uploaded file is never stored, only the rows read from
/// it, for a week.
public struct Imports: Sendable {
  public static let maximumRows = 20_000

  private static let columns: SQL = """
    id, kind, dry_run, created_at, total, added, changed, unchanged, failed,
    CASE WHEN added + changed + unchanged + failed < total THEN 'running' ELSE 'done' END AS status
    FROM import, LATERAL (
      SELECT count(*) AS total, count(*) FILTER (WHERE outcome = 'added') AS added,
        count(*) FILTER (WHERE outcome = 'changed') AS changed,
        count(*) FILTER (WHERE outcome = 'unchanged') AS unchanged,
        count(*) FILTER (WHERE outcome = 'failed') AS failed
      FROM import_row WHERE import_id = import.id) AS counts
    """

  public let layouts: TableLayouts
  private let context: Context
  private let throttle: Throttle
  private let importers = ModuleList<any Importer>()
  private let accounts: AccountImporter

  public init(context: Context, registry: Registry, throttle: Throttle) {
    self.context = context
    self.throttle = throttle
    layouts = TableLayouts(context: context, throttle: throttle)
    accounts = AccountImporter(context: context, parts: registry.personalData)
    registry.jobs.handle(ImportRun.job) { [importers, accounts] job in
      try await ImportRun(context: context, importers: importers.all + [accounts]).work(on: job)
    }
    registry.jobs.every(.hours(1), "prune-imports") {
      try await context.db.execute(
        "DELETE FROM import WHERE created_at < \(context.clock.now - .days(7))"
      )
    }
    addRoutes(to: registry.routes)
  }

  /// Call it as the module is put together, if it is switched on.
  public func add(_ importer: any Importer) {
    importers.add(importer)
  }

  private func addRoutes(to routes: Router) {
    routes.on(ImportRoutes.kinds) { call in try call.page.slice(of: importers.all.map(\.kind)) }
    routes.on(ImportRoutes.get) { call in try await get(call.path, of: call.user) }
    routes.on(ImportRoutes.confirm) { call in try await confirm(call.path, of: call.user) }
    routes.on(ImportRoutes.start) { call in
      try await start(importer(of: call.path), call.input, for: call.user)
    }
    routes.receive(AccountRoutes.startImport) { call, file in
      try await throttle.spend(.accountImports, of: call.user)
      let (pieces, unknown) = try await accounts.file.pieces(in: file)
      return try await begin(accounts.kind, options: ImportOptions(), for: call.user) { id, tx in
        try await accounts.append(pieces, unknown: unknown, to: id, in: tx)
      }
    }
    routes.on(ImportRoutes.preview) { call in
      let importer = try importer(of: call.path)
      return try await layouts.preview(call.input, as: call.path, for: call.user) {
        try importer.table(in: $0)?.preview()
      }
    }
    routes.on(ImportRoutes.list) { call in
      let all: [Import] = try await context.db.rows(
        "SELECT \(Self.columns) WHERE user_id = \(call.user) ORDER BY created_at DESC"
      )
      return try call.page.slice(of: all)
    }
    routes.on(ImportRoutes.rows) { call in
      struct Numbered: Decodable {
        let number: Int
        let row: ImportRow
      }
      let page = try call.page
      let id = try await get(call.path, of: call.user).id
      let rows: [Numbered] = try await context.db.rows(
        """
        SELECT number, place, label, outcome, message FROM import_row
        WHERE import_id = \(id) AND number > \(page.after(Int.self) ?? 0)
          AND outcome = coalesce(\(call.input.outcome), outcome)
        ORDER BY number LIMIT \(page.rowsToFetch)
        """
      )
      return try page.page(rows, key: \.number, item: \.row)
    }
  }

  private func importer(of kind: String) throws -> any Importer {
    try importers.all.first { $0.kind.kind == kind }.orNotFound(.noSuchKindOfImport)
  }

  private func get(_ id: Import.ID, of user: User.ID) async throws -> Import {
    try await context.db.first("SELECT \(Self.columns) WHERE id = \(id) AND user_id = \(user)")
      .orNotFound(.noSuchImport)
  }

  /// For a module that fetches the file itself. The importer must have been added.
  public func start(
    _ importer: some Importer,
    _ upload: Upload<ImportOptions>,
    for user: User.ID
  ) async throws -> Import {
    try await throttle.spend(.imports, of: user)
    let rows = try await layouts.read(
      upload,
      as: importer.kind.kind,
      for: user,
      table: importer.table,
      importer.rows
    )
    guard !rows.isEmpty else { throw Problem.unreadable(.nothingToImport) }
    return try await begin(importer.kind, options: upload.options, for: user) { id, tx in
      try await ImportRun.append(rows, to: id, in: tx)
    }
  }

  private func begin(
    _ kind: ImportKind,
    options: ImportOptions,
    for user: User.ID,
    addRows: (Import.ID, Transaction) async throws -> Void
  ) async throws -> Import {
    let id = Import.ID()
    try await context.db.transaction { tx in
      try await tx.execute(
        """
        INSERT INTO import (id, user_id, kind, options, dry_run, created_at)
        VALUES (\(id), \(user), \(kind.kind), \(json: options), \(options.dryRun ?? false),
          \(context.clock.now))
        """
      )
      try await addRows(id, tx)
      try await ImportRun.job.enqueue(id, key: id.description, in: tx)
    }
    return try await get(id, of: user)
  }

  private func confirm(_ id: Import.ID, of user: User.ID) async throws -> Import {
    let earlier = try await get(id, of: user)
    guard earlier.dryRun else { return earlier }
    guard earlier.status == .done else {
      throw Problem(409, "still-running", .dryRunRunning)
    }
    try await context.db.transaction { tx in
      guard
        try await tx.affectsRow("UPDATE import SET dry_run = false WHERE id = \(id) AND dry_run")
      else { return }
      try await tx.execute(
        """
        UPDATE import_row SET outcome = 'waiting', message = NULL
        WHERE import_id = \(id) AND item IS NOT NULL
        """
      )
      try await ImportRun.job.enqueue(id, key: id.description, in: tx)
    }
    return try await get(id, of: user)
  }
}

extension ImportRow.Outcome: SQLValue {}
