import API
import Accounts
import Database
import Foundation
import Runtime
import Service

/// A module's dated things: renewals, expiry dates, releases, kick-offs.
public protocol AgendaSource: Sendable {
  /// In any order, with titles in `user.language` and days in `user.zone`.
  func items(for user: User, on days: ClosedRange<Day>) async throws -> [AgendaItem]
}

/// Merges the modules' dated things. It stores none itself, so it is never out of date.
public struct Agenda: Sendable {
  private static let longestSpan = 3 * 366

  private let sources = ModuleParts<any AgendaSource>()

  private let context: Context

  public init(context: Context, registry: Registry) {
    self.context = context
    addRoutes(to: registry.routes)
    CalendarFeed(context: context, agenda: self).addRoutes(to: registry.routes)
  }

  private func addRoutes(to routes: Router) {
    routes.on(AgendaRoutes.list) { call in
      let user = try await context.db.user(call.user)
      let from = call.input.from ?? Day(context.clock.now, in: user.zone)
      let to = call.input.to ?? from.advanced(by: 30)
      guard (0...Self.longestSpan).contains(from.distance(to: to)) else {
        throw Problem.invalid(
          "to",
          "must be from 0 to \(Self.longestSpan) days after from",
          .spanTooLong(limit: Self.longestSpan)
        )
      }
      return try await call.page.slice(of: items(for: user, on: from...to, of: call.input.modules))
    }
  }

  /// Call it as the module is put together, if it is switched on.
  public func add(_ source: any AgendaSource, of module: Feature) {
    sources.add(source, of: module)
  }

  func items(
    for user: User,
    on days: ClosedRange<Day>,
    of modules: [Feature]?
  ) async throws -> [AgendaItem] {
    var items: [AgendaItem] = []
    for (module, source) in sources.shown(to: user, wanted: modules) {
      for var item in try await source.items(for: user, on: days) {
        item.module = module
        items.append(item)
      }
    }
    func order(of item: AgendaItem) -> (Day, Date, String) {
      (item.date, item.startsAt ?? .distantPast, item.id)
    }
    return items.filter { days.contains($0.date) }.sorted { order(of: $0) < order(of: $1) }
  }
}
