import API
import Database
import Money
import Runtime
import Service

/// The module's part of an account. What this Magpie's catalogue lacks is restored as the user's
/// own.
struct ComicData: PersonalData {
  struct Issue: Codable {
    let id: ComicIssue.ID
    let metronId: Int?
    let gcdId: Int?
    let number: String?
    let title: String?
    let onSaleDate: Day?
    let description: String?
    let isRead: Bool
    let readOn: Day?
    let rating: Double?
    let coverPrice: Money?
    /// Without a kind, it is kept off the pull list.
    let holding: Holding?
  }

  struct Series: Codable {
    let metronId: Int?
    let gcdId: Int?
    let title: String
    let year: Int?
    let endYear: Int?
    let volume: Int?
    let runKey: String?
    let publisher: String?
    let description: String?
    let isFollowed: Bool
    let pulledSince: Day?
    let issues: [Issue]
  }

  struct List: Codable {
    let name: String
    let issueIds: [ComicIssue.ID]
  }

  struct Part: Codable {
    let series: [Series]
    let lists: [List]
  }

  let name = "comics"
  let queue: SyncQueue

  func export(of user: User.ID, in tx: Transaction) async throws -> Part {
    try await Part(
      series: tx.rows(
        """
        WITH followed AS (SELECT series_id FROM comic_follow WHERE user_id = \(user))
        SELECT series.*, id IN (TABLE followed) AS is_followed,
          (SELECT pulled_since FROM comic_follow WHERE user_id = \(user) AND series_id = series.id),
          (
            SELECT coalesce(
              jsonb_agg(
                jsonb_build_object(
                  'id', id,
                  'metronId', metron_id,
                  'gcdId', gcd_id,
                  'number', number,
                  'title', title,
                  'onSaleDate', on_sale_date,
                  'description', CASE WHEN series.source IS NULL THEN description END,
                  'isRead', is_read IS TRUE,
                  'readOn', read_on,
                  'rating', rating,
                  'coverPrice', \(Self.json(ofMoney: "cover_price")),
                  'holding',
                    CASE
                      WHEN held.issue_id IS NOT NULL THEN jsonb_build_object(
                        'kind', kind,
                        'paid', \(Self.json(ofMoney: "paid")),
                        'acquiredOn', acquired_on
                      ) END
                ) ORDER BY position
              ),
              '[]'
            )
            FROM comic_issue AS issue
            LEFT JOIN comic_mark AS mark ON mark.issue_id = id AND mark.user_id = \(user)
            \(Holdings.joins(for: user))
            WHERE series_id = series.id
          ) AS issues
        FROM comic_series AS series
        WHERE owner_id = \(user)
          OR id IN (TABLE followed)
          OR id IN (
            SELECT series_id
            FROM comic_issue
            WHERE id IN (
              SELECT issue_id
              FROM comic_mark
              WHERE user_id = \(user) AND (is_read OR rating IS NOT NULL)
              UNION
              SELECT issue_id
              FROM comic_holding
              WHERE user_id = \(user) AND kind IS NOT NULL
              UNION
              SELECT issue_id
              FROM comic_list_entry
              JOIN comic_list ON comic_list.id = list_id
              WHERE user_id = \(user)
            )
          )
        ORDER BY title_key, year, id
        """
      ),
      lists: tx.rows(
        """
        SELECT name,
          ARRAY(
            SELECT issue_id
            FROM comic_list_entry
            WHERE list_id = list.id
            ORDER BY rank
          ) AS issue_ids
        FROM comic_list AS list
        WHERE user_id = \(user)
        ORDER BY name
        """
      )
    )
  }

  private static func json(ofMoney column: SQL) -> SQL {
    """
    CASE
    WHEN \(column) IS NOT NULL THEN jsonb_build_object(
      'amount', \(column)::text, 'currency', \(column)_currency
    ) END
    """
  }

  func restore(_ part: Part, for user: User.ID, in tx: Transaction) async throws {
    let editor = try await LibraryEditor(user: user, tx: tx)
    var restoredIDs: [ComicIssue.ID: ComicIssue.ID] = [:]
    for series in part.series {
      restoredIDs.merge(try await restore(series, with: editor)) { _, later in later }
    }
    for list in part.lists {
      let issues = list.issueIds.compactMap { restoredIDs[$0] }
      try await editor.append(issues, to: editor.list(named: list.name))
    }
  }

  /// Foreign keys remove it all.
  func erase(_ user: User.ID, in tx: Transaction) async throws {}

  /// Gives each issue's id here by its id in the file.
  private func restore(
    _ series: Series,
    with editor: LibraryEditor
  ) async throws -> [ComicIssue.ID: ComicIssue.ID] {
    let tx = editor.tx
    // The user's own copy is made only once something is missing from the catalogue.
    var ownCopy: ComicSeries.ID?
    func ownSeries() async throws -> ComicSeries.ID {
      if let ownCopy { return ownCopy }
      let id = try await findOrAddOwn(series, with: editor)
      ownCopy = id
      return id
    }

    let inCatalogue: ComicSeries.ID? = try await tx.first(
      "SELECT id FROM comic_series WHERE metron_id = \(series.metronId) OR gcd_id = \(series.gcdId)"
    )
    let seriesID = if let inCatalogue { inCatalogue } else { try await ownSeries() }
    var restoredIDs: [ComicIssue.ID: ComicIssue.ID] = [:]
    for issue in series.issues {
      let inCatalogue: ComicIssue.ID? = try await tx.first(
        "SELECT id FROM comic_issue WHERE metron_id = \(issue.metronId) OR gcd_id = \(issue.gcdId)"
      )
      let id =
        if let inCatalogue { inCatalogue } else {
          try await findOrAddOwn(issue, in: ownSeries(), except: restoredIDs.values, with: editor)
        }
      restoredIDs[issue.id] = id
      try await restoreMarks(of: issue, as: id, with: editor)
    }
    if let ownCopy { try await tx.reorderIssues(of: ownCopy) }
    if series.isFollowed { try await editor.follow(seriesID, queue: queue) }
    if let day = series.pulledSince { try await editor.pull(seriesID, since: day) }
    return restoredIDs
  }

  private func findOrAddOwn(
    _ series: Series,
    with editor: LibraryEditor
  ) async throws -> ComicSeries.ID {
    let known: ComicSeries.ID? = try await editor.tx.first(
      """
      SELECT id
      FROM comic_series
      WHERE owner_id = \(editor.user)
        AND title = \(series.title)
        AND (year, volume, publisher, run_key) IS NOT DISTINCT FROM (
          \(series.year), \(series.volume), \(series.publisher), \(series.runKey)
        )
      ORDER BY id LIMIT 1
      """
    )
    if let known { return known }
    let new = NewComicSeries(
      title: series.title,
      year: series.year,
      endYear: series.endYear,
      publisher: series.publisher,
      description: series.description
    )
    return try await editor.addSeries(new, volume: series.volume, runKey: series.runKey)
  }

  /// A series may have a number twice, so an issue that is `taken` stands for no second one.
  private func findOrAddOwn(
    _ issue: Issue,
    in series: ComicSeries.ID,
    except taken: some Collection<ComicIssue.ID>,
    with editor: LibraryEditor
  ) async throws -> ComicIssue.ID {
    let alike: [ComicIssue.ID] = try await editor.tx.rows(
      """
      SELECT id
      FROM comic_issue
      WHERE series_id = \(series)
        AND number_key = \(IssueNumber(issue.number).key)
        AND (
          number_key <> ''
          OR (title, on_sale_date) IS NOT DISTINCT FROM (\(issue.title), \(issue.onSaleDate))
        )
      ORDER BY position
      """
    )
    if let free = alike.first(where: { !taken.contains($0) }) { return free }
    let new = NewComicIssue(
      number: issue.number,
      onSaleDate: issue.onSaleDate,
      title: issue.title?.clipped(to: 400),
      description: issue.description
    )
    return try await editor.addIssues([new], to: series)[0]
  }

  private func restoreMarks(
    of issue: Issue,
    as id: ComicIssue.ID,
    with editor: LibraryEditor
  ) async throws {
    try await editor.mark(id, isRead: issue.isRead, on: issue.readOn, rating: issue.rating)
    if let price = issue.coverPrice { try await editor.addCoverPrice(price, to: id) }
    guard let holding = issue.holding else { return }
    guard holding.kind == nil else {
      try await editor.hold(id, as: holding)
      return
    }
    try await editor.tx.execute(
      """
      INSERT INTO comic_holding (user_id, issue_id)
      VALUES (\(editor.user), \(id))
      ON CONFLICT DO NOTHING
      """
    )
  }
}
