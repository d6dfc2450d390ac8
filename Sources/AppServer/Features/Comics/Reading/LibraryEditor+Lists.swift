import API
import Database
import Service

extension LibraryEditor {
  private static let mostLists = 500

  func saveList(_ id: ComicList.ID, named text: String) async throws -> ComicList.ID {
    let name = try text.checked("name", length: 1...200)
    let others: [String] = try await tx.rows(
      "SELECT name FROM comic_list WHERE user_id = \(user) AND id <> \(id)"
    )
    guard !others.contains(name) else {
      throw Problem(409, "name-taken", .listNameTaken, field: "name")
    }
    guard others.count < Self.mostLists else {
      throw Problem(409, "too-many", .tooManyLists(limit: Self.mostLists))
    }
    try await tx.execute(
      """
      INSERT INTO comic_list (id, user_id, name)
      VALUES (\(id), \(user), \(name))
      ON CONFLICT (id) DO UPDATE SET name = excluded.name
      """
    )
    return id
  }

  func list(named text: String) async throws -> ComicList.ID {
    let name = try text.checked("name", length: 1...200)
    if let known: ComicList.ID = try await tx.first(
      "SELECT id FROM comic_list WHERE user_id = \(user) AND name = \(name)"
    ) {
      return known
    }
    return try await saveList(.init(), named: name)
  }

  /// True if the list lacked any of them.
  @discardableResult
  func append(_ issues: [ComicIssue.ID], to list: ComicList.ID) async throws -> Bool {
    let tooMany = Problem.invalid(
      "issueIds",
      "may be \(Self.mostIssues) at most in one list",
      .tooManyIssuesInList(limit: Self.mostIssues)
    )
    guard issues.count <= Self.mostIssues else { throw tooMany }
    let visible: Int = try await tx.one(
      """
      SELECT count(*)
      FROM comic_issue AS issue
      JOIN comic_series AS series ON series.id = series_id
      WHERE issue.id = ANY(\(issues)) AND (owner_id IS NULL OR owner_id = \(user))
      """
    )
    guard visible == Set(issues).count else {
      throw Problem.invalid(
        "issueIds",
        "must name issues of the catalogue or of your own",
        .unknownIssues
      )
    }
    let wasAdded = try await tx.affectsRow(
      """
      INSERT INTO comic_list_entry (list_id, issue_id, rank)
      SELECT \(list), id,
        place + (SELECT coalesce(max(rank), 0) FROM comic_list_entry WHERE list_id = \(list))
      FROM unnest(\(issues)) WITH ORDINALITY AS new (id, place)
      ON CONFLICT DO NOTHING
      """
    )
    let count: Int = try await tx.one(
      "SELECT count(*) FROM comic_list_entry WHERE list_id = \(list)"
    )
    guard count <= Self.mostIssues else { throw tooMany }
    return wasAdded
  }

  /// Unless `directly` is asked for, anywhere after the other will do. True if it had to be moved.
  func put(
    _ issue: ComicIssue.ID,
    after other: ComicIssue.ID,
    in list: ComicList.ID,
    directly: Bool
  ) async throws -> Bool {
    func rank(of issue: ComicIssue.ID) async throws -> Int? {
      try await tx.first(
        "SELECT rank FROM comic_list_entry WHERE list_id = \(list) AND issue_id = \(issue)"
      )
    }
    guard let own = try await rank(of: issue), let before = try await rank(of: other) else {
      return false
    }
    let isTooEarly = own < before
    let isTooLate = directly && own > before + 1
    guard isTooEarly || isTooLate else { return false }
    try await tx.execute(
      """
      UPDATE comic_list_entry
      SET rank = CASE WHEN issue_id = \(issue) THEN \(before + 1) ELSE rank + 1 END
      WHERE list_id = \(list) AND (rank > \(before) OR issue_id = \(issue))
      """
    )
    return true
  }

  func putFirst(_ issue: ComicIssue.ID, in list: ComicList.ID) async throws {
    try await tx.execute(
      """
      UPDATE comic_list_entry
      SET rank = CASE WHEN issue_id = \(issue) THEN 1 ELSE rank + 1 END
      WHERE list_id = \(list)
      """
    )
  }

  func move(_ entry: ComicListEntry.ID, to position: Int) async throws {
    var order: [ComicListEntry.ID] = try await tx.rows(
      """
      SELECT entry.id
      FROM comic_list_entry AS entry
      JOIN comic_list AS list ON list.id = list_id
      WHERE user_id = \(user)
        AND list_id = (SELECT list_id FROM comic_list_entry WHERE id = \(entry))
      ORDER BY rank
      """
    )
    let oldIndex = try order.firstIndex(of: entry).orNotFound(.noSuchEntry)
    let newIndex = try position.checked("position", in: 1...order.count) - 1
    order.remove(at: oldIndex)
    order.insert(entry, at: newIndex)
    try await tx.execute(
      """
      UPDATE comic_list_entry AS entry
      SET rank = place
      FROM unnest(\(order)) WITH ORDINALITY AS new (id, place)
      WHERE entry.id = new.id AND rank <> place
      """
    )
  }
}
