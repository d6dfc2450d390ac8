import API
import Accounts
import Crypto
import Database
import Foundation
import Runtime
import Service

extension Agenda {
  public static let migrations = [
    Migration(
      "agenda", 1,
      """
      CREATE TABLE calendar_feed (
        account_id uuid PRIMARY KEY REFERENCES account ON DELETE CASCADE,
        token_hash bytea NOT NULL UNIQUE,
        sealed_token bytea NOT NULL
      );
      """)
  ]
}

/// Calendar apps cannot sign in, so the address is the secret. It is also kept sealed, to be shown again.
struct CalendarFeed: Sendable {
  private static let daysBack = 60
  private static let daysAhead = 400

  let context: Context
  let agenda: Agenda

  func register(in routes: Router) {
    routes.on(AgendaRoutes.feed) { call in
      let sealed: Data? = try await context.db.first(
        "SELECT sealed_token FROM calendar_feed WHERE account_id = \(call.user)")
      return feed(sealed.flatMap { try? context.secrets.open(Array($0)) }.map { String(decoding: $0, as: UTF8.self) })
    }
    routes.on(AgendaRoutes.renewFeed) { call in
      let token = SecureRandom.token()
      try await context.db.execute(
        """
        INSERT INTO calendar_feed VALUES (\(call.user), \(token.tokenHash), \(Data(context.secrets.seal(Array(token.utf8)))))
        ON CONFLICT (account_id) DO UPDATE SET token_hash = excluded.token_hash, sealed_token = excluded.sealed_token
        """)
      return feed(token)
    }
    routes.perform(AgendaRoutes.revokeFeed) { call in
      try await context.db.execute("DELETE FROM calendar_feed WHERE account_id = \(call.user)")
    }
    routes.on(AgendaRoutes.calendar) { try await calendar(token: $0.path) }
  }

  private func feed(_ token: String?) -> AgendaFeed {
    AgendaFeed(url: token.map { "\(context.settings.publicURL)\(RouteInfo.prefix)/calendars/\($0)/agenda.ics" })
  }

  private func calendar(token: String) async throws -> Download {
    let owner: User.ID? = try await context.db.first(
      "SELECT id FROM calendar_feed JOIN account ON id = account_id WHERE token_hash = \(token.tokenHash) AND disabled_at IS NULL"
    )
    let user = try await context.db.user(owner.orNotFound("calendar"))
    let today = Day(context.clock.now, in: user.zone)
    let items = try await agenda.items(
      for: user, on: today.advanced(by: -Self.daysBack)...today.advanced(by: Self.daysAhead))
    let text = ICalendar.text(of: items, publicURL: context.settings.publicURL, now: context.clock.now)
    return Download(data: Data(text.utf8), contentType: "text/calendar; charset=utf-8")
  }
}
