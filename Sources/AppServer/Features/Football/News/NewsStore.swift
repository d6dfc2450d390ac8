import API
import Accounts
import Database
import Foundation
import Jobs
import Media
import Runtime
import Service

/// Keeps the headlines of the editions that someone reads.
struct NewsStore: Sendable {
  struct PictureWork: Payload {
    let article: String
    let image: String
  }

  static let pictureJob = JobKind<PictureWork>("football-news-picture", attempts: 3)
  private static let mostShown = 60
  /// How many of the newest articles are searched for a team's name.
  private static let mostSearched = 600
  private static let kept: TimeInterval = .days(7)

  let context: Context
  let media: Media
  let sources: [any NewsSource]
  let names: TeamNames

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(FootballNewsRoutes.get) { call in
      let own: Language? = try await db.first(
        "SELECT language FROM account WHERE id = \(call.caller?.id)"
      )
      return try await news(
        call.input,
        preferring: own ?? call.acceptedLanguage ?? .en
      )
    }
  }

  /// An edition that nobody has opened for a day costs no requests.
  func polls() async throws -> [Poll] {
    let read: [FootballEdition] = try await db.rows(
      """
      SELECT country, language
      FROM football_readership
      WHERE read_at > \(context.clock.now - .days(1))
      """
    )
    return sources.filter { read.contains($0.edition) }.map(\.poll)
  }

  func store(_ headlines: [Headline], for edition: FootballEdition, in tx: Transaction) async throws
  {
    let now = context.clock.now
    for headline in headlines {
      let isNew = try await tx.affectsRow(
        """
        INSERT INTO football_article (
          country, language, url, title_key, title, summary, source, published_at, picture_id,
          seen_at
        )
        VALUES (
          \(edition.country), \(edition.language), \(headline.url), \(headline.titleKey),
          \(headline.title), \(headline.summary), \(headline.source),
          \(min(headline.publishedAt ?? now, now)), NULL, \(now)
        )
        ON CONFLICT DO NOTHING
        """
      )
      if isNew, let image = headline.image {
        try await Self.pictureJob.enqueue(PictureWork(article: headline.url, image: image), in: tx)
      }
    }
    try await tx.execute(
      "UPDATE football_article SET seen_at = \(now) WHERE url = ANY(\(headlines.map(\.url)))"
    )
  }

  func fetchPicture(_ job: Job<PictureWork>) async throws {
    do {
      let picture = try await media.fetch(job.work.image, as: .fitting(420))
      try await db.execute(
        "UPDATE football_article SET picture_id = \(picture) WHERE url = \(job.work.article)"
      )
      try await db.publishFootball()
    } catch  where job.isLastAttempt || (error as? Problem)?.status == 422 {
      // An article does without its picture, and the administrator has nothing to mend.
      context.log.debug("A news picture was not fetched", ["error": "\(error)"])
    }
  }

  /// Goes by an edition's newest article, so that the last news stays while its source is down.
  func prune() async throws {
    try await db.transaction { tx in
      let pictures: [Picture.ID?] = try await tx.rows(
        """
        DELETE FROM football_article AS old USING (
          SELECT country, language, max(seen_at) AS newest
          FROM football_article
          GROUP BY 1, 2
        ) AS edition
        WHERE (old.country, old.language) = (edition.country, edition.language)
          AND seen_at < newest - \(Self.kept) * interval '1 second'
        RETURNING picture_id
        """
      )
      let unused: [Picture.ID] = try await tx.rows(
        """
        SELECT unnest(\(pictures.compactMap(\.self)))
        EXCEPT
        SELECT picture_id
        FROM football_article
        """
      )
      for picture in unused { try await media.remove(picture, in: tx) }
    }
  }

  private func news(
    _ query: FootballNewsQuery,
    preferring language: Language
  ) async throws -> FootballNews {
    let editions = try await editions()
    guard let edition = Self.choose(among: editions, for: query, preferring: language) else {
      return FootballNews(
        editions: editions,
        articles: [],
        freshness: FootballFreshness(isFailing: false)
      )
    }
    try await noteRead(edition)
    let articles =
      if let team = query.teamId { try await articles(naming: team) } else {
        try await articles(
          where: "(country, language) = (\(edition.country), \(edition.language))",
          limit: Self.mostShown
        )
      }
    let polls = sources.filter { $0.edition == edition }.map(\.poll)
    let freshness = try await PollLog(context: context).freshness(
      of: Set(polls.map(\.provider.name)).sorted(),
      polls: "name = ANY(\(polls.map(\.name)))"
    )
    return FootballNews(
      edition: edition,
      editions: editions,
      articles: articles,
      freshness: freshness
    )
  }

  /// Those that have a source, and then those of which only articles are left.
  private func editions() async throws -> [FootballEdition] {
    let stored: [FootballEdition] = try await db.rows(
      "SELECT DISTINCT country, language FROM football_article ORDER BY 1, 2"
    )
    var seen: Set<FootballEdition> = []
    return (sources.map(\.edition) + stored).filter { seen.insert($0).inserted }
  }

  private static func choose(
    among editions: [FootballEdition],
    for query: FootballNewsQuery,
    preferring language: Language
  ) -> FootballEdition? {
    var fitting = editions
    if let country = query.country?.lowercased() { fitting.removeAll { $0.country != country } }
    if let asked = query.language?.lowercased() { fitting.removeAll { $0.language != asked } }
    return fitting.first { $0.language == language.rawValue } ?? fitting.first
  }

  private func noteRead(_ edition: FootballEdition) async throws {
    let now = context.clock.now
    try await db.execute(
      """
      INSERT INTO football_readership AS last (country, language, read_at)
      VALUES (\(edition.country), \(edition.language), \(now))
      ON CONFLICT (country, language)
      DO UPDATE SET read_at = excluded.read_at
      WHERE last.read_at < \(now - .minutes(10))
      """
    )
  }

  private func articles(naming team: FootballTeam.ID) async throws -> [FootballArticle] {
    let key = try await db.first(
      "SELECT key FROM football_team WHERE id = \(team)",
      as: String.self
    ).orNotFound(.noSuchTeam)
    let isNamed = names.finder(of: key)
    var seen: Set<String> = []
    let naming = try await articles(where: "true", limit: Self.mostSearched).filter { article in
      isNamed("\(article.title) \(article.summary ?? "")") && seen.insert(article.url).inserted
    }
    return Array(naming.prefix(Self.mostShown))
  }

  private func articles(where condition: SQL, limit: Int) async throws -> [FootballArticle] {
    try await db.rows(
      """
      SELECT title, summary, url, \(RouteInfo.prefix + "/media/") || picture_id AS image, source,
        published_at
      FROM football_article
      WHERE \(condition)
      ORDER BY published_at DESC, url LIMIT \(limit)
      """
    )
  }
}
