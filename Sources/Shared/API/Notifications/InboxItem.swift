#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A notification in its recipient's language. Foundation has taken the plainer name.
public struct InboxItem: Payload, Identifiable {
  public typealias ID = Identifier<InboxItem>

  public var id: ID
  public var kind: String
  public var title: String
  public var body: String
  /// The deep link within the app, such as `/products/…`.
  public var path: String
  /// The id of what it is about.
  public var subjectId: String?
  public var createdAt: Date
  public var readAt: Date?
  /// Set when it turned out to be wrong, such as an alert for a misread price.
  public var withdrawnAt: Date?
  public var attachment: InboxAttachment?

  public init(
    id: ID,
    kind: String,
    title: String,
    body: String,
    path: String,
    subjectId: String? = nil,
    createdAt: Date,
    readAt: Date? = nil,
    withdrawnAt: Date? = nil
  ) {
    self.id = id
    self.kind = kind
    self.title = title
    self.body = body
    self.path = path
    self.subjectId = subjectId
    self.createdAt = createdAt
    self.readAt = readAt
    self.withdrawnAt = withdrawnAt
  }
}

/// What a notification carries beside its words.
public struct InboxAttachment: Payload, Equatable {
  /// An address on this Magpie.
  public var picture: String?
  /// A page elsewhere, such as the shop's, and what to call it.
  public var link: String
  public var linkTitle: String
  /// Facts for programs. Webhooks carry them in `data`.
  public var data: [String: JSONValue]

  public init(picture: String?, link: String, linkTitle: String, data: [String: JSONValue]) {
    self.picture = picture
    self.link = link
    self.linkTitle = linkTitle
    self.data = data
  }
}

public struct InboxFeed: Payload {
  public var url: String?

  public init(url: String?) {
    self.url = url
  }
}

public struct InboxQuery: Payload {
  public var unread: Bool?
  public var kind: String?
  public var limit: Int?
  public var cursor: String?

  public init(unread: Bool? = nil, kind: String? = nil, limit: Int? = nil, cursor: String? = nil) {
    self.unread = unread
    self.kind = kind
    self.limit = limit
    self.cursor = cursor
  }
}

public struct InboxSummary: Payload {
  public var unread: Int

  public init(unread: Int) {
    self.unread = unread
  }
}

public struct InboxItemUpdate: Payload {
  public var read: Bool

  public init(read: Bool) {
    self.read = read
  }
}

public struct BroadcastRequest: Payload {
  public struct Translation: Payload {
    public var title: String?
    public var body: String?

    public init(title: String? = nil, body: String? = nil) {
      self.title = title
      self.body = body
    }
  }

  public var title: String
  public var body: String
  /// By language, such as `de`. Whoever has none gets `title` and `body`.
  public var translations: [String: Translation]?
  /// The same as the translation for `it`.
  public var italianTitle: String?
  public var italianBody: String?
  /// The deep link; the inbox if left out.
  public var path: String?

  public init(
    title: String,
    body: String,
    italianTitle: String? = nil,
    italianBody: String? = nil,
    path: String? = nil
  ) {
    self.title = title
    self.body = body
    self.italianTitle = italianTitle
    self.italianBody = italianBody
    self.path = path
  }
}

public struct Broadcast: Payload, Identifiable {
  public var id: Identifier<Broadcast>
  public var users: Int
  /// Push devices on which nobody is signed in.
  public var anonymousDevices: Int

  public init(id: Identifier<Broadcast>, users: Int, anonymousDevices: Int) {
    self.id = id
    self.users = users
    self.anonymousDevices = anonymousDevices
  }
}
