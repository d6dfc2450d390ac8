import API
import Accounts
import Database
import Foundation
import Runtime
import Service

/// The inbox for feed readers (RFC 4287).
struct AtomFeed: Sendable {
  private static let length = 50

  let context: Context

  private var tokens: FeedTokens { FeedTokens(in: "inbox_feed", context: context) }

  func addRoutes(to routes: Router) {
    routes.on(NotificationRoutes.feed) { call in
      InboxFeed(url: try await tokens.token(of: call.user).map(address))
    }
    routes.on(NotificationRoutes.renewFeed) { call in
      InboxFeed(url: address(try await tokens.renew(for: call.user)))
    }
    routes.perform(NotificationRoutes.revokeFeed) { call in try await tokens.revoke(for: call.user)
    }
    routes.on(NotificationRoutes.atom) { call in
      Download(
        data: Data(try await feed(token: call.path).utf8),
        contentType: "application/atom+xml; charset=utf-8"
      )
    }
  }

  private func address(_ token: String) -> String {
    "\(context.settings.publicURL)\(RouteInfo.prefix)/inboxes/\(token)/feed.atom"
  }

  private func feed(token: String) async throws -> String {
    let user = try await tokens.owner(of: token).orNotFound(.noSuchFeed)
    let items: [InboxItem] = try await context.db.rows(
      """
      SELECT \(Inbox.columns) FROM notification
      WHERE account_id = \(user) AND in_inbox AND withdrawn_at IS NULL
      ORDER BY created_at DESC, id DESC LIMIT \(Self.length)
      """
    )
    let entries = items.map { entry(OutgoingMessage($0, publicURL: context.settings.publicURL)) }
    return """
      <?xml version="1.0" encoding="utf-8"?>
      <feed xmlns="http://www.w3.org/2005/Atom">
      <id>urn:uuid:\(user)</id>
      <title>Magpie</title>
      <author><name>Magpie</name></author>
      <updated>\((items.first?.createdAt ?? context.clock.now).rfc3339())</updated>
      <link rel="self" href="\(address(token).xmlEscaped)"/>
      \(entries.joined(separator: "\n"))
      </feed>

      """
  }

  private func entry(_ message: OutgoingMessage) -> String {
    var links = [#"<link href="\#(message.link.xmlEscaped)"/>"#]
    if let attachment = message.attachment {
      links.append(
        #"<link rel="related" href="\#(attachment.link.xmlEscaped)" title="\#(attachment.linkTitle.xmlEscaped)"/>"#
      )
    }
    if let picture = message.attachment?.picture {
      links.append(#"<link rel="enclosure" type="image/webp" href="\#(picture.xmlEscaped)"/>"#)
    }
    return """
      <entry>
      <id>urn:uuid:\(message.id.uuidString.lowercased())</id>
      <title type="text">\(message.title.xmlEscaped)</title>
      <updated>\(message.createdAt.rfc3339())</updated>
      <category term="\(message.kind.xmlEscaped)"/>
      \(links.joined(separator: "\n"))
      <content type="text">\(message.body.xmlEscaped)</content>
      </entry>
      """
  }
}

extension String {
  /// XML has no way to write most control characters, so they are left out.
  fileprivate var xmlEscaped: String {
    unicodeScalars.map { scalar in
      switch scalar {
      case "&": "&amp;"
      case "<": "&lt;"
      case ">": "&gt;"
      case "\"": "&quot;"
      case "\t", "\n": String(scalar)
      case "\0"..<" ", "\u{FFFE}", "\u{FFFF}": ""
      default: String(scalar)
      }
    }.joined()
  }
}
