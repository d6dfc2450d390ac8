import API
import Database
import Service

/// Finding, showing and following series.
struct SeriesHandlers: Sendable {
  private static let sectionLength = 10

  let library: Library
  private var db: Database { library.db }

  func addRoutes(to routes: Router) {
    routes.on(ComicSeriesRoutes.list) { call in
      let view = try await library.view(for: call.user)
      let window = try OffsetPage(call.page)
      let title = call.input.q?.prefix { $0 != "#" }
      let scope: SQL =
        switch call.input.scope {
        case .followed: view.isFollowed
        case .own: "owner_id IS NOT NULL"
        case .catalogue: "owner_id IS NULL"
        case nil: "true"
        }
      guard let search = TextSearch(title.map(String.init)) else {
        return try await window.page(view.series(where: scope, window: window))
      }
      let found = try await view.series(
        where: "\(scope) AND \(search.resembles("words"))",
        order: "\(search.score(of: "words")) DESC, length(title_key), title_key, year DESC",
        window: window
      )
      return try window.page(found)
    }
    routes.on(ComicSeriesRoutes.get) { call in
      let view = try await library.view(for: call.user)
      try await library.queue.enqueueSeries(call.path, priority: .asked, in: db)
      return try await view.series(call.path)
    }
    routes.on(ComicSeriesRoutes.sections) { call in
      let view = try await library.view(for: call.user)
      let sections: [ComicSection] = try await db.rows(
        """
        SELECT position / \(Self.sectionLength) AS index,
          (array_agg(number ORDER BY position))[1] AS first_number,
          (array_agg(number ORDER BY position DESC))[1] AS last_number, count(*) AS issue_count,
          count(*) FILTER (WHERE is_read) AS read_count
        FROM comic_issue AS issue
        \(view.joinMarks)
        WHERE series_id = \(view.series(call.path).id)
        GROUP BY 1
        ORDER BY 1
        """
      )
      return try call.page.slice(of: sections)
    }
    routes.on(ComicSeriesRoutes.issues) { call in
      let view = try await library.view(for: call.user)
      let window = try OffsetPage(call.page)
      let section: SQL =
        call.input.section.map { "position / \(Self.sectionLength) = \($0)" } ?? "true"
      return try await window.page(
        view.issues(
          where: "series_id = \(view.series(call.path).id) AND \(section)",
          window: window
        )
      )
    }
    routes.on(ComicSeriesRoutes.follow) { call in
      let view = try await library.view(for: call.user)
      let id = try await view.series(call.path).id
      try await db.transaction { tx in
        try await LibraryEditor(user: view.user, tx: tx).follow(id, queue: library.queue)
      }
      return try await view.series(id)
    }
    routes.perform(ComicSeriesRoutes.unfollow) { call in
      let id = try await library.view(for: call.user).series(call.path).id
      try await db.execute(
        "DELETE FROM comic_follow WHERE user_id = \(call.user) AND series_id = \(id)"
      )
    }
  }
}
