import API
import Database
import Service

/// Finding, showing and following series.
struct SeriesPages: Sendable {
  private static let sectionLength = 10

  let library: Library
  private var db: Database { library.db }

  func addRoutes(to routes: Router) {
    routes.on(ComicSeriesRoutes.list) { call in
      let (reader, window) = (try await library.reader(call.user), try Window(call.page))
      let search = TextSearch(call.input.q.map { String($0.prefix { $0 != "#" }) })
      let scope: SQL =
        switch call.input.scope {
        case .followed: reader.follows
        case .own: "owner_id IS NOT NULL"
        case .catalogue: "owner_id IS NULL"
        case nil: "true"
        }
      return try await window.page(
        reader.series(
          where: "\(scope) AND \(search?.resembles("words") ?? "true")",
          order: search.map { "\($0.score(of: "words")) DESC, length(title_key), title_key, year DESC" }
            ?? "title_key, year", window: window))
    }
    routes.on(ComicSeriesRoutes.get) { call in
      let reader = try await library.reader(call.user)
      try await library.queue.wantSeries(call.path, priority: .asked, in: db)
      return try await reader.series(call.path)
    }
    routes.on(ComicSeriesRoutes.sections) { call in
      let reader = try await library.reader(call.user)
      let sections: [ComicSection] = try await db.rows(
        """
        SELECT position / \(Self.sectionLength) AS index, (array_agg(number ORDER BY position))[1] AS first_number,
          (array_agg(number ORDER BY position DESC))[1] AS last_number, count(*) AS issue_count, count(*) FILTER (WHERE is_read) AS read_count
        FROM comic_issue AS issue \(reader.marks) WHERE series_id = \(reader.series(call.path).id) GROUP BY 1 ORDER BY 1
        """)
      return try call.page.slice(of: sections)
    }
    routes.on(ComicSeriesRoutes.issues) { call in
      let (reader, window) = (try await library.reader(call.user), try Window(call.page))
      let section: SQL = call.input.section.map { "position / \(Self.sectionLength) = \($0)" } ?? "true"
      return try await window.page(
        reader.issues(where: "series_id = \(reader.series(call.path).id) AND \(section)", window: window))
    }
    routes.on(ComicSeriesRoutes.follow) { call in
      let reader = try await library.reader(call.user)
      let id = try await reader.series(call.path).id
      try await db.transaction { try await Shelf(user: reader.id, tx: $0).follow(id, queue: library.queue) }
      return try await reader.series(id)
    }
    routes.perform(ComicSeriesRoutes.unfollow) { call in
      let id = try await library.reader(call.user).series(call.path).id
      try await db.execute("DELETE FROM comic_follow WHERE user_id = \(call.user) AND series_id = \(id)")
    }
  }
}
