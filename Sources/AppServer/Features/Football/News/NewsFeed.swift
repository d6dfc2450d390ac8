import API
import Foundation
import HTTPClient
import Markup

/// An RSS or Atom feed.
struct NewsFeed: NewsSource {
  static let builtIn = [
    "en-GB=https://feeds.bbci.co.uk/sport/football/rss.xml", "en-US=https://www.espn.com/espn/rss/soccer/news",
    "it-IT=https://www.ansa.it/sito/notizie/sport/calcio/calcio_rss.xml",
    "de-DE=https://newsfeed.kicker.de/news/fussball",
    "fr-FR=https://www.lemonde.fr/football/rss_full.xml",
  ].compactMap(NewsFeed.init(entry:))

  let edition: FootballEdition
  let url: String
  private let host: String

  /// Reads `en-GB=https://…`.
  init?(entry: String) {
    guard let parts = entry.wholeMatch(of: /([A-Za-z]{2})-([A-Za-z]{2})=(https?:\/\/.+)/),
      let host = URLComponents(string: String(parts.3))?.host
    else { return nil }
    edition = FootballEdition(country: parts.2.lowercased(), language: parts.1.lowercased())
    url = String(parts.3)
    self.host = host
  }

  var errand: Errand {
    // The address may hold a token, so logs get only its hash.
    Errand(
      provider: Provider(name: host, quota: 60),
      name: "feed \(Identifier<NewsFeed>(derivedFrom: "\(edition.language)-\(edition.country)=\(url)"))", interval: 900,
      request: HTTPRequest(url: url, trust: .trusted, bodyLimit: 8 << 20)
    ) { .articles(try Self.headlines(in: $0.body, at: $0.url), edition) }
  }

  static func headlines(in bytes: [UInt8], at address: String) throws -> [Headline] {
    let root = try XMLTree(parsing: Array(bytes.drop { $0.isBlank }))
    guard ["rss", "feed", "RDF"].contains(root.name) else {
      throw SourceFailure(description: "It is neither an RSS nor an Atom feed.")
    }
    let source = (root.child(named: "channel") ?? root).child(named: "title")?.text
    func resolved(_ link: String?) -> String? {
      link.flatMap { URL(string: $0, relativeTo: URL(string: address)) }?.absoluteString
    }
    return root.descendants(named: root.name == "feed" ? "entry" : "item").prefix(200).compactMap { item in
      func text(_ names: String...) -> String? {
        names.flatMap { name in item.children.filter { $0.name == name } }.map(allText).first { !$0.isEmpty }
      }
      let alternate = item.children.first {
        $0.name == "link" && $0.attributes["href"] != nil && $0.attributes["rel", default: "alternate"] == "alternate"
      }
      let permalink = text("guid").flatMap { $0.hasPrefix("http") ? $0 : nil }
      // Titles should be plain text, but many feeds escape them twice.
      let title = text("title").map { HTMLDocument(fragment: $0).root.text.plain }
      return Headline(
        title: title, url: resolved(alternate?.attributes["href"] ?? text("link") ?? permalink),
        summary: text("description", "summary", "encoded", "content"), image: resolved(picture(of: item)),
        source: source,
        publishedAt: text("pubDate", "published", "date", "updated").flatMap(date))
    }
  }

  private static func allText(in element: XMLTree) -> String {
    ([element.text] + element.children.map(allText)).joined(separator: " ").trimmingCharacters(
      in: .whitespacesAndNewlines)
  }

  private static func picture(of item: XMLTree) -> String? {
    let typed = ["content", "enclosure", "link"].flatMap(item.descendants(named:)).filter {
      $0.attributes["medium"] == "image" || $0.attributes["type"]?.hasPrefix("image/") == true
    }
    let untyped = item.descendants(named: "content").filter {
      $0.attributes["medium"] == nil && $0.attributes["type"] == nil
    }
    return (typed + item.descendants(named: "thumbnail") + untyped).compactMap {
      $0.attributes["url"] ?? $0.attributes["href"]
    }.first
  }

  /// RFC 3339, or RFC 822 with or without its weekday and seconds.
  private static func date(_ text: String) -> Date? {
    if let date = Date(rfc3339: text) { return date }
    let months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
    let zones = [
      "EST": -500, "EDT": -400, "CST": -600, "CDT": -500, "MST": -700, "MDT": -600, "PST": -800, "PDT": -700,
      "BST": 100, "CET": 100, "CEST": 200,
    ]
    let words = text.drop { !$0.isNumber }.split(separator: " ").map(String.init)
    guard words.count >= 4, let month = months.firstIndex(of: words[1].prefix(3).lowercased()),
      let dayOfMonth = Int(words[0]), let year = Int16(words[2]),
      let day = Day(year: Int(year) + (year < 100 ? 2000 : 0), month: month + 1, day: dayOfMonth)
    else { return nil }
    let seconds = zip(words[3].split(separator: ":"), [3600.0, 60, 1]).reduce(0) {
      $0 + Double(UInt8($1.0) ?? 0) * $1.1
    }
    let offset = words.dropFirst(4).first.flatMap { zones[$0] ?? Int16($0.replacing(":", with: "")).map(Int.init) } ?? 0
    return day.start(in: .gmt) + seconds - Double(offset / 100 * 3600 + offset % 100 * 60)
  }
}
