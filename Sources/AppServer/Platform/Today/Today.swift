import API
import Accounts
import Database
import Foundation
import Localization
import Notifications
import Runtime
import Service

/// What a module has for a user to do.
public protocol TodaySource: Sendable {
  /// With texts in `user.locale`. `today` is in `user.zone`.
  func items(for user: User, on today: Day) async throws -> [TodayItem]
}

/// Merges what the modules have for today. It stores none of it, so it is never out of date.
public struct Today: Sendable {
  private static let shownOfEach = 20
  private static let sections: [(kind: TodayItem.Kind, title: LocalizedText)] = [
    (.eat, LocalizedText("Eat", context: "section of Today")),
    (.pay, LocalizedText("Pay", context: "section of Today")),
    (.cancelBy, LocalizedText("Cancel by", context: "section of Today")),
    (.buyNow, LocalizedText("Buy now", context: "section of Today")),
    (.read, LocalizedText("Read", context: "section of Today")),
    (.watch, LocalizedText("Watch", context: "section of Today")),
  ]

  private let context: Context
  private let sources = ModuleParts<any TodaySource>()

  public init(context: Context, registry: Registry, outbox: Outbox) {
    self.context = context
    addRoutes(to: registry.routes)
    MorningBriefs(context: context, outbox: outbox, today: self).register(in: registry)
  }

  private func addRoutes(to routes: Router) {
    routes.on(TodayRoutes.get) { call in
      try await list(for: context.db.user(call.user))
    }
  }

  /// Call it as the module is put together, if it is switched on.
  public func add(_ source: any TodaySource, of module: Feature?) {
    sources.add(source, of: module)
  }

  /// A module that fails leaves the others' rows standing.
  func list(for user: User) async -> TodayList {
    let today = Day(context.clock.now, in: user.zone)
    var items: [TodayItem] = []
    var isComplete = true
    for (module, source) in sources.shown(to: user) {
      let succeeded = await context.log.attempt(
        "Listing today's rows of \(module?.rawValue ?? "the ledger")"
      ) {
        items += try await source.items(for: user, on: today)
      }
      isComplete = isComplete && succeeded
    }
    // The sort is stable, so rows of one day keep their module's order.
    items.sort { ($0.date ?? today) < ($1.date ?? today) }
    let sections = Self.sections.map { kind, title in
      let own = items.filter { $0.kind == kind }
      return TodaySection(
        kind: kind,
        title: title.text(in: user.locale),
        items: Array(own.prefix(Self.shownOfEach)),
        total: own.count
      )
    }
    return TodayList(
      date: today,
      sections: sections.filter { $0.total > 0 },
      isComplete: isComplete
    )
  }
}
