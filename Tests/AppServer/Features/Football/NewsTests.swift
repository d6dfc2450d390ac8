import API
import Foundation
import HTTPServer
import MagpieClient
import TestStack
import TestSupport
import Testing

@testable import Football

@Suite struct NewsTests {
  private func read(_ xml: String) throws -> [Headline] {
    try NewsFeed.headlines(in: Array(xml.utf8), at: "https://sport.example/feed")
  }

  @Test(arguments: [
    "Sat, 13 Mar 2027 15:30:00 GMT", "13 Mar 27 16:30 +0100", "Sat, 13 Mar 2027 10:30:00 EST",
    "Sab, 13 Mar 2027 16:30:00 +01:00", "13 Mar 2027 17:30:00 CEST", "2027-03-13T15:30:00Z",
  ])
  func readsRSS(date: String) throws {
    let headlines = try read(
      """
      <rss xmlns:media="http://search.yahoo.com/mrss/"><channel><title>Example Sport</title>
      <item><title>Reds &amp;amp; Blues draw</title><link>https://sport.example/1?utm_source=rss&amp;id=4</link><pubDate>\(date)</pubDate>
        <description><![CDATA[<p>A <b>late</b> goal.</p><script>x()</script>]]></description><media:thumbnail url="/1.jpg"/></item>
      <item><title>No link</title></item><item><title>Script</title><link>javascript:alert(1)</link></item></channel></rss>
      """
    )
    #expect(
      headlines.map { [$0.title, $0.url, $0.summary, $0.image, $0.source] } == [
        [
          "Reds & Blues draw", "https://sport.example/1?id=4", "A late goal.",
          "https://sport.example/1.jpg",
          "Example Sport",
        ]
      ]
    )
    #expect(headlines.first?.publishedAt == Stadium.kickOff)
  }

  @Test func readsAtom() throws {
    let headlines = try read(
      """
      <feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Città in festa</title><link rel="self" href="/self"/><link href="/2"/>
      <content type="html">&lt;img src="https://img.example/2.png"&gt;Più gol.</content></entry></feed>
      """
    )
    #expect(
      headlines.map { [$0.title, $0.url, $0.summary, $0.image, $0.source] } == [
        [
          "Città in festa", "https://sport.example/2", "Più gol.", "https://img.example/2.png",
          "sport.example",
        ]
      ]
    )
    #expect(throws: SourceFailure.self) { try read("<html><body/></html>") }
  }

  @Test func onlyReadEditionsAreFetchedAndDuplicatesDropped() async throws {
    let source = try await StandIn { request in
      guard request.headers["x-api-key"] == "key" else {
        return .json(#"{"status": "error", "code": "apiKeyInvalid"}"#, status: 401)
      }
      return .json(
        """
        {"status": "ok", "articles": [
          {"source": {"name": "Uno"}, "title": "Il derby finisce pari - Uno", "url": "https://uno.example/a", "description": null},
          {"source": {"name": "Due"}, "title": "Il derby finisce pari! - Due", "url": "https://due.example/b"},
          {"source": {"name": "Uno"}, "title": "Altro titolo", "url": "https://uno.example/a#commenti"},
          {"title": "[Removed]", "url": "https://removed.example"}, {"title": null, "url": "https://uno.example/c"}]}
        """
      )
    }
    try await TestStack.run(settings: [
      "MAGPIE_NEWSAPI_KEY": "key", "MAGPIE_NEWSAPI_URL": source.url,
    ]) { stack in
      let user = try await stack.signUp(language: .it)
      let news = try await newsAfterAPoll(for: user.client, in: stack)
      #expect(news.articles.map(\.title) == ["Il derby finisce pari"])
      #expect(
        source.requests.map { [$0.path, $0.query["language"]] } == [["/v2/everything", "it"]]
      )
    }
  }

  @Test func aKeyLeavesTheFeedsOnAndItsFailureIsNamed() async throws {
    let source = try await StandIn { request in
      guard request.path == "/rss" else {
        return .json(#"{"status": "error", "code": "apiKeyInvalid"}"#, status: 401)
      }
      let items = ["Reds sign a keeper", "Shreds of hope for Blues"].enumerated().map {
        number,
        title in
        "<item><title>\(title)</title><link>https://sport.example/\(number)</link></item>"
      }
      return .json("<rss><channel>\(items.joined())</channel></rss>")
    }
    let settings = [
      "MAGPIE_NEWSAPI_KEY": "wrong", "MAGPIE_NEWSAPI_URL": source.url,
      "MAGPIE_NEWS_FEEDS": "en-GB=\(source.url)/rss",
    ]
    try await Stadium.run(settings: settings) { stadium in
      let client = stadium.stack.client()
      let news = try await newsAfterAPoll(for: client, in: stadium.stack)
      #expect(news.freshness.isFailing)
      #expect(news.articles.count == 2 && news.freshness.source == "NewsAPI")
      var query = FootballNewsQuery()
      query.teamId = try await stadium.matches()[0].home.id
      #expect(
        try await client.call(FootballNewsRoutes.get, query).articles.map(\.title) == [
          "Reds sign a keeper"
        ]
      )
    }
  }

  @Test(arguments: [
    ("Tottenham Hotspur FC", "Spurs win late", true), ("Manchester City", "Man Utd lose", false),
  ])
  func aTeamIsFoundByAnyOfItsNames(team: String, text: String, isFound: Bool) {
    #expect(TeamNames().finder(of: TeamNames().key(of: team))(text) == isFound)
  }
}

/// An edition is polled only after someone has opened it.
private func newsAfterAPoll(
  for client: MagpieClient,
  in stack: TestStack
) async throws -> FootballNews {
  _ = try await client.call(FootballNewsRoutes.get, FootballNewsQuery())
  try await stack.settle()
  stack.clock.advance(seconds: 10)
  try await stack.settle()
  return try await client.call(FootballNewsRoutes.get, FootballNewsQuery())
}
