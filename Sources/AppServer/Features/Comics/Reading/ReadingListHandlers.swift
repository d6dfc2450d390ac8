import API
import Database
import Service

/// Issues of any series, in an order of the user's own.
struct ReadingListHandlers: Sendable {
  private struct Entry: Decodable {
    let id: ComicListEntry.ID
    let issueID: ComicIssue.ID
  }

  let library: Library
  private var db: Database { library.db }

  func addRoutes(to routes: Router) {
    routes.on(ComicListRoutes.list) { call in
      try await call.page.slice(of: lists(of: call.user, where: "true"))
    }
    routes.on(ComicListRoutes.get) { call in try await list(call.path, of: call.user) }
    routes.on(ComicListRoutes.create) { call in
      let id = try await db.transaction { tx in
        try await LibraryEditor(user: call.user, tx: tx).saveList(.init(), named: call.input.name)
      }
      return try await list(id, of: call.user)
    }
    routes.on(ComicListRoutes.rename) { call in
      let id = try await list(call.path, of: call.user).id
      _ = try await db.transaction { tx in
        try await LibraryEditor(user: call.user, tx: tx).saveList(id, named: call.input.name)
      }
      return try await list(id, of: call.user)
    }
    routes.perform(ComicListRoutes.delete) { call in
      try await db.execute("DELETE FROM comic_list WHERE id = \(list(call.path, of: call.user).id)")
    }
    routes.on(ComicListRoutes.add) { call in
      let id = try await list(call.path, of: call.user).id
      _ = try await db.transaction { tx in
        try await LibraryEditor(user: call.user, tx: tx).append(call.input.issueIds, to: id)
      }
      return try await list(id, of: call.user)
    }
    routes.on(ComicListRoutes.entries) { call in
      let window = try OffsetPage(call.page)
      let entries: [Entry] = try await db.rows(
        """
        SELECT id, issue_id
        FROM comic_list_entry
        WHERE list_id = \(list(call.path, of: call.user).id)
        ORDER BY rank \(window.clause)
        """
      )
      let issues = try await library.view(for: call.user).issues(
        where: "issue.id = ANY(\(entries.map(\.issueID)))"
      )
      let shown = entries.enumerated().compactMap { index, entry -> ComicListEntry? in
        guard let issue = issues.first(where: { $0.id == entry.issueID }) else { return nil }
        return ComicListEntry(id: entry.id, position: window.offset + index + 1, issue: issue)
      }
      return try window.page(shown)
    }
    routes.perform(ComicListRoutes.move) { call in
      try await db.transaction { tx in
        try await LibraryEditor(user: call.user, tx: tx).move(call.path, to: call.input.position)
      }
    }
    routes.perform(ComicListRoutes.remove) { call in
      try await db.affectRow(
        """
        DELETE FROM comic_list_entry
        WHERE id = \(call.path)
          AND list_id IN (SELECT id FROM comic_list WHERE user_id = \(call.user))
        """,
        orNotFound: .noSuchEntry
      )
    }
  }

  private func list(_ id: ComicList.ID, of user: User.ID) async throws -> ComicList {
    try await lists(of: user, where: "list.id = \(id)").first.orNotFound(.noSuchReadingList)
  }

  private func lists(of user: User.ID, where condition: SQL) async throws -> [ComicList] {
    let view = try await library.view(for: user)
    return try await db.rows(
      """
      SELECT list.id, name, count(issue.id) AS issue_count,
        count(*) FILTER (WHERE is_read) AS read_count,
        (
          array_agg(issue.id ORDER BY rank) FILTER (WHERE is_read IS NOT TRUE AND \(view.isOnSale))
        )[1] AS next_issue_id
      FROM comic_list AS list
      LEFT JOIN comic_list_entry AS entry ON list_id = list.id
      LEFT JOIN comic_issue AS issue ON issue.id = entry.issue_id
      \(view.joinMarks)
      WHERE list.user_id = \(user) AND \(condition)
      GROUP BY list.id
      ORDER BY lower(name), list.id
      """
    )
  }
}
