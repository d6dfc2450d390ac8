import API
import Database
import Money
import Service

/// Series and issues that a user keeps by hand.
struct OwnEntryHandlers: Sendable {
  let library: Library
  private var db: Database { library.db }

  func addRoutes(to routes: Router) {
    routes.on(ComicSeriesRoutes.create) { call in try await createSeries(call.input, for: call.user)
    }
    routes.on(ComicSeriesRoutes.update) { call in
      try await updateSeries(call.path, with: call.input, in: library.view(for: call.user))
    }
    routes.perform(ComicSeriesRoutes.delete) { call in
      try await change(call.path, of: library.view(for: call.user)) { editor in
        try await editor.tx.execute("DELETE FROM comic_series WHERE id = \(call.path)")
      }
    }
    routes.on(ComicSeriesRoutes.addIssues) { call in
      try await addMissing(call.input.issues, to: call.path, in: library.view(for: call.user))
    }
    routes.on(ComicIssueRoutes.update) { call in
      try await updateIssue(call.path, with: call.input, in: library.view(for: call.user))
    }
    routes.perform(ComicIssueRoutes.delete) { call in
      let view = try await library.view(for: call.user)
      try await change(view.issue(call.path).seriesId, of: view) { editor in
        try await editor.tx.execute("DELETE FROM comic_issue WHERE id = \(call.path)")
      }
    }
  }

  private func createSeries(_ new: NewComicSeries, for user: User.ID) async throws -> ComicSeries {
    let id = try await db.transaction { tx in
      let editor = try await LibraryEditor(user: user, tx: tx)
      let id = try await editor.addSeries(new)
      try await editor.addIssues(new.issues ?? [], to: id)
      try await tx.reorderIssues(of: id)
      return id
    }
    return try await library.view(for: user).series(id)
  }

  private func updateSeries(
    _ id: ComicSeries.ID,
    with update: ComicSeriesUpdate,
    in view: LibraryView
  ) async throws -> ComicSeries {
    let old = try await view.ownSeries(id)
    let changed = NewComicSeries(
      title: update.title ?? old.title,
      year: update.year.or(old.year),
      endYear: update.endYear.or(old.endYear),
      publisher: update.publisher.or(old.publisher),
      description: update.description.or(old.description)
    )
    let new = try ComicFieldRules.series(changed)
    try await db.execute(
      """
      UPDATE comic_series
      SET title = \(new.title),
        year = \(new.year),
        end_year = \(new.endYear),
        publisher = \(new.publisher),
        description = \(new.description)
      WHERE id = \(id)
      """
    )
    return try await view.series(id)
  }

  private func addMissing(
    _ issues: [NewComicIssue],
    to series: ComicSeries.ID,
    in view: LibraryView
  ) async throws -> ComicSeries {
    try await change(series, of: view) { editor in
      let numbers: [String] = try await editor.tx.rows(
        "SELECT number_key FROM comic_issue WHERE series_id = \(series) AND number_key <> ''"
      )
      let known = Set(numbers)
      let missing = issues.filter { !known.contains(IssueNumber($0.number).key) }
      try await editor.addIssues(missing, to: series)
    }
    return try await view.series(series)
  }

  private func updateIssue(
    _ id: ComicIssue.ID,
    with update: ComicIssueUpdate,
    in view: LibraryView
  ) async throws -> ComicIssue {
    let old = try await view.issueInFull(id)
    var changed = NewComicIssue(
      number: update.number.or(old.number),
      onSaleDate: update.onSaleDate.or(old.onSaleDate),
      title: update.title.or(old.title),
      description: update.description.or(old.details?.description)
    )
    changed.coverPrice = update.coverPrice.or(old.coverPrice)
    let new = try ComicFieldRules.issue(changed)
    try await change(old.seriesId, of: view) { editor in
      try await editor.tx.execute(
        """
        UPDATE comic_issue
        SET number = \(new.number),
          number_key = \(IssueNumber(new.number).key),
          on_sale_date = \(new.onSaleDate),
          title = \(new.title),
          description = \(new.description),
          cover_price = \(new.coverPrice?.amount),
          cover_price_currency = \(new.coverPrice?.currency)
        WHERE id = \(id)
        """
      )
    }
    return try await view.issueInFull(id)
  }

  private func change(
    _ series: ComicSeries.ID,
    of view: LibraryView,
    _ work: (LibraryEditor) async throws -> Void
  ) async throws {
    _ = try await view.ownSeries(series)
    try await db.transaction { tx in
      let editor = try await LibraryEditor(user: view.user, tx: tx)
      try await tx.affectRow(
        "SELECT FROM comic_series WHERE id = \(series)",
        orNotFound: .noSuchSeries
      )
      try await work(editor)
      try await tx.reorderIssues(of: series)
    }
  }
}

extension LibraryView {
  func ownSeries(_ id: ComicSeries.ID) async throws -> ComicSeries {
    let series = try await series(id)
    guard series.isOwn else {
      throw Problem(403, "not-own", .catalogueEntry)
    }
    return series
  }
}

extension Optional {
  /// What an update sets a field to, which may be nil; or `old` where it leaves the field out.
  func or<Value>(_ old: Value?) -> Value? where Wrapped == Nullable<Value> {
    if let self { self.value } else { old }
  }
}
