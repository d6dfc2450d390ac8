import API
import Foundation
import Markup

protocol NewsSource: Sendable {
  var edition: FootballEdition { get }
  var errand: Errand { get }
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
  init?(title: String?, url: String?, summary: String?, image: String?, source: String?, publishedAt: Date?) {
    guard let title = title?.tidied(limit: 300), var address = Self.webAddress(url) else { return nil }
    let page = summary.map(HTMLDocument.init(fragment:))
    let kept = address.percentEncodedQueryItems?.filter { !$0.name.hasPrefix("utm_") && !$0.name.hasPrefix("at_") }
    address.percentEncodedQueryItems = kept?.isEmpty == false ? kept : nil
    address.fragment = nil
    guard let link = address.string, let host = address.host else { return nil }
    self.title = title
    self.url = link
    self.summary = page?.root.text.plain.tidied(limit: 240).flatMap { $0 == title ? nil : $0 }
    self.image = Self.webAddress(image ?? page?.root.first(.img)?["src"]?.string)?.string
    self.source = source?.tidied() ?? host
    self.publishedAt = publishedAt
  }

  /// The same story often comes under two addresses.
  var titleKey: String { String(title.plainWords.joined(separator: " ").unicodeScalars.prefix(300)) }

  private static func webAddress(_ text: String?) -> URLComponents? {
    guard let text = text?.trimmingCharacters(in: .whitespacesAndNewlines), text.utf8.count <= 600,
      let address = URLComponents(string: text.hasPrefix("//") ? "https:" + text : text),
      ["http", "https"].contains(address.scheme?.lowercased()), address.host?.isEmpty == false
    else { return nil }
    return address
  }
}

extension HTMLDocument {
  convenience init(fragment: String) {
    self.init(bytes: Array("<div>\(fragment.prefix(20_000))</div>".utf8), contentType: "text/html; charset=utf-8")
  }
}
