#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// What is to be done today, in the modules that the user has chosen.
public struct TodayList: Payload {
  public var date: Day
  /// Only those that have something, in the order to show them.
  public var sections: [TodaySection]
  /// False when a module failed, so that its rows are missing.
  public var isComplete: Bool

  public init(date: Day, sections: [TodaySection], isComplete: Bool) {
    self.date = date
    self.sections = sections
    self.isComplete = isComplete
  }
}

public struct TodaySection: Payload {
  public var kind: TodayItem.Kind
  /// In the user's language, like all texts here.
  public var title: String
  /// The 20 most urgent.
  public var items: [TodayItem]
  public var total: Int

  public init(kind: TodayItem.Kind, title: String, items: [TodayItem], total: Int) {
    self.kind = kind
    self.title = title
    self.items = items
    self.total = total
  }
}

public struct TodayItem: Payload, Identifiable {
  public enum Kind: String, OpenEnum {
    case eat, pay
    case cancelBy = "cancel-by"
    case buyNow = "buy-now"
    case read, watch, unknown
  }

  public var id: String
  public var kind: Kind
  public var title: String
  public var detail: String?
  /// The day that it is due, or the day that it happened.
  public var date: Day?
  public var startsAt: Date?
  /// The deep link within the app.
  public var path: String
  public var action: TodayAction

  public init(
    id: String,
    kind: Kind,
    title: String,
    detail: String? = nil,
    date: Day? = nil,
    startsAt: Date? = nil,
    path: String,
    action: TodayAction
  ) {
    self.id = id
    self.kind = kind
    self.title = title
    self.detail = detail
    self.date = date
    self.startsAt = startsAt
    self.path = path
    self.action = action
  }
}

/// A row's button. It has either `link` or `request`.
public struct TodayAction: Payload {
  public var title: String
  /// A web address, or a deep link within the app.
  public var link: String?
  public var request: APIRequest?
  /// Takes `request` back. `{id}` in its path stands for the `id` in that request's reply.
  public var undo: APIRequest?

  public init(
    title: String,
    link: String? = nil,
    request: APIRequest? = nil,
    undo: APIRequest? = nil
  ) {
    self.title = title
    self.link = link
    self.request = request
    self.undo = undo
  }
}

/// A call that a client can make without knowing the route.
public struct APIRequest: Payload, Equatable {
  public var method: String
  /// Below `/api/v1`.
  public var path: String
  public var body: JSONValue?

  public init(method: String, path: String, body: JSONValue? = nil) {
    self.method = method
    self.path = path
    self.body = body
  }
}

public struct MorningBrief: Payload {
  /// By the user's clock; nil for no brief.
  public var time: TimeOfDay?

  public init(time: TimeOfDay? = nil) {
    self.time = time
  }
}

public enum TodayRoutes {
  public static let get = Route<Empty, Empty, TodayList>(
    "getToday",
    .get,
    "/today",
    access: .user,
    summary: "What to eat, pay, cancel, buy, read and watch"
  )
  public static let brief = Route<Empty, Empty, MorningBrief>(
    "getMorningBrief",
    .get,
    "/today/brief",
    access: .user,
    summary: "When the same comes as a notification"
  )
  public static let setBrief = Route<Empty, MorningBrief, MorningBrief>(
    "setMorningBrief",
    .put,
    "/today/brief",
    access: .user,
    summary: "Choose the brief's time, or switch it off"
  )

  static let group = RouteGroup("Today", [get, brief, setBrief])
}
