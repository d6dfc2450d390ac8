import API
import Accounts
import Database
import Foundation
import Runtime
import Service

extension Agenda {
  public static let migrations = [
    Migration(
      "agenda",
      1,
      """
      CREATE TABLE calendar_feed (
        account_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE,
        token_hash bytea NOT NULL UNIQUE,
        sealed_token bytea NOT NULL
      );
      """
    )
  ]
}

/// The agenda, for calendar apps.
struct CalendarFeed: Sendable {
  private static let daysBack = 60
  private static let daysAhead = 400

  let context: Context
  let agenda: Agenda

  private var tokens: FeedTokens { FeedTokens(in: "calendar_feed", context: context) }

  func addRoutes(to routes: Router) {
    routes.on(AgendaRoutes.feed) { call in try await feed(tokens.token(of: call.user)) }
    routes.on(AgendaRoutes.renewFeed) { call in try await feed(tokens.renew(for: call.user)) }
    routes.perform(AgendaRoutes.revokeFeed) { call in try await tokens.revoke(for: call.user) }
    routes.on(AgendaRoutes.calendar) { call in try await calendar(token: call.path) }
    routes.on(AgendaRoutes.partOfCalendar) { call in
      try await calendar(token: call.path, of: call.input.modules)
    }
  }

  private func feed(_ token: String?) -> AgendaFeed {
    AgendaFeed(
      url: token.map {
        "\(context.settings.publicURL)\(RouteInfo.prefix)/calendars/\($0)/agenda.ics"
      }
    )
  }

  private func calendar(token: String, of modules: [Feature]? = nil) async throws -> Download {
    let user = try await context.db.user(tokens.owner(of: token).orNotFound(.noSuchCalendar))
    let today = Day(context.clock.now, in: user.zone)
    let items = try await agenda.items(
      for: user,
      on: today.advanced(by: -Self.daysBack)...today.advanced(by: Self.daysAhead),
      of: modules
    )
    let text = ICalendar.text(
      of: items,
      publicURL: context.settings.publicURL,
      now: context.clock.now
    )
    return Download(data: Data(text.utf8), contentType: "text/calendar; charset=utf-8")
  }
}
