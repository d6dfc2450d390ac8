import API
import Accounts
import Foundation
import Localization
import Runtime

/// What a channel carries: one notification, a digest of several, or a test.
struct OutgoingMessage: Sendable {
  /// The same on every attempt, so that a receiver can drop a duplicate.
  var id: UUID
  var kind: String
  var title: String
  var body: String
  /// The deep link within the app, and the same as a full address.
  var path: String
  var link: String
  var createdAt: Date
  /// Its picture has a full address here.
  var attachment: InboxAttachment?
  /// For how many seconds a push service keeps it for a device that is off.
  var lifetime = Int(TimeInterval.days(1))
  /// That picture as WebP, for a channel that takes files.
  var pictureFile: Data?

  /// For a channel that carries only text: the link to the app, and then the attachment's.
  var linkLines: String {
    attachment.map { "\(link)\n\($0.linkTitle): \($0.link)" } ?? link
  }
}

extension OutgoingMessage {
  private static let mostLinesInDigest = 50

  init(_ item: InboxItem, publicURL: String) {
    self.init(
      id: item.id.uuid,
      kind: item.kind,
      title: item.title,
      body: item.body,
      path: item.path,
      link: publicURL + item.path,
      createdAt: item.createdAt,
      attachment: item.attachment
    )
    attachment?.picture = item.attachment?.picture.map { publicURL + $0 }
  }

  /// A digest, unless there is just one. It takes the newest item's id, which changes only if the
  /// digest grows.
  init(_ items: [InboxItem], in locale: UserLocale, publicURL: String) {
    var digest = items[items.count - 1]
    if items.count > 1 {
      var lines = items.prefix(Self.mostLinesInDigest).map { "• \($0.title): \($0.body)" }
      let rest = items.count - lines.count
      if rest > 0 {
        let more = LocalizedText("…and {count} more", plural: "…and {count} more", count: rest)
        lines.append(more.text(in: locale))
      }
      let title = LocalizedText(
        "{count} notification from Magpie",
        plural: "{count} notifications from Magpie",
        count: items.count
      )
      digest.kind = "digest"
      digest.title = title.text(in: locale)
      digest.body = lines.joined(separator: "\n")
      digest.path = "/inbox"
      digest.attachment = nil
    }
    self.init(digest, publicURL: publicURL)
  }
}
