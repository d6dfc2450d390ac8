import API
import Foundation
import Markup
import Runtime

protocol NewsSource: Sendable {
  var edition: FootballEdition { get }
  var poll: Poll { get }
}

/// An article as a source gives it, reduced to plain text and web addresses.
struct Headline: Equatable, Sendable {
  let title: String
  let url: String
  let summary: String?
  let image: String?
  let source: String
  let publishedAt: Date?

  /// Nil without a title or a web address. `summary` may be HTML.
  init?(
    title: String?,
    url: String?,
    summary: String?,
    image: String?,
    source: String?,
    publishedAt: Date?
  ) {
    guard let title = title?.tidied(limit: 300),
      let address = Self.webAddress(url).map(Self.withoutTracking),
      let link = address.string, let host = address.host
    else { return nil }
    let page = summary.map(HTMLDocument.init(fragment:))
    let plainSummary = page?.root.text.plain.tidied(limit: 240)
    let pictureInSummary = page?.root.first(.img)?["src"]?.string
    self.title = title
    self.url = link
    self.summary = plainSummary == title ? nil : plainSummary
    self.image = Self.webAddress(image ?? pictureInSummary)?.string
    self.source = source?.tidied() ?? host
    self.publishedAt = publishedAt
  }

  /// The same story often comes under two addresses.
  var titleKey: String {
    title.plainWords.joined(separator: " ").clipped(to: 300)
  }

  private static func webAddress(_ given: String?) -> URLComponents? {
    guard let text = given?.trimmingCharacters(in: .whitespacesAndNewlines), text.utf8.count <= 600
    else { return nil }
    let withScheme = text.hasPrefix("//") ? "https:" + text : text
    guard let address = URLComponents(string: withScheme), let host = address.host, !host.isEmpty
    else { return nil }
    let isWeb = ["http", "https"].contains(address.scheme?.lowercased())
    return isWeb ? address : nil
  }

  private static func withoutTracking(_ given: URLComponents) -> URLComponents {
    var address = given
    let query = address.percentEncodedQueryItems ?? []
    let kept = query.filter { item in !item.name.hasPrefix("utm_") && !item.name.hasPrefix("at_") }
    address.percentEncodedQueryItems = kept.isEmpty ? nil : kept
    address.fragment = nil
    return address
  }
}

extension HTMLDocument {
  convenience init(fragment: String) {
    self.init(
      bytes: Array("<div>\(fragment.prefix(20_000))</div>".utf8),
      contentType: "text/html; charset=utf-8"
    )
  }
}
