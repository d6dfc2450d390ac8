import API
import Foundation
import HTTPClient
import Runtime

/// newsapi.org. It has top headlines for the United States alone, so other editions search its
/// articles by language.
struct NewsAPI: NewsSource {
  static let editions = [
    ("gb", "en"), ("us", "en"), ("it", "it"), ("de", "de"), ("fr", "fr"), ("nl", "nl"),
    ("pt", "pt"), ("br", "pt"),
    ("ar", "es"), ("mx", "es"),
  ].map { country, language in FootballEdition(country: country, language: language) }

  let edition: FootballEdition
  let address: String
  let key: String

  private static let words = [
    "it": "calcio", "de": "Fu%C3%9Fball", "nl": "voetbal", "pt": "futebol", "es": "f%C3%BAtbol",
  ]

  private var path: String {
    guard edition.country != "us" else {
      return "top-headlines?country=us&category=sports&q=soccer"
    }
    let word = Self.words[edition.language] ?? "football"
    let search = "q=\(word)&searchIn=title,description"
    return "everything?\(search)&language=\(edition.language)&sortBy=publishedAt"
  }

  var poll: Poll {
    let request = HTTPRequest(
      url: "\(address)/v2/\(path)&pageSize=60",
      trust: .trusted,
      headers: ["X-Api-Key": key, "User-Agent": "Magpie"],
      followsRedirects: false
    )
    // The free plan's quota.
    return Poll(
      provider: Provider(name: "NewsAPI", quota: 100, window: .days(1)),
      name: "news \(edition.country)",
      interval: .hours(1),
      request: request
    ) {
      .articles(try Self.headlines(in: JSONValue(replyOf: $0)), edition)
    }
  }

  static func headlines(in reply: JSONValue) throws -> [Headline] {
    guard reply.text(at: "status") == "ok" else {
      throw SourceFailure(description: "It answered \(reply.text(at: "code") ?? "an error").")
    }
    return reply.list(at: "articles").compactMap { article in
      guard var title = article.text(at: "title", limit: 300), title != "[Removed]" else {
        return nil
      }
      // It ends each title with the publisher's name.
      if let dash = title.range(of: " - ", options: .backwards),
        title[dash.upperBound...].count <= 40
      {
        title = String(title[..<dash.lowerBound])
      }
      return Headline(
        title: title,
        url: article.text(at: "url", limit: 1000),
        summary: article.text(at: "description", limit: 2000),
        image: article.text(at: "urlToImage", limit: 1000),
        source: article["source"]?.text(at: "name"),
        publishedAt: article.text(at: "publishedAt").flatMap { Date(rfc3339: $0) }
      )
    }
  }
}
