#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public enum AgendaRoutes {
  public static let list = Route<Empty, AgendaQuery, Page<AgendaItem>>(
    "listAgenda",
    .get,
    "/agenda",
    access: .user,
    summary: "The dated things of all modules, earliest first"
  )
  public static let feed = Route<Empty, Empty, AgendaFeed>(
    "getAgendaFeed",
    .get,
    "/agenda/feed",
    access: .user,
    summary: "The private calendar's address, if there is one"
  )
  public static let renewFeed = Route<Empty, Empty, AgendaFeed>(
    "renewAgendaFeed",
    .post,
    "/agenda/feed",
    access: .user,
    summary: "Make a new address; the old one stops working"
  )
  public static let revokeFeed = Route<Empty, Empty, Empty>(
    "revokeAgendaFeed",
    .delete,
    "/agenda/feed",
    access: .user,
    summary: "Switch the feed off"
  )
  public static let calendar = Route<String, Empty, Download>(
    "getCalendar",
    .get,
    "/calendars/{token}/agenda.ics",
    access: .anyone,
    summary: "The agenda as iCalendar; the address is the secret"
  )
  public static let partOfCalendar = Route<String, AgendaFilter, Download>(
    "getPartOfCalendar",
    .get,
    "/calendars/{token}/selection.ics",
    access: .anyone,
    summary: "The same, for some of the modules"
  )

  static let group = RouteGroup(
    "Agenda",
    [list, feed, renewFeed, revokeFeed, calendar, partOfCalendar]
  )
}

public struct AgendaItem: Payload, Identifiable, Equatable {
  /// Stays the same when the item moves, so that calendars update it in place.
  public var id: String
  public var kind: String
  public var title: String
  public var detail: String?
  /// In the user's time zone.
  public var date: Day
  /// Nil for something that takes the whole day.
  public var startsAt: Date?
  public var endsAt: Date?
  /// The deep link within the app.
  public var path: String
  public var module: Feature?

  public init(
    id: String,
    kind: String,
    title: String,
    detail: String? = nil,
    date: Day,
    startsAt: Date? = nil,
    endsAt: Date? = nil,
    path: String
  ) {
    self.id = id
    self.kind = kind
    self.title = title
    self.detail = detail
    self.date = date
    self.startsAt = startsAt
    self.endsAt = endsAt
    self.path = path
  }
}

public struct AgendaQuery: Payload {
  /// Today if left out.
  public var from: Day?
  /// The last day included; 30 days after `from` if left out.
  public var to: Day?
  public var limit: Int?
  public var cursor: String?
  /// All of the user's modules if left out.
  public var modules: [Feature]?

  public init(from: Day? = nil, to: Day? = nil, limit: Int? = nil, cursor: String? = nil) {
    self.from = from
    self.to = to
    self.limit = limit
    self.cursor = cursor
  }
}

public struct AgendaFilter: Payload {
  public var modules: [Feature]?

  public init(modules: [Feature]? = nil) {
    self.modules = modules
  }
}

public struct AgendaFeed: Payload {
  public var url: String?

  public init(url: String? = nil) {
    self.url = url
  }
}
