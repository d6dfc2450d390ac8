import API
import Foundation
import HTTPClient
import Markup
import Runtime

/// An RSS or Atom feed.
struct NewsFeed: NewsSource {
  static let builtIn = [
    "en-GB=https://feeds.bbci.co.uk/sport/football/rss.xml",
    "en-US=https://www.espn.com/espn/rss/soccer/news",
    "it-IT=https://www.ansa.it/sito/notizie/sport/calcio/calcio_rss.xml",
    "de-DE=https://newsfeed.kicker.de/news/fussball",
    "fr-FR=https://www.lemonde.fr/football/rss_full.xml",
  ].compactMap(NewsFeed.init(entry:))

  private static let mostItems = 200

  let edition: FootballEdition
  let url: String
  private let host: String

  /// Reads `en-GB=https://…`.
  init?(entry: String) {
    let pattern = /(?<language>[A-Za-z]{2})-(?<country>[A-Za-z]{2})=(?<url>https?:\/\/.+)/
    guard let parts = entry.wholeMatch(of: pattern),
      let host = URLComponents(string: String(parts.url))?.host
    else { return nil }
    edition = FootballEdition(
      country: parts.country.lowercased(),
      language: parts.language.lowercased()
    )
    url = String(parts.url)
    self.host = host
  }

  var poll: Poll {
    // The address may hold a token, so logs get only its hash.
    let hash = Identifier<NewsFeed>(derivedFrom: "\(edition.language)-\(edition.country)=\(url)")
    return Poll(
      provider: Provider(name: host, quota: 60),
      name: "feed \(hash)",
      interval: .minutes(15),
      request: HTTPRequest(url: url, trust: .trusted, bodyLimit: 8 << 20)
    ) { response in
      .articles(try Self.headlines(in: response.body, at: response.url), edition)
    }
  }

  static func headlines(in bytes: [UInt8], at address: String) throws -> [Headline] {
    let root = try XMLTree(parsing: Array(bytes.drop { $0.isBlank }))
    guard ["rss", "feed", "RDF"].contains(root.name) else {
      throw SourceFailure(description: "It is neither an RSS nor an Atom feed.")
    }
    let channel = root.child(named: "channel") ?? root
    let source = channel.child(named: "title")?.text
    let items = root.descendants(named: root.name == "feed" ? "entry" : "item")
    return items.prefix(mostItems).compactMap { headline(of: $0, from: source, at: address) }
  }

  private static func headline(
    of item: XMLTree,
    from source: String?,
    at address: String
  ) -> Headline? {
    func resolved(_ link: String?) -> String? {
      guard let link else { return nil }
      return URL(string: link, relativeTo: URL(string: address))?.absoluteString
    }
    // Titles should be plain text, but many feeds escape them twice.
    let title = text(in: item, named: "title").map { HTMLDocument(fragment: $0).root.text.plain }
    return Headline(
      title: title,
      url: resolved(link(of: item)),
      summary: text(in: item, named: "description", "summary", "encoded", "content"),
      image: resolved(picture(of: item)),
      source: source,
      publishedAt: text(in: item, named: "pubDate", "published", "date", "updated").flatMap(date)
    )
  }

  /// Atom has it in an attribute, and RSS as text or as the item's id.
  private static func link(of item: XMLTree) -> String? {
    for link in item.children where link.name == "link" {
      let isAlternate = link.attributes["rel", default: "alternate"] == "alternate"
      if isAlternate, let target = link.attributes["href"] { return target }
    }
    if let link = text(in: item, named: "link") { return link }
    guard let id = text(in: item, named: "guid"), id.hasPrefix("http") else { return nil }
    return id
  }

  /// The first that is not empty, trying the names in their order.
  private static func text(in item: XMLTree, named names: String...) -> String? {
    let elements = names.flatMap { name in item.children.filter { $0.name == name } }
    return elements.map(allText).first { !$0.isEmpty }
  }

  private static func allText(in element: XMLTree) -> String {
    let parts = [element.text] + element.children.map(allText)
    return parts.joined(separator: " ").trimmingCharacters(in: .whitespacesAndNewlines)
  }

  private static func picture(of item: XMLTree) -> String? {
    let attachments = ["content", "enclosure", "link"].flatMap(item.descendants(named:))
    let images = attachments.filter { element in
      element.attributes["medium"] == "image"
        || element.attributes["type", default: ""].hasPrefix("image/")
    }
    let thumbnails = item.descendants(named: "thumbnail")
    let untyped = item.descendants(named: "content").filter { element in
      element.attributes["medium"] == nil && element.attributes["type"] == nil
    }
    for element in images + thumbnails + untyped {
      if let address = element.attributes["url"] ?? element.attributes["href"] { return address }
    }
    return nil
  }

  /// RFC 3339, or RFC 822 with or without its weekday and seconds.
  private static func date(_ text: String) -> Date? {
    // Some feeds translate the weekday, or write the offset as `+01:00`.
    let withoutWeekday = text.drop { !$0.isNumber }
    let plain = withoutWeekday.replacing(/(?<hours>[+-]\d\d):(?<minutes>\d\d)$/) { offset in
      "\(offset.hours)\(offset.minutes)"
    }
    return Date(rfc3339: text) ?? Date(rfc822: String(plain))
  }
}
