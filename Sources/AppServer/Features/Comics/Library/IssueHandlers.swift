import API
import Database
import Service

/// Finding and showing issues.
struct IssueHandlers: Sendable {
  let library: Library
  private var db: Database { library.db }

  func addRoutes(to routes: Router) {
    routes.on(ComicIssueRoutes.releases) { call in
      let view = try await library.view(for: call.user)
      let window = try OffsetPage(call.page)
      let days = (call.input.period ?? .thisWeek).days(around: view.today)
      let conditions: [SQL?] = [
        "on_sale_date BETWEEN \(days.lowerBound) AND \(days.upperBound)",
        call.input.followed == true ? view.isFollowed : nil,
        call.input.publisher.map { "starts_with(folded(publisher), folded(\($0)))" },
      ]
      return try await window.page(
        view.issues(
          where: conditions.compactMap(\.self).joined(separator: " AND "),
          order: "on_sale_date, title_key, year, position",
          window: window
        )
      )
    }
    routes.on(ComicIssueRoutes.publishers) { call in
      let names: [String] = try await db.rows(
        """
        SELECT publisher
        FROM comic_series AS series
        WHERE \(library.view(for: call.user).isVisible) AND publisher IS NOT NULL
        GROUP BY publisher
        ORDER BY count(*) DESC, publisher
        """
      )
      return try call.page.slice(of: names.map(ComicPublisher.init(name:)))
    }
    routes.on(ComicIssueRoutes.search) { call in
      let view = try await library.view(for: call.user)
      let window = try OffsetPage(call.page)
      guard let condition = Self.condition(for: call.input.q) else { return Page(items: []) }
      return try await window.page(
        view.issues(
          where: condition,
          order: "length(title_key), title_key, year DESC, position",
          window: window
        )
      )
    }
    routes.on(ComicIssueRoutes.get) { call in
      try await library.view(for: call.user).issueInFull(call.path)
    }
  }

  /// `saga 3` may be issue 3 of Saga, or any issue with both words in its titles; `saga #3` is only
  /// the first.
  private static func condition(for query: String) -> SQL? {
    if let mark = query.lastIndex(of: "#") { return titleAndNumber(in: query, cutAt: mark) }
    let numbered = query.lastIndex(of: " ").flatMap { titleAndNumber(in: query, cutAt: $0) }
    let titles: SQL = "(words || ' ' || folded(coalesce(issue.title, '')))"
    guard let inTitles = TextSearch(query)?.occurs(in: titles) else { return numbered }
    return "((\(inTitles)) OR (\(numbered ?? "false")))"
  }

  private static func titleAndNumber(in query: String, cutAt cut: String.Index) -> SQL? {
    guard let title = TextSearch(String(query[..<cut])) else { return nil }
    let number = IssueNumber(String(query[cut...].prefix(50)))
    return "number_key = \(number.key) AND \(title.resembles("words"))"
  }
}

extension LibraryView {
  func issueInFull(_ id: ComicIssue.ID) async throws -> ComicIssue {
    var issue = try await issue(id)
    if let source = issue.source {
      let subject: [String] = try await db.rows(
        "SELECT \(source.idColumn)::text FROM comic_issue WHERE id = \(id)"
      )
      // The description of an issue that is still to come often changes.
      let isWaiting = try await queue.enqueue(
        .issue,
        subject,
        from: source,
        priority: .asked,
        freshDays: issue.isOnSale ? 30 : 3,
        in: db
      )
      issue.isFetching = issue.isFetching || isWaiting
    }
    issue.details = try await db.first(
      """
      SELECT description, creators, source_url,
        (
          SELECT id
          FROM comic_issue
          WHERE series_id = issue.series_id AND position = issue.position - 1
          LIMIT 1
        ) AS previous_id,
        (
          SELECT id
          FROM comic_issue
          WHERE series_id = issue.series_id AND position = issue.position + 1
          LIMIT 1
        ) AS next_id
      FROM comic_issue AS issue
      WHERE id = \(id)
      """
    )
    return issue
  }
}
