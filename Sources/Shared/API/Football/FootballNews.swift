#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct FootballEdition: Payload, Hashable {
  /// ISO 3166, in lower case.
  public var country: String
  /// ISO 639.
  public var language: String

  public init(country: String, language: String) {
    self.country = country
    self.language = language
  }
}

public struct FootballArticle: Payload {
  public var title: String
  public var summary: String?
  public var url: String
  /// An address on this Magpie.
  public var image: String?
  public var source: String
  /// When Magpie first saw it, if the source gives no time.
  public var publishedAt: Date

  public init(
    title: String,
    summary: String? = nil,
    url: String,
    image: String? = nil,
    source: String,
    publishedAt: Date
  ) {
    self.title = title
    self.summary = summary
    self.url = url
    self.image = image
    self.source = source
    self.publishedAt = publishedAt
  }
}

public struct FootballNewsQuery: Payload {
  public var country: String?
  /// Without either, an edition in the caller's language is preferred.
  public var language: String?
  /// Only the articles that name this team, from every edition that has been read.
  public var teamId: FootballTeam.ID?

  public init(country: String? = nil, language: String? = nil) {
    self.country = country
    self.language = language
  }
}

public struct FootballNews: Payload {
  /// Nil when there is none.
  public var edition: FootballEdition?
  public var editions: [FootballEdition]
  /// The newest 60.
  public var articles: [FootballArticle]
  public var freshness: FootballFreshness

  public init(
    edition: FootballEdition? = nil,
    editions: [FootballEdition],
    articles: [FootballArticle],
    freshness: FootballFreshness
  ) {
    self.edition = edition
    self.editions = editions
    self.articles = articles
    self.freshness = freshness
  }
}

public enum FootballNewsRoutes {
  public static let get = Route<Empty, FootballNewsQuery, FootballNews>(
    "getFootballNews",
    .get,
    "/football/news",
    access: .visitor,
    summary: "Sport headlines for a country and language"
  )

  static let group = RouteGroup("Football news", feature: .football, [get])
}
